package com.vitrinaengine.heartbeats;

import com.vitrinaengine.core.Phrase;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One run of a heartbeat's job, as far as its signals tell.
 *
 * @param startedAt null if the job did not signal its start
 * @param endedAt null if no end has arrived
 * @param length null unless the job signalled both its start and its end, or measured the run itself
 * @param failure what the job reported, if it failed
 */
public record Run(
        Outcome outcome,
        @Nullable Instant startedAt,
        @Nullable Instant endedAt,
        @Nullable Duration length,
        @Nullable Integer exitStatus,
        @Nullable Phrase failure) {
    /** Stored by its name. */
    public enum Outcome {
        RUNNING,
        SUCCEEDED,
        FAILED,
        /** No end arrived in time, or before the job started again. */
        UNFINISHED
    }

    /** The length in milliseconds. */
    public @Nullable Double millis() {
        return length == null ? null : TimeUnit.MICROSECONDS.convert(length) / 1000.0;
    }

    static Run withoutEnd(Outcome outcome, Instant startedAt) {
        return new Run(outcome, startedAt, null, null, null, null);
    }

    static Run endedBy(Signal end, @Nullable Instant startedAt) {
        Duration measured =
                startedAt == null || startedAt.isAfter(end.at()) ? null : Duration.between(startedAt, end.at());
        return new Run(
                end.failure() == null ? Outcome.SUCCEEDED : Outcome.FAILED,
                startedAt,
                end.at(),
                end.runTime() != null ? end.runTime() : measured,
                end.exitStatus(),
                end.failure());
    }
}
