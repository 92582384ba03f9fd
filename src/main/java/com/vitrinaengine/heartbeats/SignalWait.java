package com.vitrinaengine.heartbeats;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.vitrinaengine.core.state.Period;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The wait for a heartbeat's next signal. It is stored as JSON, within {@link HeartbeatState}.
 *
 * @param from the last signal, or when the heartbeat was added or resumed
 * @param due null only as stored by release 0.3
 * @param timeOff how long Vitrina was off while the signal was expected; zero if only a step of the clock casts doubt
 *     on the deadline; null if there is no doubt
 * @param lastOff when Vitrina was last off during this wait, whether or not the signal was expected
 * @param steppedAt when the clock was last stepped forward during this wait
 * @param ranAt when the run before this wait started or, if that is not known, ended. Null once that time can no longer
 *     be compared with the schedule, because the schedule or the clock has changed.
 * @param paused how long the monitor was paused after the signal had fallen due; null if it was not
 */
record SignalWait(
        Instant from,
        @Nullable Instant due,
        @Nullable Duration timeOff,
        @Nullable Instant lastOff,
        @Nullable Instant steppedAt,
        @Nullable Instant ranAt,
        @Nullable Duration paused) {
    static SignalWait startingAt(Instant from, Expectation expected) {
        return new SignalWait(from, expected.dueAfter(from), null, null, null, null, null);
    }

    /**
     * A known start ties the run to its own time in the schedule, so that its end cannot count early for the next run.
     * A run that fell due before the end is not awaited, since systemd or a lock skips it.
     */
    SignalWait afterRun(@Nullable Instant start, Instant end, Expectation expected) {
        Instant began = requireNonNullElse(start, end);
        Instant notYetCounted = Comparators.max(due(expected), expected.dueAfter(began));
        Instant next = Comparators.min(expected.dueAfter(end), Comparators.max(notYetCounted, expected.runAfter(end)));
        return new SignalWait(end, next, null, null, null, began, null);
    }

    Instant due(Expectation expected) {
        return due != null ? due : expected.dueAfter(from);
    }

    Duration grace(Expectation expected) {
        return expected.grace(due(expected));
    }

    /** A pause and time off are not added up, because they may be the same time, as they are while a monitor is deleted. */
    Instant deadline(Expectation expected) {
        Duration delay =
                Comparators.max(requireNonNullElse(timeOff, Duration.ZERO), requireNonNullElse(paused, Duration.ZERO));
        return due(expected).plus(grace(expected)).plus(delay);
    }

    /**
     * The grace does not run during a pause. The wait begins again only if the pause was not short, and lasted from the
     * time of a run to its deadline: the job may then have been stopped with its monitor.
     */
    SignalWait afterPause(Period pause, Expectation expected) {
        Instant awaited = due(expected);
        if (!awaited.isBefore(pause.to())) {
            return this;
        }
        Instant run = awaited.isBefore(pause.from()) ? expected.runAfter(pause.from()) : awaited;
        if (!run.plus(expected.grace(run)).isAfter(pause.to())
                && pause.length().compareTo(expected.shortTime(run)) >= 0) {
            return restartedAt(pause.to(), expected);
        }
        Duration lostGrace = Duration.between(Comparators.max(awaited, pause.from()), pause.to());
        return new SignalWait(
                from,
                awaited,
                timeOff,
                lastOff,
                steppedAt,
                ranAt,
                requireNonNullElse(paused, Duration.ZERO).plus(lostGrace));
    }

    /** A new wait that still remembers Vitrina's time off, for the message of a miss. */
    SignalWait restartedAt(Instant start, Expectation expected) {
        return new SignalWait(start, expected.dueAfter(start), null, lastOff, steppedAt, null, null);
    }

    /**
     * The wait under a period or a schedule that has been edited. The edit does not make a punctual job late, and does
     * not excuse a job that is late by both the old settings and the new.
     */
    SignalWait rescheduled(Expectation expected, Instant now) {
        if (expected.dueAfter(from).isAfter(now)) {
            return restartedAt(from, expected);
        }
        return due != null && !due.isAfter(now)
                ? new SignalWait(from, due, timeOff, lastOff, steppedAt, null, paused)
                : restartedAt(now, expected);
    }

    /** The deadline moves back by as much of the time off as fell within the expected time. */
    SignalWait afterTimeOff(Period off, Expectation expected) {
        return off.to().isAfter(from)
                ? new SignalWait(from, due(expected), timeOffWith(off, expected), off.to(), steppedAt, ranAt, paused)
                : this;
    }

    /** @param now by the clock as it is after the step */
    SignalWait afterClockStep(Duration step, Instant now, Expectation expected) {
        return step.isNegative() ? afterStepBack(step, now, expected) : afterStepForward(step, now, expected);
    }

    /** The wait that follows a deadline which was in doubt. After a step back, it is for the run that the clock has put off. */
    SignalWait afterDoubtfulDeadline(Expectation expected) {
        SignalWait next = afterLostSignal(expected);
        if (expected.schedule() == null && timeOff != null && !timeOff.isZero()) {
            // A period's next deadline is at least a period after the deadline that was moved.
            return withDue(Comparators.max(
                    next.due(expected), expected.runAfter(due(expected).plus(timeOff))));
        }
        return next.equals(this) ? withDue(expected.firstRunFrom(due(expected))) : next;
    }

    /** Waits as if a signal had been lost at the last moment at which that was possible. */
    SignalWait afterLostSignal(Expectation expected) {
        return Stream.of(lastOff, steppedAt)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .map(expected::dueAfter)
                .filter(due(expected)::isBefore)
                .map(this::withDue)
                .orElse(this);
    }

    /**
     * The wait keeps its length. If it then ends between two runs of a schedule, the job may rightly wait for the
     * clock, so the deadline is in doubt. A signal that was due already stays due.
     */
    private SignalWait afterStepBack(Duration step, Instant now, Expectation expected) {
        Instant moved = due(expected).plus(step);
        boolean inDoubt = moved.isAfter(now) && expected.firstRunFrom(moved).isAfter(moved);
        return new SignalWait(
                from.plus(step),
                moved,
                timeOff == null && inDoubt ? Duration.ZERO : timeOff,
                lastOff == null ? null : lastOff.plus(step),
                steppedAt == null ? null : steppedAt.plus(step),
                null,
                paused);
    }

    /**
     * A period keeps the time that it had left, and a schedule follows the clock. A step over the expected time cannot
     * be told from a suspended machine, which loses signals.
     */
    private SignalWait afterStepForward(Duration step, Instant now, Expectation expected) {
        Duration ifSuspended = timeOffWith(new Period(now.minus(step), now), expected);
        if (expected.schedule() != null) {
            return new SignalWait(from, due(expected), ifSuspended, lastOff, now, null, paused);
        }
        Duration doubt = ifSuspended == null ? null : requireNonNullElse(timeOff, Duration.ZERO);
        return new SignalWait(from.plus(step), due(expected).plus(step), doubt, lastOff, now, null, paused);
    }

    private @Nullable Duration timeOffWith(Period off, Expectation expected) {
        Instant start = Comparators.max(off.from(), expected.expectedFrom(due(expected)));
        return start.isBefore(off.to()) && !start.isAfter(deadline(expected))
                ? requireNonNullElse(timeOff, Duration.ZERO).plus(Duration.between(start, off.to()))
                : timeOff;
    }

    private SignalWait withDue(Instant next) {
        return new SignalWait(from, next, null, lastOff, steppedAt, ranAt, null);
    }
}
