package com.vitrinaengine.alerting.routing;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.store.Rows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jdbi.v3.core.Handle;

/** The channels that monitors name in their {@code channels} key. A monitor without that key is routed by its tags. */
public final class NamedChannels {
    private final Handle handle;
    private final long workspace;
    private final Map<String, Long> channels = new HashMap<>();

    /** For use within one transaction. */
    public NamedChannels(Handle handle, long workspace) {
        this.handle = handle;
        this.workspace = workspace;
        handle.select("SELECT name, serial FROM channels WHERE workspace = ? AND NOT deleted", workspace)
                .map((row, context) -> Map.entry(row.getString("name"), row.getLong("serial")))
                .forEach(channel -> channels.put(channel.getKey(), channel.getValue()));
    }

    public Set<String> channelNames() {
        return Set.copyOf(channels.keySet());
    }

    public static InvalidInput unknown(String name, Set<String> known, int line) {
        Phrase hint = known.isEmpty()
                ? Phrase.NONE
                : Phrase.of("The nearest is {0}.", Text.quote(Fields.nearest(name, known)));
        return new InvalidInput(
                "channels",
                line,
                Phrase.of("There is no channel named {0}.", Text.quote(name)).then(hint));
    }

    /** Replaces the routes of each monitor in the map. */
    public void set(Map<Long, List<String>> namesByMonitor) {
        List<Map.Entry<Long, Long>> routes = new ArrayList<>();
        namesByMonitor.forEach((monitor, names) -> names.forEach(name -> {
            Long channel = channels.get(name);
            if (channel == null) {
                throw unknown(name, channels.keySet(), 0);
            }
            routes.add(Map.entry(monitor, channel));
        }));
        Rows.write(handle, "DELETE FROM channel_routes WHERE monitor = ?", namesByMonitor.keySet(), Rows::of);
        Rows.write(
                handle,
                "INSERT INTO channel_routes (monitor, channel, workspace) VALUES (?, ?, ?)",
                routes,
                route -> Rows.of(route.getKey(), route.getValue(), workspace));
    }

    /** The names of the monitors that name a channel. */
    public static List<String> monitorsNaming(Handle handle, long channel) {
        return handle.select(
                        "SELECT m.name FROM channel_routes r JOIN monitors m ON m.serial = r.monitor WHERE r.channel = ? AND m.life || '' = 'active' ORDER BY m.serial",
                        channel)
                .mapTo(String.class)
                .list();
    }
}
