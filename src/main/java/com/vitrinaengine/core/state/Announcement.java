package com.vitrinaengine.core.state;

import com.vitrinaengine.core.check.Warning;
import org.jspecify.annotations.Nullable;

/**
 * An event that is to be announced about a monitor, and to whom.
 *
 * @param topic the kind of trouble that the event begins or ends
 */
public record Announcement(EventType type, Audience audience, EventType.@Nullable Topic topic) {
    public Announcement(EventType type, Audience audience) {
        this(type, audience, type.topic());
    }

    public enum Audience {
        EVERYONE,
        /** Channels that follow every change, even of a monitor that flaps. */
        MACHINES,
        PEOPLE
    }

    /** Closes an alert without a recovery, because the monitor was paused, removed or moved. */
    static Announcement closing(EventType.Topic topic) {
        return new Announcement(EventType.MONITOR_CLOSED, Audience.EVERYONE, topic);
    }

    public static Announcement ofWarning(EventType type, Warning.Code code) {
        return new Announcement(type, Audience.EVERYONE, EventType.Topic.of(code));
    }

    static Announcement toEveryone(EventType type) {
        return new Announcement(type, Audience.EVERYONE);
    }
}
