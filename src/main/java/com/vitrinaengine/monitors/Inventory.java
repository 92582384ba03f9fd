package com.vitrinaengine.monitors;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.core.UniqueNames;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jdbi.v3.core.Handle;

/** Reads all of a workspace's monitors at once, for an import, an export or a config's plan. */
public final class Inventory {
    private Inventory() {}

    /** Oldest first. */
    public static List<Monitor> active(Handle handle, long workspace) {
        return MonitorRows.inLife(handle, workspace, Monitor.Life.ACTIVE);
    }

    /** The active monitors by id, oldest first, under names that differ, as a config file needs them. */
    public static Map<String, MonitorSpec> namedApart(Handle handle, long workspace) {
        List<WithParents> rows = rows(handle, workspace);
        UniqueNames unique = new UniqueNames();
        Map<Long, String> names = new HashMap<>();
        rows.forEach(row -> names.put(
                row.monitor().serial(), unique.claim(row.monitor().spec().name())));
        Map<String, MonitorSpec> all = new LinkedHashMap<>();
        for (WithParents row : rows) {
            MonitorSpec spec = row.monitor().spec();
            all.put(
                    row.monitor().id(),
                    spec.withName(requireNonNull(names.get(row.monitor().serial())))
                            .with(spec.alerts()
                                    .withParents(row.parents().stream()
                                            .map(names::get)
                                            .filter(Objects::nonNull)
                                            .toList())));
        }
        return all;
    }

    private record WithParents(Monitor monitor, List<Long> parents) {}

    private static List<WithParents> rows(Handle handle, long workspace) {
        return handle.select(
                        MonitorRows.select(handle) + "WHERE m.life = 'active' AND m.workspace = ? ORDER BY m.serial",
                        workspace)
                .setFetchSize(1000)
                .map((row, context) -> new WithParents(MonitorRows.monitor(row), Dependencies.parents(row)))
                .list();
    }
}
