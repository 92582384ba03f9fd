package com.vitrinaengine.core.state;

/** Something that is to be said of a monitor, and to whom. */
public record Announcement(EventType type, Audience audience) {

    public enum Audience {
        EVERYONE,
        /** Channels that follow every change, even of a monitor that flaps. */
        MACHINES,
        PEOPLE
    }

    static Announcement toEveryone(EventType type) {
        return new Announcement(type, Audience.EVERYONE);
    }
}
