package com.vitrinaengine.core.state;

import static java.util.Objects.requireNonNullElse;

import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Result;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A monitor's confirmed reachability. It is never {@link State#UNKNOWN}: our own faults change nothing here.
 *
 * @param failures failed checks in a row that have not yet made the monitor down
 */
public record Health(
        State state,
        @Nullable Reason reason,
        Instant since,
        int failures,
        @Nullable Instant failingSince) {

    /** @param state paused or pending */
    static Health fresh(State state, Instant at) {
        return new Health(state, null, at, 0, null);
    }

    /** Whether the result's outcome is this state. */
    boolean agreesWith(Result result) {
        return state.name().equals(result.outcome().name());
    }

    Health withoutFailures() {
        return new Health(state, reason, since, 0, null);
    }

    Health after(Result result, int confirmAfter) {
        return switch (result.outcome()) {
            case UP -> confirm(State.UP, result, result.at());
            case REDIRECTED -> confirm(State.REDIRECTED, result, result.at());
            case BLOCKED -> confirm(State.BLOCKED, result, result.at());
            case DOWN -> fail(result, confirmAfter);
            case UNKNOWN -> this;
        };
    }

    private Health fail(Result result, int confirmAfter) {
        Instant first = requireNonNullElse(failingSince, result.at());
        if (state == State.DOWN || failures + 1 >= confirmAfter) {
            return confirm(State.DOWN, result, first);
        }
        return state == State.BLOCKED
                ? new Health(State.PENDING, null, first, failures + 1, first)
                : new Health(state, reason, since, failures + 1, first);
    }

    private Health confirm(State to, Result result, Instant from) {
        return new Health(to, result.finding().reason(), state == to ? since : from, 0, null);
    }
}
