package com.vitrinaengine.monitors;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ListMultimap;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Json;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jdbi.v3.core.Handle;

/** Finds the monitors of a workspace that share a URL. */
public record Duplicates(Database database) {
    /** The active monitors of each of these URLs, oldest first, by the URL in normal form. It makes at most one query. */
    public ListMultimap<String, MonitorRef> monitorsOf(long workspace, Collection<? extends Target> targets) {
        List<String> urls =
                targets.stream().map(Target::url).filter(Objects::nonNull).toList();
        return urls.isEmpty()
                ? ImmutableListMultimap.of()
                : database.read(handle -> monitorsOf(handle, workspace, urls));
    }

    static ListMultimap<String, MonitorRef> monitorsOf(Handle handle, long workspace, List<String> urls) {
        return ImmutableListMultimap.copyOf(MonitorSelect.active(handle, workspace)
                .where("m.url " + Dialect.of(handle).inTexts(), Json.write(urls))
                .query("SELECT m.url, m.id, m.name FROM monitors m", "ORDER BY m.serial")
                .map((row, context) ->
                        Map.entry(row.getString("url"), new MonitorRef(row.getString("id"), row.getString("name"))))
                .list());
    }
}
