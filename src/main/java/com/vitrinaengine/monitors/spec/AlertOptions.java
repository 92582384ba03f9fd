package com.vitrinaengine.monitors.spec;

import com.vitrinaengine.core.input.Fields;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who is alerted about a monitor, and with what note. Both lists are kept sorted.
 *
 * @param channels names, or null for all of the workspace's channels
 * @param dependsOn the names or ids of the monitor's parents
 */
public record AlertOptions(
        @Nullable List<String> channels,
        List<String> dependsOn,
        @Nullable String note) {
    static final AlertOptions STANDARD = new AlertOptions(null, List.of(), null);

    public AlertOptions {
        channels = channels == null ? null : sorted(channels);
        dependsOn = sorted(dependsOn);
    }

    /** A name that the list has twice counts once. */
    public AlertOptions withChannels(@Nullable List<String> names) {
        return new AlertOptions(names == null ? null : names.stream().distinct().toList(), dependsOn, note);
    }

    /** A name that the list has twice counts once. */
    public AlertOptions withParents(List<String> names) {
        return new AlertOptions(channels, names.stream().distinct().toList(), note);
    }

    AlertOptions edit(Fields fields) {
        String channelsKey = MonitorKey.CHANNELS.key();
        return new AlertOptions(
                fields.has(channelsKey)
                        ? fields.list(channelsKey, Fields::name, MonitorSpec.MAX_LIST)
                                .orElse(null)
                        : channels,
                fields.list(MonitorKey.DEPENDS_ON.key(), Fields::name, MonitorSpec.MAX_LIST, dependsOn),
                fields.valueOrNull(MonitorKey.NOTE.key(), Fields.prose(MonitorSpec.MAX_NOTE), note));
    }

    private static List<String> sorted(List<String> names) {
        return names.isEmpty() ? List.of() : names.stream().sorted().toList();
    }
}
