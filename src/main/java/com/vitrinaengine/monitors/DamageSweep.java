package com.vitrinaengine.monitors;

import com.vitrinaengine.core.Time;
import com.vitrinaengine.store.Database;
import java.util.List;
import java.util.Map;

/**
 * Looks through the stored monitors, a thousand a minute, for damage that was done while the server ran. The schedule
 * reads a monitor only when it changes, so the damage would otherwise go unseen until the next start.
 */
public final class DamageSweep {
    private static final int ROWS_AT_ONCE = 1000;
    private static final long EVERY_MILLIS = 60_000;

    private final Database database;
    private final Monitors monitors;
    private final Time time;
    private long afterSerial;
    private long sweptAt;

    public DamageSweep(Database database, Monitors monitors, Time time) {
        this.database = database;
        this.monitors = monitors;
        this.time = time;
        sweptAt = time.steadyMillis();
    }

    public void sweepIfDue() {
        if (time.steadyMillis() - sweptAt < EVERY_MILLIS) {
            return;
        }
        List<MonitorWithStatus> rows = database.read(handle -> handle.select(
                        MonitorRows.selectWithStatus(handle) + "WHERE m.serial > ? ORDER BY m.serial LIMIT ?",
                        afterSerial,
                        ROWS_AT_ONCE)
                .map((row, context) -> MonitorRows.watched(row))
                .list());
        Map<Long, WorkspaceDefaults.Current> defaults = database.read(WorkspaceDefaults::all);
        List<Long> damaged = rows.stream()
                .filter(it -> it.monitor().isChecked() && it.status().causeOfSettingAside() == null)
                .map(MonitorWithStatus::monitor)
                .filter(it -> defaults.getOrDefault(it.workspace(), WorkspaceDefaults.Current.NONE)
                                .applyTo(it)
                                .damage()
                        != null)
                .map(Monitor::serial)
                .toList();
        if (!damaged.isEmpty()) {
            // A new revision makes every server's schedule read the monitor again, and set it aside.
            monitors.write(handle -> {
                damaged.forEach(serial -> MonitorWriter.renewRevision(handle, serial));
                return damaged;
            });
        }
        afterSerial = rows.size() < ROWS_AT_ONCE
                ? 0
                : rows.get(rows.size() - 1).monitor().serial();
        sweptAt = time.steadyMillis();
    }
}
