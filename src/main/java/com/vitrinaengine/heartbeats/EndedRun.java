package com.vitrinaengine.heartbeats;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A run whose result has arrived. It is stored as JSON, within {@link RecentRuns}.
 *
 * @param id the job's {@code rid}; empty if it gave none
 * @param startByJob when the run began by the job's own clock; null if the job did not say
 * @param startedAt when its start arrived; null if none did
 * @param reusesId whether an earlier run had the same id
 */
record EndedRun(
        String id,
        @Nullable Instant startByJob,
        @Nullable Instant startedAt,
        Instant endedAt,
        boolean failed,
        boolean reusesId) {
    /** The longest time for which the lines to paste send a signal again: 60 tries of up to 15 seconds. */
    static final Duration RESENT_WITHIN = Duration.ofMinutes(15);

    private static final Duration CLOCK_TOLERANCE = Duration.ofMinutes(1);

    EndedRun {
        // A stored run that lacks either of these is damaged.
        requireNonNull(id);
        requireNonNull(endedAt);
    }

    /**
     * The job's own clock decides, since signals that are sent again arrive in any order. So that a wrong clock cannot
     * prolong an outage, it is overruled if it was ahead for only one of the runs, or if this run's first signal
     * arrived too late to be an earlier run's.
     */
    boolean beganBefore(EndedRun other) {
        if (startByJob != null
                && other.startByJob != null
                && !startByJob.equals(other.startByJob)
                && isDatedAhead() == other.isDatedAhead()) {
            return startByJob.isBefore(other.startByJob)
                    && requireNonNullElse(startedAt, endedAt).isBefore(other.endedAt.plus(RESENT_WITHIN));
        }
        return startedAt != null && startedAt.isBefore(requireNonNullElse(other.startedAt, other.endedAt));
    }

    private boolean isDatedAhead() {
        return startByJob != null && startByJob.isAfter(endedAt.plus(CLOCK_TOLERANCE));
    }

    EndedRun withReusedId() {
        return new EndedRun(id, startByJob, startedAt, endedAt, failed, true);
    }

    EndedRun afterClockStep(Duration step) {
        return new EndedRun(
                id, startByJob, startedAt == null ? null : startedAt.plus(step), endedAt.plus(step), failed, reusesId);
    }
}
