package com.vitrinaengine.monitors;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.text.Words;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/** Finds the monitors that someone means by their names or ids. */
public final class MonitorNames {
    private final ListMultimap<String, Found> found = ArrayListMultimap.create();

    public record Found(long serial, String id, String name, boolean fromConfig) {}

    public MonitorNames(Handle handle, long workspace, Collection<String> words) {
        if (words.isEmpty()) {
            return;
        }
        String among = Dialect.of(handle).inTexts();
        handle.select(
                        "SELECT serial, id, name, from_config FROM monitors WHERE life = 'active' AND workspace = ? AND (id "
                                + among + " OR name " + among + ")",
                        workspace,
                        Json.write(words),
                        Json.write(words))
                .map((row, context) -> new Found(
                        row.getLong("serial"),
                        row.getString("id"),
                        row.getString("name"),
                        row.getBoolean("from_config")))
                .forEach(monitor -> {
                    found.put(monitor.id(), monitor);
                    found.put(monitor.name(), monitor);
                });
    }

    /** The names, by serial, of some of a workspace's monitors that are down or are among the given ones. */
    public static Map<Long, String> downOrAmong(Handle handle, long workspace, Set<Long> serials, int limit) {
        return ImmutableMap.copyOf(handle.select(
                        "SELECT m.serial, m.name FROM monitors m JOIN monitor_pulses p ON p.monitor = m.serial WHERE p.workspace = ?"
                                + " AND m.life = 'active' AND NOT m.paused AND (p.shown = 'down' OR m.serial "
                                + Dialect.of(handle).inNumbers() + ") LIMIT ?",
                        workspace,
                        serials.toString(),
                        limit)
                .map((row, context) -> Map.entry(row.getLong("serial"), row.getString("name")))
                .list());
    }

    /** @param inConfig a name in the config file means the file's own monitor, whatever the app has */
    public Found get(String key, String word, boolean inConfig) {
        List<Found> meant = found.get(word);
        Optional<Found> own =
                meant.stream().filter(it -> inConfig && it.fromConfig()).findAny();
        if (meant.isEmpty()) {
            throw InvalidInput.about(key, "There is no monitor with the name or the id {0}.", Text.quote(word));
        }
        if (meant.size() > 1 && own.isEmpty()) {
            throw InvalidInput.about(
                    key,
                    "Several monitors are named {0}. Give the id of one, which ends the address of its page.",
                    Text.quote(word));
        }
        return own.orElse(meant.get(0));
    }

    /** By id, the name of each that is still there. */
    static Map<String, String> labels(Handle handle, long workspace, Collection<String> ids) {
        return new MonitorNames(handle, workspace, ids)
                .found.values().stream().distinct().collect(Collectors.toMap(Found::id, Found::name));
    }

    /** By id, what a form holds for each: its name, followed by its id where the name would not find it again. */
    static Map<String, String> choices(Handle handle, long workspace, Collection<String> ids) {
        Map<String, String> names = labels(handle, workspace, ids);
        MonitorNames named = new MonitorNames(handle, workspace, List.copyOf(names.values()));
        return Maps.toMap(Set.copyOf(ids), id -> {
            String name = names.get(id);
            return name == null
                    ? Words.t("A deleted monitor") + " [" + id + "]"
                    : named.found.get(name).size() > 1 || !meantBy(name).equals(name) ? name + " [" + id + "]" : name;
        });
    }

    /** The id in one of those, or else the name. */
    public static String meantBy(String choice) {
        return choice.replaceFirst("(?s).* \\[(mon_\\w+)]$", "$1");
    }
}
