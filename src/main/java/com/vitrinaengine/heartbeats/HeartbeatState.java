package com.vitrinaengine.heartbeats;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.results.PassiveMonitors.PassiveVerdict;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The state of a heartbeat's job, and the rules by which signals and time change it. It is stored as JSON.
 *
 * <p>A heartbeat is down at a deadline if Vitrina was listening for all the time in which the signal was expected. If it
 * was off for part of that time, the deadline moves back by the time off; the heartbeat is then unknown, and down at the
 * next deadline.
 *
 * @param checkedSince when the monitor was added, resumed or given another URL
 * @param scheduleKey the {@link Expectation#scheduleKey} that the wait was computed from
 * @param downCause null unless the heartbeat is down
 * @param starts when each run that has not ended began, by the run's id
 * @param timeOffByRun for each run whose end may have been lost, how long Vitrina was off during the run
 */
record HeartbeatState(
        @JsonProperty("since") Instant checkedSince,
        @JsonProperty("runs") String scheduleKey,
        @JsonProperty("standing") JobStatus status,
        @JsonProperty("trouble") @Nullable Phrase downCause,
        @JsonProperty("last") @Nullable RunEnd lastEnd,
        @JsonProperty("count") SignalWait nextSignal,
        Map<String, Instant> starts,
        Map<String, Duration> timeOffByRun) {
    private static final int MAX_STARTS = 100;

    enum JobStatus {
        WAITING,
        SUCCEEDED,
        FAILED,
        MISSED,
        UNFINISHED,
        /** A deadline has passed, but the signal may have been lost while Vitrina was off. */
        UNKNOWN
    }

    /** The latest signal that ended a run. */
    record RunEnd(
            Instant at, @JsonProperty("took") @Nullable Duration runTime) {}

    HeartbeatState {
        // A stored state that lacks any of these is damaged.
        Stream.of(checkedSince, scheduleKey, status, nextSignal, starts).forEach(Objects::requireNonNull);
        starts = Map.copyOf(starts);
        // Release 0.3 did not store the time off. A run's time off is forgotten when the run ends.
        timeOffByRun = timeOffByRun == null ? Map.of() : Map.copyOf(Maps.filterKeys(timeOffByRun, starts::containsKey));
    }

    static HeartbeatState fresh(Instant checkedSince, Expectation expected) {
        return new HeartbeatState(
                checkedSince,
                expected.scheduleKey(),
                JobStatus.WAITING,
                null,
                null,
                SignalWait.after(checkedSince, expected),
                Map.of(),
                Map.of());
    }

    /**
     * Applies a resumption, or an edit of the period or the schedule. A signal that fell due before the change is not
     * counted as missed. An earlier miss, a failure and a run in progress are kept.
     *
     * @param resumedAt equals {@link #checkedSince} unless the monitor has been resumed since this state was stored
     */
    HeartbeatState withSettings(Instant resumedAt, Expectation expected, Instant now) {
        JobStatus next = status;
        SignalWait wait = nextSignal;
        if (!expected.scheduleKey().equals(scheduleKey)) {
            wait = nextSignal.rescheduled(expected);
            wait = wait.due(expected).isAfter(now) ? wait : SignalWait.after(now, expected);
        }
        if (!resumedAt.equals(checkedSince) && !nextSignal.due(expected).isAfter(resumedAt)) {
            next = status == JobStatus.SUCCEEDED ? JobStatus.WAITING : status;
            wait = SignalWait.after(resumedAt, expected);
        }
        return new HeartbeatState(
                resumedAt, expected.scheduleKey(), next, downCause, lastEnd, wait, starts, timeOffByRun);
    }

    HeartbeatState after(Signal signal, Expectation expected) {
        return switch (signal.type()) {
            case LOG -> this;
            case START -> afterStart(signal);
            case END -> afterEnd(signal, expected);
        };
    }

    /** Applies a period in which Vitrina could not have received a signal. */
    HeartbeatState afterTimeOff(Period off, Expectation expected) {
        Map<String, Duration> byRun = new HashMap<>(timeOffByRun);
        starts.forEach((run, start) -> {
            Instant from = Comparators.max(off.from(), start);
            if (from.isBefore(off.to()) && !from.isAfter(runDeadline(run, expected))) {
                byRun.merge(run, Duration.between(from, off.to()), Duration::plus);
            }
        });
        return withWaits(nextSignal.afterTimeOff(off, expected), starts, byRun);
    }

    /** @param now by the clock as it is after the step */
    HeartbeatState afterClockStep(Duration step, Instant now, Expectation expected) {
        Map<String, Duration> byRun = new HashMap<>(timeOffByRun);
        if (!step.isNegative()) {
            starts.keySet().forEach(run -> byRun.putIfAbsent(run, Duration.ZERO));
        }
        return withWaits(
                nextSignal.afterClockStep(step, now, expected),
                Maps.transformValues(starts, start -> start.plus(step)),
                byRun);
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
        return starts.keySet().stream()
                .map(run -> runDeadline(run, expected))
                .reduce(nextSignal.deadline(expected), Comparators::min);
    }

    Optional<Instant> runningSince() {
        return starts.values().stream().min(Comparator.naturalOrder());
    }

    boolean isDown() {
        return downCause != null;
    }

    PassiveVerdict verdict(Expectation expected) {
        Duration runTime = lastEnd == null || (isDown() && status != JobStatus.FAILED) ? null : lastEnd.runTime();
        int measured = runTime == null ? Timings.NONE : Timings.fromNanos(runTime.toNanos());
        Timings timings = new Timings(Timings.NONE, Timings.NONE, Timings.NONE, measured, measured);
        if (downCause != null) {
            return PassiveVerdict.of(
                    status == JobStatus.FAILED ? Reason.HEARTBEAT_FAILED : Reason.HEARTBEAT_MISSED, downCause, timings);
        }
        if (status == JobStatus.SUCCEEDED) {
            return PassiveVerdict.of(null, Phrase.of("The job's latest signal was a success."), timings);
        }
        String deadline = expected.format(deadline(expected));
        if (status == JobStatus.UNKNOWN) {
            return PassiveVerdict.of(
                    Reason.PROBE_FAULT,
                    Phrase.of(
                            "No signal has arrived, but Vitrina was off while one was expected, so it may have been lost. The job is down unless the next comes by {0}.",
                            deadline),
                    Timings.NOTHING_SENT);
        }
        return PassiveVerdict.pending(
                lastEnd == null
                        ? Phrase.of("No signal has arrived yet. It is down unless one comes by {0}.", deadline)
                        : Phrase.of(
                                "No signal has arrived since it was resumed. It is down unless one comes by {0}.",
                                deadline));
    }

    private HeartbeatState afterStart(Signal signal) {
        if (starts.size() >= MAX_STARTS && !starts.containsKey(signal.run())) {
            return this;
        }
        Map<String, Instant> open = new HashMap<>(starts);
        open.put(signal.run(), signal.at());
        return withWaits(nextSignal, open, Maps.filterKeys(timeOffByRun, run -> !run.equals(signal.run())));
    }

    private HeartbeatState afterEnd(Signal signal, Expectation expected) {
        Instant started = starts.getOrDefault(signal.run(), starts.get(""));
        Duration runTime =
                signal.runTime() != null || started == null ? signal.runTime() : Duration.between(started, signal.at());
        // An end without an id ends every run.
        // A run that has been given up on does not take the monitor down a second time.
        Map<String, Instant> open = Maps.filterKeys(
                starts,
                run -> !signal.run().isEmpty()
                        && !run.isEmpty()
                        && !run.equals(signal.run())
                        && (!isDown() || runDeadline(run, expected).isAfter(signal.at())));
        return new HeartbeatState(
                checkedSince,
                scheduleKey,
                signal.failure() == null ? JobStatus.SUCCEEDED : JobStatus.FAILED,
                signal.failure(),
                new RunEnd(signal.at(), runTime),
                SignalWait.after(signal.at(), expected),
                open,
                timeOffByRun);
    }

    private HeartbeatState afterDeadline(Expectation expected) {
        Instant deadline = deadline(expected);
        Set<String> overdueRuns =
                Sets.filter(starts.keySet(), run -> !runDeadline(run, expected).isAfter(deadline));
        boolean mayHaveBeenLost = overdueRuns.isEmpty()
                ? nextSignal.timeOff() != null
                : timeOffByRun.keySet().containsAll(overdueRuns);
        if (mayHaveBeenLost) {
            return withStatus(JobStatus.UNKNOWN, null)
                    .withWaits(
                            nextSignal.afterLostSignal(deadline, expected),
                            Maps.filterKeys(starts, run -> !overdueRuns.contains(run)),
                            timeOffByRun);
        }
        Phrase timeOff = nextSignal.lastOff() == null
                ? Phrase.NONE
                : Phrase.of(
                        "Vitrina was off for part of the wait, until {0}, and could take no signal then.",
                        expected.format(nextSignal.lastOff()));
        return withStatus(
                starts.isEmpty() ? JobStatus.MISSED : JobStatus.UNFINISHED,
                describeMiss(expected.format(deadline), expected).then(timeOff));
    }

    private Phrase describeMiss(String deadline, Expectation expected) {
        return runningSince()
                .map(start -> Phrase.of(
                        "The job started at {0} and had not ended by {1}. It may hang, or have been killed.",
                        expected.format(start), deadline))
                .orElseGet(() -> lastEnd == null
                        ? Phrase.of(
                                "No signal has ever arrived, and one was due by {0}. Check that the job calls its ping URL.",
                                deadline)
                        : Phrase.of(
                                "No signal arrived by {0}; the last one came at {1}. Check that the job ran, and that it can reach Vitrina.",
                                deadline, expected.format(lastEnd.at())));
    }

    private Instant runDeadline(String run, Expectation expected) {
        return requireNonNull(starts.get(run))
                .plus(nextSignal.grace(expected))
                .plus(timeOffByRun.getOrDefault(run, Duration.ZERO));
    }

    private HeartbeatState withStatus(JobStatus next, @Nullable Phrase why) {
        return new HeartbeatState(checkedSince, scheduleKey, next, why, lastEnd, nextSignal, starts, timeOffByRun);
    }

    private HeartbeatState withWaits(SignalWait wait, Map<String, Instant> open, Map<String, Duration> timeOff) {
        return new HeartbeatState(checkedSince, scheduleKey, status, downCause, lastEnd, wait, open, timeOff);
    }
}
