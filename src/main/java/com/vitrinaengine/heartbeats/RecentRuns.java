package com.vitrinaengine.heartbeats;

import com.google.common.collect.Lists;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The runs of one job that have just ended, and the rules that recognise a signal which is repeated or out of order. It
 * is stored as JSON, within {@link HeartbeatState}.
 *
 * @param ended newest first; only runs that have an id or a start by the job's clock
 * @param failure of the failed runs that no success has followed, the last to begin
 */
record RecentRuns(List<EndedRun> ended, @Nullable EndedRun failure) {
    static final RecentRuns NONE = new RecentRuns(List.of(), null);

    private static final int MAX_RUNS = 50;

    RecentRuns {
        ended = List.copyOf(ended);
    }

    /**
     * Whether the signal belongs to a run that has ended, and so says nothing new.
     *
     * <p>A start by the job's clock identifies a run. An id alone does not, because some jobs give all their runs one
     * id. Such a signal is a repeat only if it comes too soon to be the next run's, or if it would end an outage.
     *
     * @param inOutage whether the heartbeat is down or unknown
     */
    boolean isRepeat(Signal signal, OpenRuns open, Expectation expected, boolean inOutage) {
        boolean starts = signal.type() == Signal.Type.START;
        boolean fails = signal.failure() != null;
        Instant startByJob = signal.startByJob();
        if (startByJob != null) {
            return withId(signal.run())
                    .anyMatch(run -> startByJob.equals(run.startByJob()) && (starts || run.failed() == fails));
        }
        Optional<EndedRun> last = withId(signal.run())
                .findFirst()
                .filter(run -> signal.at().isBefore(run.endedAt().plus(EndedRun.RESENT_WITHIN)));
        if (signal.run().isEmpty() || last.isEmpty()) {
            return false;
        }
        EndedRun run = last.get();
        boolean tooSoon = expected.isTooSoonForNextRun(run.endedAt(), signal.at());
        if (starts) {
            return tooSoon && run.startedAt() == null;
        }
        return run.failed() == fails
                && !run.reusesId()
                && !open.awaits(signal.run())
                && (tooSoon || (inOutage && !fails));
    }

    /**
     * After a signal that {@link #isRepeat}. A success that would have ended a miss may have been the next run of a job
     * with one id for all its runs, so the success after it counts.
     */
    RecentRuns afterRepeat(Signal repeat, Expectation expected) {
        if (failure != null || repeat.type() != Signal.Type.END || repeat.startByJob() != null) {
            return this;
        }
        return new RecentRuns(
                Lists.transform(
                        ended,
                        run -> run.id().equals(repeat.run())
                                        && !expected.isTooSoonForNextRun(run.endedAt(), repeat.at())
                                ? run.withReusedId()
                                : run),
                null);
    }

    /** @param startedAt null if no start of the run arrived */
    RecentRuns afterEnd(Signal end, @Nullable Instant startedAt) {
        EndedRun run = new EndedRun(
                end.run(),
                end.startByJob(),
                startedAt,
                end.at(),
                end.failure() != null,
                withId(end.run()).findAny().isPresent());
        Instant keptSince = end.at().minus(EndedRun.RESENT_WITHIN);
        List<EndedRun> kept = Stream.concat(Stream.of(run), ended.stream())
                .filter(it -> !it.id().isEmpty() || it.startByJob() != null)
                .filter(it -> it.endedAt().isAfter(keptSince))
                .limit(MAX_RUNS)
                .toList();
        return new RecentRuns(kept, failure != null && run.beganBefore(failure) ? failure : run.failed() ? run : null);
    }

    RecentRuns afterClockStep(Duration step) {
        return new RecentRuns(
                Lists.transform(ended, run -> run.afterClockStep(step)),
                failure == null ? null : failure.afterClockStep(step));
    }

    private Stream<EndedRun> withId(String id) {
        return ended.stream().filter(run -> run.id().equals(id));
    }
}
