package com.vitrinaengine.monitors;

import com.google.common.collect.Maps;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.monitors.status.Status;
import com.vitrinaengine.monitors.status.StatusRows;
import com.vitrinaengine.store.Database;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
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

    /**
     * @param damaged whether the monitor should be checked, but its settings or its workspace's defaults cannot be read
     * @param stateless whether a row that holds its state is missing
     */
    private record SweptMonitor(Monitor monitor, boolean damaged, boolean stateless, boolean revisionOutOfRange) {
        long serial() {
            return monitor.serial();
        }
    }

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
        List<SweptMonitor> rows = database.read(this::nextRows);
        Set<Long> setAside = alreadySetAside(rows);
        List<SweptMonitor> toRenew = rows.stream()
                .filter(it ->
                        it.stateless() || it.revisionOutOfRange() || (it.damaged() && !setAside.contains(it.serial())))
                .toList();
        if (!toRenew.isEmpty()) {
            monitors.write(handle -> {
                toRenew.forEach(it -> renew(handle, it));
                return toRenew;
            });
        }
        afterSerial = rows.size() < ROWS_AT_ONCE ? 0 : rows.get(rows.size() - 1).serial();
        sweptAt = time.steadyMillis();
    }

    private List<SweptMonitor> nextRows(Handle handle) {
        UnaryOperator<Monitor> withDefaults = WorkspaceDefaults.ofAllWorkspaces(handle);
        return handle.select(
                        MonitorRows.select(handle, """
                                s.monitor IS NULL OR p.monitor IS NULL AS stateless,
                                m.revision NOT BETWEEN 1 AND (SELECT monitors_revision FROM instance) AS out_of_order""")
                                + "LEFT JOIN monitor_states s ON s.monitor = m.serial LEFT JOIN latest_checks p ON p.monitor = m.serial"
                                + " WHERE m.serial > ? ORDER BY m.serial LIMIT ?",
                        afterSerial,
                        ROWS_AT_ONCE)
                .map((row, context) -> {
                    Monitor monitor = MonitorRows.monitor(row);
                    boolean damaged =
                            monitor.isChecked() && withDefaults.apply(monitor).damage() != null;
                    return new SweptMonitor(
                            monitor, damaged, row.getBoolean("stateless"), row.getBoolean("out_of_order"));
                })
                .list();
    }

    private Set<Long> alreadySetAside(List<SweptMonitor> rows) {
        List<Long> serials = rows.stream()
                .filter(SweptMonitor::damaged)
                .map(SweptMonitor::serial)
                .toList();
        Map<Long, Status> statuses =
                serials.isEmpty() ? Map.of() : database.read(handle -> StatusRows.load(handle, serials));
        return Maps.filterValues(statuses, status -> status.causeOfSettingAside() != null)
                .keySet();
    }

    /** A new revision makes every server's schedule read the monitor again, and set it aside if its settings are damaged. */
    private void renew(Handle handle, SweptMonitor row) {
        if (row.stateless()) {
            StateRestarts.begin(handle, List.of(row.monitor()), time.now());
        }
        MonitorWriter.renewRevision(handle, row.serial());
    }
}
