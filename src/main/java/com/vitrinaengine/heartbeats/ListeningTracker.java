package com.vitrinaengine.heartbeats;

import com.google.common.collect.Comparators;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Coordination;
import com.vitrinaengine.store.Rows;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Stores a mark: the latest time at which a server could have received a signal. The age of the mark shows that Vitrina
 * has been off, or that the clock has been stepped.
 */
final class ListeningTracker {
    private static final Duration MARK_EVERY = Duration.ofMillis(1500);

    /** A shorter gap between marks only delayed signals, and lost none. */
    private static final Duration MIN_TIME_OFF = Duration.ofSeconds(10);

    /** When a server starts beside others, they have been listening unless their mark is older than this. */
    private static final Duration OTHERS_MARK_WITHIN = Duration.ofMillis(2500);

    /** A smaller difference is noise: the wall clock and the steady clock are not read at one instant, and servers' clocks differ. */
    private static final Duration MIN_CLOCK_STEP = Duration.ofSeconds(2);

    /** A paused heartbeat takes signals too, and may have a run in progress. */
    private static final String HEARTBEATS =
            "SELECT u.monitor FROM unscheduled_monitors u JOIN monitors m ON m.serial = u.monitor WHERE u.kind = ? AND m.life || '' = 'active'";

    private final Time time;
    private final Coordination coordination;
    private volatile @Nullable Mark ownMark;

    private record Mark(Instant at, long steadyMillis) {}

    /**
     * The clock step and the time off since the last mark.
     *
     * @param clockStep zero if there was none
     * @param off by the clock as it is now; empty if Vitrina has been listening
     */
    record Gap(Duration clockStep, Period off) {
        HeartbeatState applyTo(HeartbeatState state, Expectation expected) {
            HeartbeatState stepped = clockStep.isZero() ? state : state.afterClockStep(clockStep, off.to(), expected);
            return off.length().isZero() ? stepped : stepped.afterTimeOff(off, expected);
        }
    }

    ListeningTracker(Time time, Coordination coordination) {
        this.time = time;
        this.coordination = coordination;
    }

    /** The serials of the heartbeats that a gap applies to. */
    static List<Long> heartbeats(Handle handle) {
        return handle.select(HEARTBEATS, HeartbeatCheck.ID).mapTo(long.class).list();
    }

    boolean needsMark(Handle handle, Instant now) {
        Optional<Instant> marked = marked(handle);
        if (!anyHeartbeat(handle)) {
            return marked.isPresent();
        }
        return ownMark == null
                || marked.filter(at -> Duration.between(at, now).abs().compareTo(MARK_EVERY) < 0)
                        .isEmpty();
    }

    Optional<Gap> gapUntil(Handle handle, Instant now) {
        Mark own = ownMark;
        Duration tolerated = own != null ? MIN_TIME_OFF : coordination.trustInPeersMark(OTHERS_MARK_WITHIN);
        return marked(handle).flatMap(marked -> {
            Duration step = clockStep(own, marked, now);
            Instant listenedUntil = marked.plus(step);
            boolean wasOff = listenedUntil.isBefore(now.minus(tolerated));
            return wasOff || !step.isZero()
                    ? Optional.of(new Gap(step, new Period(wasOff ? listenedUntil : now, now)))
                    : Optional.empty();
        });
    }

    /** There is no mark while there is no heartbeat, so that an instance without any writes nothing. */
    void mark(Handle handle) {
        Mark mark = new Mark(time.nowAsStored(), time.steadyMillis());
        Rows.write(
                handle,
                "UPDATE instance SET listening_at = ?",
                List.of(mark.at()),
                at -> Rows.of(anyHeartbeat(handle) ? at.toEpochMilli() : null));
        ownMark = mark;
    }

    private Duration clockStep(@Nullable Mark own, Instant marked, Instant now) {
        // A process that has just started, or whose mark another server has replaced, can see only a step back.
        Duration step = Comparators.min(Duration.between(marked, now), Duration.ZERO);
        if (own != null) {
            Duration ownStep = Duration.between(own.at(), now).minusMillis(time.steadyMillis() - own.steadyMillis());
            // Without a step of its own, a mark in the future only means that the other server's clock is ahead.
            step = own.at().equals(marked) ? ownStep : Comparators.max(step, Comparators.min(ownStep, Duration.ZERO));
        }
        return step.abs().compareTo(MIN_CLOCK_STEP) < 0 ? Duration.ZERO : step;
    }

    private static boolean anyHeartbeat(Handle handle) {
        return handle.select("SELECT EXISTS (" + HEARTBEATS + ")", HeartbeatCheck.ID)
                .mapTo(boolean.class)
                .one();
    }

    private static Optional<Instant> marked(Handle handle) {
        return handle.select("SELECT listening_at FROM instance")
                .map((row, context) -> Columns.instantOrNull(row, "listening_at"))
                .findOne();
    }
}
