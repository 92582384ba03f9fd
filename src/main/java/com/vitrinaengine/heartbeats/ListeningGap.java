package com.vitrinaengine.heartbeats;

import com.google.common.collect.Comparators;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.store.Coordination;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The clock step and the time off since a server last marked that it could receive signals.
 *
 * @param clockStep zero if there was none
 * @param off by the clock as it is now; of no length if Vitrina has been listening
 */
record ListeningGap(Duration clockStep, Period off) {
    /** A shorter gap between marks only delayed signals, and lost none. */
    private static final Duration MIN_TIME_OFF = Duration.ofSeconds(10);

    /** When a server starts beside others, they have been listening unless their mark is older than this. */
    private static final Duration OTHERS_MARK_WITHIN = Duration.ofMillis(2500);

    /** A smaller difference is noise: the wall clock and the steady clock are not read at one instant, and servers' clocks differ. */
    static final Duration MIN_CLOCK_STEP = Duration.ofSeconds(2);

    /** A reading of the wall clock and of the steady clock. */
    record Mark(Instant at, long steadyMillis) {}

    /**
     * Empty if Vitrina has been listening and the clock has run steadily.
     *
     * @param stored the time of the mark in the database, which another server may have written
     * @param own the last mark that this process has committed; null if it has just started
     */
    static Optional<ListeningGap> since(Instant stored, @Nullable Mark own, Mark now, Coordination coordination) {
        Duration tolerated = own != null ? MIN_TIME_OFF : coordination.trustInPeersMark(OTHERS_MARK_WITHIN);
        Duration step = clockStep(stored, own, now);
        Instant listenedUntil = listenedUntil(stored, step, own, now);
        boolean wasOff = listenedUntil.isBefore(now.at().minus(tolerated));
        return wasOff || !step.isZero()
                ? Optional.of(new ListeningGap(step, new Period(wasOff ? listenedUntil : now.at(), now.at())))
                : Optional.empty();
    }

    HeartbeatState applyTo(HeartbeatState state, Expectation expected) {
        HeartbeatState stepped = clockStep.isZero() ? state : state.afterClockStep(clockStep, off.to(), expected);
        return off.length().isZero() ? stepped : stepped.afterTimeOff(off, expected);
    }

    private static Instant listenedUntil(Instant stored, Duration step, @Nullable Mark own, Mark now) {
        if (own == null) {
            // A process that has just started was off, even if a step back hides for how long.
            return step.isNegative() ? now.at().minusMillis(1) : stored;
        }
        // A running process trusts its own mark over that of a server whose clock is behind.
        return Comparators.max(stored.plus(step), now.at().minusMillis(now.steadyMillis() - own.steadyMillis()));
    }

    private static Duration clockStep(Instant stored, @Nullable Mark own, Mark now) {
        Duration age = Duration.between(stored, now.at());
        // A process that has just started can see only a step back.
        Duration step = Comparators.min(age, Duration.ZERO);
        if (own != null) {
            Duration ownStep =
                    Duration.between(own.at(), now.at()).minusMillis(now.steadyMillis() - own.steadyMillis());
            // If another server has marked since the step, it has applied the step, and its mark is fresh.
            // Without a step of its own, a mark in the future only means that the other server's clock is ahead.
            boolean markedBeforeTheStep =
                    own.at().equals(stored) || (!ownStep.isNegative() && age.compareTo(ownStep) >= 0);
            step = markedBeforeTheStep ? ownStep : Comparators.max(step, Comparators.min(ownStep, Duration.ZERO));
        }
        return step.abs().compareTo(MIN_CLOCK_STEP) < 0 ? Duration.ZERO : step;
    }
}
