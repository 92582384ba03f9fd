package com.vitrinaengine.history;

import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Page;
import com.vitrinaengine.store.Randoms;
import java.time.Instant;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Outages, each from its first failed check until the monitor was no longer down. */
public final class Incidents {
    private final Database database;

    /** @param message of the check that confirmed it */
    public record Incident(
            long serial,
            String id,
            String monitorId,
            String monitorName,
            Instant startedAt,
            @Nullable Instant endedAt,
            Reason reason,
            String message) {}

    public Incidents(Database database) {
        this.database = database;
    }

    public static void open(Handle handle, long monitor, long workspace, Instant at, Result.Finding cause) {
        handle.execute(
                "INSERT INTO incidents (id, workspace, monitor, started_at, reason, message) VALUES (?, ?, ?, ?, ?, ?)",
                Randoms.id("inc"),
                workspace,
                monitor,
                at.toEpochMilli(),
                Columns.code(cause.reason()),
                cause.message());
    }

    /** An incident never ends before it began, even if the clock has been stepped back. */
    public static void close(Handle handle, long monitor, Instant at) {
        handle.createUpdate(
                        "UPDATE incidents SET ended_at = CASE WHEN started_at > :at THEN started_at ELSE :at END WHERE monitor = :monitor AND ended_at IS NULL")
                .bind("at", at.toEpochMilli())
                .bind("monitor", monitor)
                .execute();
    }

    /** Newest first, of one monitor or of the whole workspace. */
    public Page<Incident> list(long workspace, @Nullable Long monitor, @Nullable String cursor) {
        String chosen =
                " FROM incidents i JOIN monitors m ON m.serial = i.monitor WHERE m.life IN ('active', 'archived') AND "
                        + (monitor == null
                                ? "i.workspace = :workspace"
                                : "m.workspace = :workspace AND i.monitor = :monitor");
        Map<String, @Nullable Object> values = Json.object(
                "workspace",
                workspace,
                "monitor",
                monitor,
                "before",
                Page.position(cursor, Long.MAX_VALUE),
                "limit",
                Page.SIZE + 1);
        return database.read(handle -> Page.of(
                handle.createQuery("SELECT i.*, m.id AS monitor_id, m.name" + chosen
                                + " AND i.serial < :before ORDER BY i.serial DESC LIMIT :limit")
                        .bindMap(values)
                        .map((row, context) -> new Incident(
                                row.getLong("serial"),
                                row.getString("id"),
                                row.getString("monitor_id"),
                                row.getString("name"),
                                Columns.instant(row, "started_at"),
                                Columns.instantOrNull(row, "ended_at"),
                                Columns.code(row, "reason", Reason.class),
                                row.getString("message")))
                        .list(),
                handle.createQuery("SELECT COUNT(*)" + chosen)
                        .bindMap(values)
                        .mapTo(long.class)
                        .one(),
                Incident::serial));
    }
}
