package com.vitrinaengine.accounts;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.google.common.collect.Sets;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Page;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jspecify.annotations.Nullable;

/** Who changed what. An entry is written in the transaction of its change, and never holds a secret. */
public record Audit(Database database, Time time) {

    /** @param action the kind of thing and what was done to it, like monitor.changed */
    public record AuditEntry(
            @JsonIgnore long serial, Instant at, String actor, String action, String subject, String detail) {}

    public void record(Handle handle, Actor actor, String action, String subject, String detail) {
        handle.execute(
                "INSERT INTO audit (workspace, at, actor, action, subject, detail) VALUES (?, ?, ?, ?, ?, ?)",
                actor.workspace(),
                time.now(),
                actor.name(),
                action,
                Text.clean(subject, 300),
                Text.clean(detail, 2000));
    }

    /** For a change to the whole instance, which goes in the operator's log whichever workspace it was made from. */
    public void recordForInstance(Handle handle, Actor actor, String action, String subject, String detail) {
        record(handle, actor.in(Workspaces.FIRST), action, subject, detail);
    }

    /** The values that differ, as in "interval: 1m → 5m". */
    public static String differences(Map<String, @Nullable Object> before, Map<String, @Nullable Object> after) {
        return Sets.union(after.keySet(), before.keySet()).stream()
                .filter(key -> !Objects.equals(before.get(key), after.get(key)))
                .map(key -> key + ": " + Objects.toString(before.get(key), "–") + " → "
                        + Objects.toString(after.get(key), "–"))
                .collect(Collectors.joining("; "));
    }

    /** Forgets some old entries, and returns whether there may be more. */
    public boolean expire(Instant before) {
        String delete = "DELETE FROM audit WHERE serial IN (SELECT serial FROM audit WHERE at < ? LIMIT 1000)";
        return database.write(handle -> handle.execute(delete, before)) > 0;
    }

    /** A number that grows with every audited change, for caches to compare. */
    public long revision() {
        return database.read(handle -> handle.select("SELECT COALESCE(MAX(serial), 0) FROM audit")
                .mapTo(long.class)
                .one());
    }

    /** Newest first. */
    public Page<AuditEntry> list(long workspace, @Nullable String cursor) {
        return database.read(handle -> Page.of(
                handle.select(
                                "SELECT * FROM audit WHERE workspace = ? AND serial < ? ORDER BY serial DESC LIMIT ?",
                                workspace,
                                Page.position(cursor, Long.MAX_VALUE),
                                Page.SIZE + 1)
                        .map(ConstructorMapper.of(AuditEntry.class))
                        .list(),
                handle.select("SELECT COUNT(*) FROM audit WHERE workspace = ?", workspace)
                        .mapTo(long.class)
                        .one(),
                AuditEntry::serial));
    }
}
