package com.vitrinaengine.heartbeats;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.google.common.collect.Comparators;
import com.vitrinaengine.core.state.Period;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A run that has signalled its start and not its end. It is stored as JSON, within {@link HeartbeatState}.
 *
 * @param expectedFrom where its grace begins: its start, or an earlier start under the same id that never ended
 * @param timeOff how long Vitrina was off during the run; null if its end cannot have been lost
 * @param givenUp whether it has no deadline any more. It is kept only so that a late end can be paired with it.
 */
record OpenRun(
        Instant startedAt, Instant expectedFrom, @Nullable Duration timeOff, boolean givenUp) {
    @JsonCreator(mode = JsonCreator.Mode.PROPERTIES)
    OpenRun {
        // A stored run that lacks either time is damaged.
        requireNonNull(startedAt);
        requireNonNull(expectedFrom);
    }

    /** Release 0.3 stored the start alone. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static OpenRun ofStoredStart(String start) {
        return startingAt(Instant.parse(start));
    }

    static OpenRun startingAt(Instant start) {
        return new OpenRun(start, start, null, false);
    }

    Instant deadline(Duration grace) {
        return expectedFrom.plus(grace).plus(requireNonNullElse(timeOff, Duration.ZERO));
    }

    boolean isOverdue(Instant now, Duration grace) {
        return givenUp || !deadline(grace).isAfter(now);
    }

    /** Starting again buys no time, so a job that keeps being killed and restarted goes down at its first deadline. */
    OpenRun restartedAt(Instant start, Duration grace) {
        return timeOff != null || isOverdue(start, grace)
                ? startingAt(start)
                : new OpenRun(start, expectedFrom, null, false);
    }

    OpenRun afterTimeOff(Period off, Duration grace) {
        Instant from = Comparators.max(off.from(), startedAt);
        return from.isBefore(off.to()) && !from.isAfter(deadline(grace))
                ? new OpenRun(
                        startedAt,
                        expectedFrom,
                        requireNonNullElse(timeOff, Duration.ZERO).plus(Duration.between(from, off.to())),
                        givenUp)
                : this;
    }

    /** The run keeps the time that it had left. A step forward cannot be told from a suspended machine, which loses signals. */
    OpenRun afterClockStep(Duration step) {
        return new OpenRun(
                startedAt.plus(step),
                expectedFrom.plus(step),
                step.isNegative() ? timeOff : requireNonNullElse(timeOff, Duration.ZERO),
                givenUp);
    }

    OpenRun asGivenUp() {
        return new OpenRun(startedAt, expectedFrom, timeOff, true);
    }

    Run unfinished() {
        return Run.withoutEnd(Run.Outcome.UNFINISHED, startedAt);
    }
}
