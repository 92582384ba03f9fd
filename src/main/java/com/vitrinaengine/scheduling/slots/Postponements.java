package com.vitrinaengine.scheduling.slots;

import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.schedule.SlotPhase;
import com.vitrinaengine.monitors.status.Deadlines;
import com.vitrinaengine.store.Database;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Moves the stored deadlines of monitors whose next check is later because they now take turns with others. The monitors would
 * otherwise be overdue, and so unknown, while they wait for their turn.
 */
public final class Postponements {
    /**
     * A check that was under way stores a deadline by the old turns, so the new deadline is stored again after that check
     * has ended.
     */
    private static final long AGAIN_AFTER_MILLIS = SlotPhase.MINUTE;

    private final Database database;
    private final Schedule schedule;
    private final Supplier<Fleet> fleet;
    private final Time time;
    private final Set<ScheduledTarget> unsaved = new HashSet<>();
    private final Map<ScheduledTarget, Long> againAt = new LinkedHashMap<>();

    public Postponements(Database database, Schedule schedule, Supplier<Fleet> fleet, Time time) {
        this.database = database;
        this.schedule = schedule;
        this.fleet = fleet;
        this.time = time;
    }

    /** The work stays queued if the database fails. */
    public synchronized void save() {
        long now = time.steadyMillis();
        Iterator<Map.Entry<ScheduledTarget, Long>> oldest = againAt.entrySet().iterator();
        while (oldest.hasNext()) {
            Map.Entry<ScheduledTarget, Long> entry = oldest.next();
            if (entry.getValue() > now) {
                break;
            }
            unsaved.add(entry.getKey());
            oldest.remove();
        }
        for (ScheduledTarget target : schedule.takeWithChangedShares()) {
            unsaved.add(target);
            againAt.remove(target);
            againAt.put(target, now + AGAIN_AFTER_MILLIS);
        }
        Map<Long, Deadlines.NextCheck> checks = new HashMap<>();
        unsaved.forEach(target -> checks.putAll(schedule.latestNextChecks(target, fleet.get())));
        if (!checks.isEmpty()) {
            database.update(handle -> Deadlines.postpone(handle, checks, time.now()));
        }
        unsaved.clear();
    }
}
