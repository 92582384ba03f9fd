package com.vitrinaengine.simulation;

/** The kinds of check, with what the manual says of how often each is judged. */
enum Kind {
    HTTP,
    TCP,
    TLS,
    MAIL,
    POSTGRESQL,
    DNS,
    PING,
    DOMAIN,
    HEARTBEAT;

    /** Whether Vitrina checks it once a minute. */
    boolean isScheduled() {
        return this != DOMAIN && this != HEARTBEAT;
    }

    /** How long after the end of a maintenance window Vitrina may first look at it, beyond its usual time to notice. */
    int secondsToLookAgain() {
        return switch (this) {
            case DOMAIN -> 40 * 60;
            case HEARTBEAT -> 60;
            default -> 0;
        };
    }
}
