package com.vitrinaengine.heartbeats;

import com.google.common.collect.Comparators;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Rows;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a mark in the database of when a server could last have taken a signal, and tells from the mark that Vitrina has
 * been off or that the clock has been stepped.
 */
final class Listening {
    private static final Duration MARK_AFTER = Duration.ofMillis(1500);

    /** A shorter gap only made signals wait. */
    private static final Duration OFF_FROM = Duration.ofSeconds(10);

    /** At the start of one of several servers, the others have been listening unless their mark is older than this. */
    private static final Duration OTHERS_MARK_WITHIN = Duration.ofMillis(2500);

    /** The two clocks are not read at one instant, and servers' clocks differ a little. */
    private static final Duration STEP_FROM = Duration.ofSeconds(2);

    /** A paused heartbeat takes signals too, and may have a run in progress. */
    private static final String HEARTBEATS =
            "SELECT u.monitor FROM unscheduled_monitors u JOIN monitors m ON m.serial = u.monitor WHERE u.kind = ? AND m.life || '' = 'active'";

    private final Time time;
    private final boolean shared;
    private volatile @Nullable Mark ownMark;

    private record Mark(Instant at, long steadyMillis) {}

    /**
     * What has happened since the last mark.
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

    /** @param shared whether other servers may be using the database too */
    Listening(Time time, boolean shared) {
        this.time = time;
        this.shared = shared;
    }

    /** The serials of the heartbeats that a gap concerns. */
    static List<Long> heartbeats(Handle handle) {
        return handle.select(HEARTBEATS, HeartbeatCheck.ID).mapTo(long.class).list();
    }

    boolean needsMark(Handle handle, Instant now) {
        Optional<Instant> marked = marked(handle);
        if (!anyHeartbeat(handle)) {
            return marked.isPresent();
        }
        return ownMark == null
                || marked.filter(at -> Duration.between(at, now).abs().compareTo(MARK_AFTER) < 0)
                        .isEmpty();
    }

    Optional<Gap> gapUntil(Handle handle, Instant now) {
        Mark own = ownMark;
        Duration harmless = own != null ? OFF_FROM : shared ? OTHERS_MARK_WITHIN : Duration.ZERO;
        return marked(handle).flatMap(marked -> {
            Duration step = clockStep(own, marked, now);
            Instant listenedUntil = marked.plus(step);
            boolean wasOff = listenedUntil.isBefore(now.minus(harmless));
            return wasOff || !step.isZero()
                    ? Optional.of(new Gap(step, new Period(wasOff ? listenedUntil : now, now)))
                    : Optional.empty();
        });
    }

    /** There is no mark while there is no heartbeat, so that an instance without any writes nothing. */
    void mark(Handle handle) {
        Mark mark = new Mark(time.now().truncatedTo(ChronoUnit.MILLIS), time.steadyMillis());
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
        return step.abs().compareTo(STEP_FROM) < 0 ? Duration.ZERO : step;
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
