package com.vitrinaengine.core.state;

/** A monitor's state as people see it. */
public enum State {
    UP,
    DOWN,
    BLOCKED,
    /** The last check failed through our own fault, or the next is overdue. */
    UNKNOWN,
    PENDING,
    PAUSED
}
