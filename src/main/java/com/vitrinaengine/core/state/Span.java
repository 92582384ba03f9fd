package com.vitrinaengine.core.state;

import java.time.Instant;

/** A stretch of time in one state. Time that no span covers was not observed. */
public record Span(Kind kind, Instant from, Instant to) {
    public enum Kind {
        UP,
        /** Up, in a partial outage. */
        PARTIAL,
        DOWN,
        REDIRECTED,
        BLOCKED,
        PAUSED;

        /** @param state a confirmed state: neither pending nor unknown */
        static Kind of(State state) {
            return valueOf(state.name());
        }
    }
}
