package com.vitrinaengine.heartbeats;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.vitrinaengine.core.state.Period;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The wait for a heartbeat's next signal. It is stored as JSON, within {@link HeartbeatState}.
 *
 * @param from the last signal, or when the heartbeat was added or resumed
 * @param due null only as stored by release 0.3
 * @param timeOff how long Vitrina was off while the signal was expected; null if no signal can have been lost then
 * @param lastOff when Vitrina was last off during this wait, whether or not the signal was expected
 */
record SignalWait(
        Instant from,
        @Nullable Instant due,
        @Nullable Duration timeOff,
        @Nullable Instant lastOff) {
    static SignalWait after(Instant signal, Expectation expected) {
        return new SignalWait(signal, expected.dueAfter(signal), null, null);
    }

    Instant due(Expectation expected) {
        return due != null ? due : expected.dueAfter(from);
    }

    Duration grace(Expectation expected) {
        return expected.grace(due(expected));
    }

    Instant deadline(Expectation expected) {
        return due(expected).plus(grace(expected)).plus(requireNonNullElse(timeOff, Duration.ZERO));
    }

    /** The same wait under a period or a schedule that has been edited. */
    SignalWait rescheduled(Expectation expected) {
        return new SignalWait(from, expected.dueAfter(from), null, lastOff);
    }

    /** The deadline moves back by as much of the time off as fell within the expected time. */
    SignalWait afterTimeOff(Period off, Expectation expected) {
        if (!off.to().isAfter(from)) {
            return this;
        }
        Instant start = Comparators.max(off.from(), expected.expectedFrom(due(expected)));
        boolean expectedMeanwhile = start.isBefore(off.to()) && !start.isAfter(deadline(expected));
        return new SignalWait(
                from,
                due(expected),
                expectedMeanwhile
                        ? requireNonNullElse(timeOff, Duration.ZERO).plus(Duration.between(start, off.to()))
                        : timeOff,
                off.to());
    }

    /**
     * With a period, the remaining wait keeps its length. A schedule follows the clock to its nearest run.
     * A step forward cannot be told from a suspended machine, which loses signals.
     */
    SignalWait afterClockStep(Duration step, Instant now, Expectation expected) {
        Instant moved = due(expected).plus(step);
        if (step.isNegative()) {
            return new SignalWait(
                    from.plus(step),
                    expected.schedule() == null ? moved : expected.runAfter(moved.minusMillis(1)),
                    timeOff,
                    lastOff);
        }
        SignalWait suspended = afterTimeOff(new Period(now.minus(step), now), expected);
        if (expected.schedule() != null) {
            return suspended;
        }
        return new SignalWait(
                from.plus(step),
                moved,
                suspended.timeOff == null ? null : requireNonNullElse(timeOff, Duration.ZERO),
                now);
    }

    /** The next wait, once a signal that may have been lost has been given up on. */
    SignalWait afterLostSignal(Instant givenUpAt, Expectation expected) {
        // The lost signal came before that time, so the next comes less than a period after it.
        Instant next = expected.dueAfter(expected.schedule() == null ? givenUpAt.minus(grace(expected)) : givenUpAt);
        return next.isAfter(due(expected))
                ? new SignalWait(from, next, null, requireNonNullElse(lastOff, givenUpAt))
                : this;
    }
}
