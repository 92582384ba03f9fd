package com.vitrinaengine.heartbeats;

import com.vitrinaengine.core.Time;
import com.vitrinaengine.heartbeats.ListeningGap.Mark;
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

    /** Beside other servers, each still marks this often, so that it can tell a step of its clock from time off. */
    private static final Duration OWN_MARK_EVERY = Duration.ofSeconds(5);

    /** A paused heartbeat takes signals too, and may have a run in progress. */
    private static final String HEARTBEATS =
            "SELECT u.monitor FROM passive_monitors u JOIN monitors m ON m.serial = u.monitor WHERE u.kind = ? AND m.life || '' = 'active'";

    private final Time time;
    private final Coordination coordination;
    private volatile @Nullable Mark ownMark;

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
        Mark own = ownMark;
        return own == null
                || time.steadyMillis() - own.steadyMillis() >= OWN_MARK_EVERY.toMillis()
                || marked.filter(at -> Duration.between(at, now).abs().compareTo(MARK_EVERY) < 0)
                        .isEmpty();
    }

    Optional<ListeningGap> gapUntil(Handle handle, Instant now) {
        return marked(handle)
                .flatMap(stored ->
                        ListeningGap.since(stored, ownMark, new Mark(now, time.steadyMillis()), coordination));
    }

    /** There is no mark while there is no heartbeat, so that an instance without any writes nothing. */
    void mark(Handle handle) {
        Mark mark = new Mark(time.nowAsStored(), time.steadyMillis());
        Rows.write(
                handle,
                "UPDATE instance SET listening_at = ?",
                List.of(mark.at()),
                at -> Rows.of(anyHeartbeat(handle) ? at.toEpochMilli() : null));
        // If the transaction fails, the gap that it applied must be found again.
        handle.afterCommit(() -> ownMark = mark);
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
