package com.vitrinaengine.scheduling.slots;

import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.schedule.Lateness;
import com.vitrinaengine.core.schedule.SlotPhase;
import com.vitrinaengine.core.schedule.SlotWheel;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Rows;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/**
 * The URLs whose latest request was sent late. They are stored, so that the next request keeps its distance whichever
 * server or probe makes it, and after a restart.
 */
public final class LateRequests {
    /** After this long, a late request no longer delays the next. */
    private static final long MATTERS_FOR_MILLIS = 2 * SlotPhase.MINUTE;

    private final Database database;
    private final Time time;
    private final Map<String, LateRequest> byTarget = new ConcurrentHashMap<>();
    private final Queue<LateRequest> unsaved = new ConcurrentLinkedQueue<>();

    /** @param target a {@link Destination#key} */
    public record LateRequest(String target, SlotWheel.Moment slot, Lateness lateness) {}

    public LateRequests(Database database, Time time) {
        this.database = database;
        this.time = time;
        long now = time.now().toEpochMilli();
        load(now - MATTERS_FOR_MILLIS, now);
    }

    /** Never blocks. */
    public void note(LateRequest late) {
        remember(late);
        unsaved.add(late);
    }

    /** For a late request that need not be stored, because it already is or is only assumed. */
    public void remember(LateRequest late) {
        byTarget.merge(
                late.target(),
                late,
                (old, fresh) -> old.slot().steady() > fresh.slot().steady() + SlotPhase.TOLERANCE ? old : fresh);
    }

    /** @param slot by the steady clock */
    public Lateness holdFor(Destination destination, long slot) {
        LateRequest last = byTarget.isEmpty() ? null : byTarget.get(destination.key());
        return last == null
                ? Lateness.NONE
                : last.lateness()
                        .holdAfter(Math.max(SlotPhase.MINUTE, slot - last.slot().steady()));
    }

    /** Loads the late requests that any server has stored for the slots in a range. */
    public void load(long from, long to) {
        SlotWheel.Moment now = SlotWheel.Moment.of(time);
        database.read(handle -> handle.select("SELECT * FROM late_requests WHERE slot BETWEEN ? AND ?", from, to)
                        .map((row, context) -> new LateRequest(
                                row.getString("target"),
                                now.backTo(row.getLong("slot")),
                                new Lateness(row.getLong("dial_millis"), row.getLong("send_millis"))))
                        .list())
                .forEach(this::remember);
    }

    /** Stores the noted requests, which stay queued if the database fails, and forgets those that are too old to matter. */
    public synchronized void save() {
        List<LateRequest> batch = List.copyOf(unsaved);
        if (!batch.isEmpty()) {
            database.update(handle -> store(handle, batch));
            batch.forEach(late -> unsaved.remove());
        }
        byTarget.values().removeIf(late -> time.steadyMillis() - late.slot().steady() > MATTERS_FOR_MILLIS);
    }

    public void store(Handle handle, List<LateRequest> batch) {
        if (batch.isEmpty()) {
            return;
        }
        handle.execute(
                "DELETE FROM late_requests WHERE slot < ? OR slot > ?",
                time.now().toEpochMilli() - MATTERS_FOR_MILLIS,
                time.now().toEpochMilli());
        Rows.write(
                handle,
                """
                INSERT INTO late_requests (target, slot, dial_millis, send_millis) VALUES (?, ?, ?, ?)
                ON CONFLICT (target) DO UPDATE SET slot = excluded.slot, dial_millis = excluded.dial_millis, send_millis = excluded.send_millis
                WHERE late_requests.slot <= excluded.slot""",
                batch.stream()
                        .collect(Collectors.toMap(LateRequest::target, late -> late, (older, newer) -> newer))
                        .values(),
                late -> Rows.of(
                        late.target(),
                        late.slot().wall(),
                        late.lateness().dialMillis(),
                        late.lateness().sendMillis()));
    }
}
