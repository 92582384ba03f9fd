package com.vitrinaengine.core.state;

/** A monitor's state as people see it. */
public enum State {
    UP,
    DOWN,
    /** The URL only redirects, and a person has yet to say which URL should be checked. Neither up nor down. */
    REDIRECTED,
    BLOCKED,
    /** The last check failed through our own fault, or the next is overdue. */
    UNKNOWN,
    PENDING,
    PAUSED
}
