package com.vitrinaengine.monitors;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.vitrinaengine.core.check.Warning;
import com.vitrinaengine.monitors.spec.MonitorDefaults;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jdbi.v3.core.Handle;

/** Reads which warnings monitors never raise, by their own settings and by their workspaces' defaults. */
public final class IgnoredWarnings {
    private IgnoredWarnings() {}

    /** By the monitor's serial. */
    public static Map<Long, Set<Warning.Code>> of(Handle handle, List<Long> serials) {
        Map<Long, MonitorDefaults> defaults = new HashMap<>();
        return ImmutableMap.copyOf(Maps.transformValues(
                MonitorRows.bySerials(handle, serials),
                monitor -> defaults.computeIfAbsent(
                                monitor.workspace(),
                                it -> WorkspaceDefaults.of(handle, it).defaults())
                        .ignoredWarnings(monitor.spec())));
    }
}
