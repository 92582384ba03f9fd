package com.vitrinaengine.monitors;

import com.vitrinaengine.core.Time;
import com.vitrinaengine.store.Database;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;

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

    /** @param stateless whether a row that holds its state is missing */
    private record Row(Monitor monitor, boolean stateless, boolean needsCare) {}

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
        List<Row> rows = database.read(this::nextRows);
        List<Row> damaged = rows.stream().filter(Row::needsCare).toList();
        if (!damaged.isEmpty()) {
            monitors.write(handle -> {
                damaged.forEach(it -> renew(handle, it));
                return damaged;
            });
        }
        afterSerial = rows.size() < ROWS_AT_ONCE
                ? 0
                : rows.get(rows.size() - 1).monitor().serial();
        sweptAt = time.steadyMillis();
    }

    private List<Row> nextRows(Handle handle) {
        Map<Long, WorkspaceDefaults.Current> defaults = WorkspaceDefaults.all(handle);
        return handle.select(
                        MonitorRows.select(handle, """
                                s.monitor IS NULL OR p.monitor IS NULL AS stateless, p.shown = 'unknown' AND p.due_by IS NULL AS set_aside,
                                m.revision NOT BETWEEN 1 AND (SELECT monitors_revision FROM instance) AS out_of_order""")
                                + "LEFT JOIN monitor_states s ON s.monitor = m.serial LEFT JOIN monitor_pulses p ON p.monitor = m.serial"
                                + " WHERE m.serial > ? ORDER BY m.serial LIMIT ?",
                        afterSerial,
                        ROWS_AT_ONCE)
                .map((row, context) -> {
                    Monitor monitor = MonitorRows.monitor(row);
                    boolean damaged = monitor.isChecked()
                            && !row.getBoolean("set_aside")
                            && defaults.getOrDefault(monitor.workspace(), WorkspaceDefaults.Current.NONE)
                                            .applyTo(monitor)
                                            .damage()
                                    != null;
                    boolean stateless = row.getBoolean("stateless");
                    return new Row(monitor, stateless, damaged || stateless || row.getBoolean("out_of_order"));
                })
                .list();
    }

    /** A new revision makes every server's schedule read the monitor again, and set it aside if its settings are damaged. */
    private void renew(Handle handle, Row row) {
        Monitor monitor = row.monitor();
        if (row.stateless()) {
            StatusRows.write(
                    handle,
                    List.of(new StatusRows.Change(
                            monitor.serial(), monitor.workspace(), null, Status.fresh(monitor, time.now()))));
        }
        MonitorWriter.renewRevision(handle, monitor.serial());
    }
}
