package com.vitrinaengine.heartbeats;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Facts;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.monitors.UnscheduledMonitors;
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
 * What a heartbeat's signals have said so far, and the rules by which signals and time change that. It is stored as JSON.
 *
 * <p>A heartbeat is down at a deadline if Vitrina was listening for all the time in which the signal was expected. If it
 * was off for part of that time, the deadline moves back by the time off; the heartbeat is then unknown, and down at the
 * next deadline.
 *
 * @param since see {@link UnscheduledMonitors.Entry}
 * @param runs the {@link Expectation#runs} that it was last judged by
 * @param trouble why it is down, if it is
 * @param count the wait for the next signal
 * @param starts of the runs that have not ended, by their ids
 * @param timeOffByRun how long Vitrina was off during each of those runs whose end may have been lost
 */
record HeartbeatState(
        Instant since,
        String runs,
        Standing standing,
        @Nullable Phrase trouble,
        @Nullable Last last,
        SignalWait count,
        Map<String, Instant> starts,
        Map<String, Duration> timeOffByRun) {
    private static final int MAX_STARTS = 100;

    enum Standing {
        WAITING,
        SUCCEEDED,
        FAILED,
        MISSED,
        UNFINISHED,
        /** A deadline has passed, but the signal may have been lost while Vitrina was off. */
        UNKNOWN
    }

    /** The latest signal that ended a run. */
    record Last(Instant at, @Nullable Duration took) {}

    HeartbeatState {
        // A stored state that lacks any of these is damaged.
        Stream.of(since, runs, standing, count, starts).forEach(Objects::requireNonNull);
        // Release 0.3 did not store it.
        timeOffByRun = requireNonNullElse(timeOffByRun, Map.of());
    }

    static HeartbeatState fresh(Instant since, Expectation expected) {
        return new HeartbeatState(
                since,
                expected.runs(),
                Standing.WAITING,
                null,
                null,
                SignalWait.after(since, expected),
                Map.of(),
                Map.of());
    }

    /**
     * Takes in a resumption, and an edit of the period or the schedule. A signal that fell due before either is not held
     * against the job. A miss, a failure and a run in progress stand.
     */
    HeartbeatState withSettings(Instant checkedSince, Expectation expected, Instant now) {
        Standing next = standing;
        SignalWait wait = count;
        if (!expected.runs().equals(runs)) {
            wait = count.rescheduled(expected);
            wait = wait.due(expected).isAfter(now) ? wait : SignalWait.after(now, expected);
        }
        if (!checkedSince.equals(since) && !count.due(expected).isAfter(checkedSince)) {
            next = standing == Standing.SUCCEEDED ? Standing.WAITING : standing;
            wait = SignalWait.after(checkedSince, expected);
        }
        return new HeartbeatState(checkedSince, expected.runs(), next, trouble, last, wait, starts, timeOffByRun);
    }

    HeartbeatState after(Signal signal, Expectation expected) {
        return switch (signal.type()) {
            case LOG -> this;
            case START -> afterStart(signal);
            case END -> afterEnd(signal, expected);
        };
    }

    /** Vitrina could not have taken a signal in this time. */
    HeartbeatState afterTimeOff(Period off, Expectation expected) {
        Map<String, Duration> byRun = new HashMap<>(timeOffByRun);
        starts.forEach((run, start) -> {
            Instant from = Comparators.max(off.from(), start);
            if (from.isBefore(off.to()) && !from.isAfter(runDeadline(run, expected))) {
                byRun.merge(run, Duration.between(from, off.to()), Duration::plus);
            }
        });
        return withWaits(count.afterTimeOff(off, expected), starts, byRun);
    }

    /** @param now by the clock as it is after the step */
    HeartbeatState afterClockStep(Duration step, Instant now, Expectation expected) {
        Map<String, Duration> byRun = new HashMap<>(timeOffByRun);
        if (!step.isNegative()) {
            starts.keySet().forEach(run -> byRun.putIfAbsent(run, Duration.ZERO));
        }
        return withWaits(
                count.afterClockStep(step, now, expected),
                Maps.transformValues(starts, start -> start.plus(step)),
                byRun);
    }

    /** Takes in the deadlines that have passed by now. */
    HeartbeatState judgedAt(Instant now, Expectation expected) {
        HeartbeatState state = this;
        while (!state.isDown() && !now.isBefore(state.deadline(expected))) {
            state = state.afterDeadline(expected);
        }
        return state;
    }

    /** The time at which the monitor goes down, or becomes unknown, unless a run has ended. */
    Instant deadline(Expectation expected) {
        return starts.keySet().stream()
                .map(run -> runDeadline(run, expected))
                .reduce(count.deadline(expected), Comparators::min);
    }

    Optional<Instant> runningSince() {
        return starts.values().stream().min(Comparator.naturalOrder());
    }

    boolean isDown() {
        return trouble != null;
    }

    UnscheduledMonitors.Look verdict(Expectation expected) {
        Duration took = last == null || (isDown() && standing != Standing.FAILED) ? null : last.took();
        int time = took == null ? Timings.NONE : Timings.fromNanos(took.toNanos());
        Timings timings = new Timings(Timings.NONE, Timings.NONE, Timings.NONE, time, time);
        if (trouble != null) {
            return UnscheduledMonitors.Look.of(
                    standing == Standing.FAILED ? Reason.HEARTBEAT_FAILED : Reason.HEARTBEAT_MISSED,
                    trouble,
                    Facts.NONE,
                    timings);
        }
        if (standing == Standing.SUCCEEDED) {
            return UnscheduledMonitors.Look.of(
                    null, Phrase.of("The job's latest signal was a success."), Facts.NONE, timings);
        }
        String deadline = expected.format(deadline(expected));
        if (standing == Standing.UNKNOWN) {
            return UnscheduledMonitors.Look.of(
                    Reason.PROBE_FAULT,
                    Phrase.of(
                            "No signal has arrived, but Vitrina was off while one was expected, so it may have been lost. The job is down unless the next comes by {0}.",
                            deadline),
                    Facts.NONE,
                    Timings.NOTHING_SENT);
        }
        return UnscheduledMonitors.Look.pending(
                last == null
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
        return withWaits(count, open, Maps.filterKeys(timeOffByRun, run -> !run.equals(signal.run())));
    }

    private HeartbeatState afterEnd(Signal signal, Expectation expected) {
        Instant started = starts.getOrDefault(signal.run(), starts.get(""));
        Duration took =
                signal.took() != null || started == null ? signal.took() : Duration.between(started, signal.at());
        // An end without an id ends every run. A run that has been given up on is not held against the job twice.
        Map<String, Instant> open = Maps.filterKeys(
                starts,
                run -> !signal.run().isEmpty()
                        && !run.isEmpty()
                        && !run.equals(signal.run())
                        && (!isDown() || runDeadline(run, expected).isAfter(signal.at())));
        return new HeartbeatState(
                        since,
                        runs,
                        signal.failure() == null ? Standing.SUCCEEDED : Standing.FAILED,
                        signal.failure(),
                        new Last(signal.at(), took),
                        count,
                        starts,
                        timeOffByRun)
                .withWaits(SignalWait.after(signal.at(), expected), open, timeOffByRun);
    }

    private HeartbeatState afterDeadline(Expectation expected) {
        Instant deadline = deadline(expected);
        Set<String> overdueRuns =
                Sets.filter(starts.keySet(), run -> !runDeadline(run, expected).isAfter(deadline));
        boolean mayHaveBeenLost = overdueRuns.isEmpty()
                ? count.timeOff() != null
                : timeOffByRun.keySet().containsAll(overdueRuns);
        if (mayHaveBeenLost) {
            return withStanding(Standing.UNKNOWN, null)
                    .withWaits(
                            count.afterLostSignal(deadline, expected),
                            Maps.filterKeys(starts, run -> !overdueRuns.contains(run)),
                            timeOffByRun);
        }
        Phrase timeOff = count.lastOff() == null
                ? Phrase.NONE
                : Phrase.of(
                        "Vitrina was off for part of the wait, until {0}, and could take no signal then.",
                        expected.format(count.lastOff()));
        return withStanding(
                starts.isEmpty() ? Standing.MISSED : Standing.UNFINISHED,
                describeMiss(expected.format(deadline), expected).then(timeOff));
    }

    private Phrase describeMiss(String deadline, Expectation expected) {
        return runningSince()
                .map(start -> Phrase.of(
                        "The job started at {0} and had not ended by {1}. It may hang, or have been killed.",
                        expected.format(start), deadline))
                .orElseGet(() -> last == null
                        ? Phrase.of(
                                "No signal has ever arrived, and one was due by {0}. Check that the job calls its ping URL.",
                                deadline)
                        : Phrase.of(
                                "No signal arrived by {0}; the last one came at {1}. Check that the job ran, and that it can reach Vitrina.",
                                deadline, expected.format(last.at())));
    }

    private Instant runDeadline(String run, Expectation expected) {
        return requireNonNull(starts.get(run))
                .plus(count.grace(expected))
                .plus(timeOffByRun.getOrDefault(run, Duration.ZERO));
    }

    private HeartbeatState withStanding(Standing next, @Nullable Phrase why) {
        return new HeartbeatState(since, runs, next, why, last, count, starts, timeOffByRun);
    }

    private HeartbeatState withWaits(SignalWait wait, Map<String, Instant> open, Map<String, Duration> timeOff) {
        return new HeartbeatState(
                since,
                runs,
                standing,
                trouble,
                last,
                wait,
                Map.copyOf(open),
                Map.copyOf(Maps.filterKeys(timeOff, open::containsKey)));
    }
}
