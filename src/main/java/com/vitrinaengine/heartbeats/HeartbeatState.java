package com.vitrinaengine.heartbeats;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Comparators;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.results.PassiveMonitors.PassiveVerdict;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The state of a heartbeat's job, and the rules by which signals and time change it. It is stored as JSON.
 *
 * <p>A heartbeat is down at a deadline if Vitrina was listening for all the time in which the signal was expected. If it
 * was off for part of that time, the deadline moves back by the time off; the heartbeat is then unknown, and down at the
 * next deadline.
 *
 * @param checkedSince when the monitor was added or resumed
 * @param scheduleKey the {@link Expectation#scheduleKey} that the wait was computed from
 * @param cause why the heartbeat is down or unknown; null if it is neither
 */
record HeartbeatState(
        @JsonProperty("since") Instant checkedSince,
        @JsonProperty("runs") String scheduleKey,
        @JsonProperty("standing") JobStatus status,
        @JsonProperty("trouble") @Nullable Phrase cause,
        @JsonProperty("last") @Nullable RunEnd lastEnd,
        @JsonProperty("count") SignalWait nextSignal,
        @JsonProperty("starts") OpenRuns openRuns,
        @JsonProperty("recent") RecentRuns recentRuns) {

    enum JobStatus {
        WAITING,
        SUCCEEDED,
        FAILED,
        MISSED,
        UNFINISHED,
        /** A deadline has passed, but the signal may have been lost while Vitrina was off, or the clock was stepped. */
        UNKNOWN
    }

    /** The latest signal that ended a run. */
    record RunEnd(
            Instant at, @JsonProperty("took") @Nullable Duration runTime) {}

    HeartbeatState {
        // A stored state that lacks any of these is damaged.
        Stream.of(checkedSince, scheduleKey, status, nextSignal, openRuns).forEach(Objects::requireNonNull);
        // Release 0.3 stored no recent runs.
        recentRuns = requireNonNullElse(recentRuns, RecentRuns.NONE);
    }

    static HeartbeatState fresh(Instant checkedSince, Expectation expected) {
        return new HeartbeatState(
                checkedSince,
                expected.scheduleKey(),
                JobStatus.WAITING,
                null,
                null,
                SignalWait.startingAt(checkedSince, expected),
                OpenRuns.NONE,
                RecentRuns.NONE);
    }

    /**
     * Applies a resumption, or an edit of the period or the schedule. A miss, a failure and a run in progress are kept.
     *
     * @param pausedAt when the monitor was last paused or removed; null if that is not known
     * @param resumedAt equals {@link #checkedSince} unless the monitor has been resumed since this state was stored
     */
    HeartbeatState withSettings(@Nullable Instant pausedAt, Instant resumedAt, Expectation expected, Instant now) {
        SignalWait wait =
                expected.scheduleKey().equals(scheduleKey) ? nextSignal : nextSignal.rescheduled(expected, now);
        HeartbeatState edited = new HeartbeatState(
                resumedAt, expected.scheduleKey(), status, cause, lastEnd, wait, openRuns, recentRuns);
        if (resumedAt.equals(checkedSince)) {
            return edited;
        }
        // The part of a pause before checkedSince has been applied already.
        Instant from = Comparators.max(requireNonNullElse(pausedAt, checkedSince), checkedSince);
        return edited.resumed(new Period(Comparators.min(from, resumedAt), resumedAt), expected);
    }

    /** @param runsOver receives the runs that the signal ends or makes obsolete, oldest first */
    HeartbeatState after(Signal signal, Expectation expected, Consumer<Run> runsOver) {
        if (signal.type() == Signal.Type.LOG) {
            return this;
        }
        if (recentRuns.isRepeat(signal, openRuns, expected, cause != null)) {
            return withRecent(recentRuns.afterRepeat(signal, expected));
        }
        Duration grace = nextSignal.grace(expected);
        boolean starts = signal.type() == Signal.Type.START;
        OpenRuns.Change change =
                starts ? openRuns.afterStart(signal, grace) : openRuns.afterEnd(signal, grace, isDown());
        change.over().forEach(runsOver);
        if (starts) {
            return withWaits(nextSignal, change.open());
        }
        Run ended = change.over().get(change.over().size() - 1);
        RecentRuns recent = recentRuns.afterEnd(signal, ended.startedAt());
        if (signal.failure() == null && recent.failure() != null) {
            // This run began before a run that failed, so its success does not end the outage.
            return withWaits(nextSignal, change.open()).withRecent(recent);
        }
        return new HeartbeatState(
                checkedSince,
                scheduleKey,
                signal.failure() == null ? JobStatus.SUCCEEDED : JobStatus.FAILED,
                signal.failure(),
                new RunEnd(signal.at(), ended.length()),
                nextSignal.afterRun(ended.startedAt(), signal.at(), expected),
                change.open(),
                recent);
    }

    /** Applies a period in which Vitrina could not have received a signal. */
    HeartbeatState afterTimeOff(Period off, Expectation expected) {
        Duration grace = nextSignal.grace(expected);
        return withWaits(nextSignal.afterTimeOff(off, expected), openRuns.map(run -> run.afterTimeOff(off, grace)));
    }

    /** @param now by the clock as it is after the step */
    HeartbeatState afterClockStep(Duration step, Instant now, Expectation expected) {
        return withWaits(nextSignal.afterClockStep(step, now, expected), openRuns.map(run -> run.afterClockStep(step)))
                .withRecent(recentRuns.afterClockStep(step));
    }

    /** Applies every deadline that has passed by now. */
    HeartbeatState evaluatedAt(Instant now, Expectation expected) {
        HeartbeatState state = this;
        while (!state.isDown() && !now.isBefore(state.deadline(expected))) {
            state = state.afterDeadline(expected);
        }
        return state;
    }

    /** The time at which the monitor goes down, or becomes unknown, if no signal ends a run before then. */
    Instant deadline(Expectation expected) {
        Duration grace = nextSignal.grace(expected);
        return openRuns.awaited()
                .map(run -> run.deadline(grace))
                .reduce(nextSignal.deadline(expected), Comparators::min);
    }

    /** The latest time from which a deadline is counted. If it lies in the future, the clock has been stepped back. */
    Instant countsFrom() {
        return Comparators.max(nextSignal.from(), openRuns.latestStart().orElse(Instant.MIN));
    }

    Optional<Instant> runningSince() {
        return openRuns.awaited().findFirst().map(OpenRun::startedAt);
    }

    /** The latest start or end. */
    Optional<Instant> lastSignal() {
        return Stream.concat(Stream.ofNullable(lastEnd).map(RunEnd::at), openRuns.latestStart().stream())
                .max(Comparator.naturalOrder());
    }

    boolean isDown() {
        return cause != null && status != JobStatus.UNKNOWN;
    }

    PassiveVerdict verdict(Expectation expected) {
        HeartbeatMessages messages = new HeartbeatMessages(this, expected);
        Phrase why = requireNonNullElse(cause, Phrase.NONE);
        return switch (status) {
            case WAITING -> PassiveVerdict.pending(messages.pending());
            case SUCCEEDED -> PassiveVerdict.of(null, Phrase.of("The job's latest signal was a success."), timings());
            case FAILED -> PassiveVerdict.of(Reason.HEARTBEAT_FAILED, why, timings());
            case MISSED, UNFINISHED -> PassiveVerdict.of(Reason.HEARTBEAT_MISSED, why, Timings.NOTHING_SENT);
            case UNKNOWN ->
                PassiveVerdict.of(Reason.PROBE_FAULT, why.then(messages.nextDeadline()), Timings.NOTHING_SENT);
        };
    }

    private Timings timings() {
        Duration runTime = lastEnd == null ? null : lastEnd.runTime();
        int measured = runTime == null ? Timings.NONE : Timings.fromNanos(runTime.toNanos());
        return new Timings(Timings.NONE, Timings.NONE, Timings.NONE, measured, measured);
    }

    /**
     * A run that hangs keeps its deadline, unless a later run has overtaken it. A job with a period that has never
     * signalled, and is not late yet, is given its whole period again.
     */
    private HeartbeatState resumed(Period pause, Expectation expected) {
        Duration grace = nextSignal.grace(expected);
        OpenRuns runs =
                openRuns.map(run -> lastEnd != null && run.isOverdue(lastEnd.at(), grace) ? run.asGivenUp() : run);
        boolean startsAfresh = lastSignal().isEmpty()
                && expected.schedule() == null
                && nextSignal.due(expected).isAfter(pause.from());
        SignalWait wait =
                startsAfresh ? nextSignal.restartedAt(pause.to(), expected) : nextSignal.afterPause(pause, expected);
        boolean deadlinePassed = !nextSignal.deadline(expected).isAfter(pause.to());
        return withStatus(deadlinePassed && status == JobStatus.SUCCEEDED ? JobStatus.WAITING : status, cause)
                .withWaits(wait, runs);
    }

    private HeartbeatState afterDeadline(Expectation expected) {
        Instant deadline = deadline(expected);
        Duration grace = nextSignal.grace(expected);
        List<OpenRun> overdue =
                openRuns.awaited().filter(run -> run.isOverdue(deadline, grace)).toList();
        Duration timeOff =
                overdue.isEmpty() ? nextSignal.timeOff() : overdue.get(0).timeOff();
        HeartbeatMessages messages = new HeartbeatMessages(this, expected);
        if (timeOff == null) {
            return withStatus(runningSince().isEmpty() ? JobStatus.MISSED : JobStatus.UNFINISHED, messages.miss());
        }
        HeartbeatState unknown = withStatus(JobStatus.UNKNOWN, messages.doubt(timeOff));
        return overdue.isEmpty()
                ? unknown.withWaits(nextSignal.afterDoubtfulDeadline(expected), openRuns)
                : unknown.withWaits(
                        nextSignal.afterLostSignal(expected),
                        openRuns.map(run -> run.equals(overdue.get(0)) ? run.asGivenUp() : run));
    }

    private HeartbeatState withStatus(JobStatus next, @Nullable Phrase why) {
        return new HeartbeatState(checkedSince, scheduleKey, next, why, lastEnd, nextSignal, openRuns, recentRuns);
    }

    private HeartbeatState withWaits(SignalWait wait, OpenRuns runs) {
        return new HeartbeatState(checkedSince, scheduleKey, status, cause, lastEnd, wait, runs, recentRuns);
    }

    private HeartbeatState withRecent(RecentRuns recent) {
        return new HeartbeatState(checkedSince, scheduleKey, status, cause, lastEnd, nextSignal, openRuns, recent);
    }
}
