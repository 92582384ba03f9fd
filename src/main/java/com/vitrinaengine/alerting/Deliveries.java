package com.vitrinaengine.alerting;

import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Page;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The log of what channels were sent: one row per event and channel, written in the transaction that caused the event. */
public final class Deliveries {
    private static final Duration KEPT = Duration.ofDays(30);
    private static final String LISTED = """
            SELECT d.*, e.id AS event_id, e.type, e.at, e.body, c.id AS channel_id, c.name
            FROM deliveries d JOIN events e ON e.serial = d.event JOIN channels c ON c.serial = d.channel
            WHERE d.workspace = ?""";

    private final Database database;
    private final Time time;

    public enum Progress {
        PENDING,
        DELIVERED,
        FAILED,
        /** A recovery, for a channel that the news of the trouble never reached. */
        SKIPPED
    }

    /** @param about the name of the monitor, probe or channel, if any */
    public record Delivery(
            long serial,
            String id,
            String eventId,
            String type,
            String about,
            Instant at,
            String channelId,
            String channelName,
            Progress progress,
            int attempts,
            @Nullable Instant triedAt,
            @Nullable Integer status,
            @Nullable String error) {}

    public record Attempt(
            long serial,
            Instant at,
            @Nullable Integer status,
            @Nullable String error) {}

    public Deliveries(Database database, Time time) {
        this.database = database;
        this.time = time;
    }

    public void enqueue(Handle handle, List<Event> events) {
        if (!events.isEmpty()) {
            new Sorter(handle, time.now()).sort(events);
        }
    }

    /** Newest first. */
    public Page<Delivery> list(long workspace, @Nullable String cursor) {
        return database.read(handle -> Page.of(
                handle.select(
                                LISTED + " AND d.serial < ? ORDER BY d.serial DESC LIMIT ?",
                                workspace,
                                Page.position(cursor, Long.MAX_VALUE),
                                Page.SIZE + 1)
                        .map((row, context) -> read(row))
                        .list(),
                handle.select("SELECT COUNT(*) FROM deliveries WHERE workspace = ?", workspace)
                        .mapTo(long.class)
                        .one(),
                Delivery::serial));
    }

    public Delivery get(long workspace, String id) {
        return database.read(handle -> get(handle, workspace, id));
    }

    /** Newest first. */
    public Page<Attempt> attempts(Delivery delivery, @Nullable String cursor) {
        String chosen = " FROM attempts WHERE message = (SELECT message FROM deliveries WHERE serial = ?)";
        return database.read(handle -> Page.of(
                handle.select(
                                "SELECT *" + chosen + " AND serial < ? ORDER BY serial DESC LIMIT ?",
                                delivery.serial(),
                                Page.position(cursor, Long.MAX_VALUE),
                                Page.SIZE + 1)
                        .map((row, context) -> new Attempt(
                                row.getLong("serial"),
                                Columns.instant(row, "at"),
                                Columns.intOrNull(row, "status"),
                                row.getString("error")))
                        .list(),
                handle.select("SELECT COUNT(*)" + chosen, delivery.serial())
                        .mapTo(long.class)
                        .one(),
                Attempt::serial));
    }

    /** Queues a failed delivery once more, with the rest of its digest and the recoveries that were skipped for want of it. */
    public Delivery sendAgain(Actor actor, String id) {
        long workspace = actor.workspace();
        return database.write(handle -> {
            Delivery delivery = get(handle, workspace, id);
            if (delivery.progress() != Progress.FAILED) {
                throw new InvalidInput("Only a failed delivery can be sent again; this one is "
                        + Text.code(delivery.progress()) + ".");
            }
            new Audit(database, time).record(handle, actor, "delivery.resent", delivery.channelName(), delivery.type());
            handle.createUpdate("""
                    UPDATE deliveries SET state = 'pending', not_before = NULL, give_up_at = :until
                    WHERE message = (SELECT message FROM deliveries WHERE serial = :serial)
                      OR (state = 'skipped' AND (thread, channel) IN (SELECT thread, channel FROM deliveries WHERE message = (SELECT message FROM deliveries WHERE serial = :serial)))""")
                    .bind("until", time.now().plus(Sorter.PATIENCE).toEpochMilli())
                    .bind("serial", delivery.serial())
                    .execute();
            return get(handle, workspace, id);
        });
    }

    public long pending() {
        return database.read(handle -> handle.select(
                        "SELECT COUNT(*) FROM deliveries WHERE state = 'pending' AND channel IN (SELECT serial FROM channels)")
                .mapTo(long.class)
                .one());
    }

    /** Forgets some old events, and returns whether there may be more. */
    public boolean expire() {
        long cutoff = time.now().minus(KEPT).toEpochMilli();
        return database.write(handle -> handle.execute("""
                DELETE FROM events WHERE serial IN (SELECT serial FROM events e WHERE at < ?
                  AND NOT EXISTS (SELECT 1 FROM deliveries WHERE event = e.serial AND state = 'pending') LIMIT 1000)""", cutoff)
                        + handle.execute(
                                "DELETE FROM attempts WHERE serial IN (SELECT serial FROM attempts WHERE at < ? LIMIT 1000)",
                                cutoff))
                > 0;
    }

    static Delivery get(Handle handle, long workspace, String id) {
        return handle.select(LISTED + " AND d.id = ?", workspace, id)
                .map((row, context) -> read(row))
                .findOne()
                .orElseThrow(() -> new NotFound("delivery"));
    }

    private static Delivery read(ResultSet row) throws SQLException {
        return new Delivery(
                row.getLong("serial"),
                row.getString("id"),
                row.getString("event_id"),
                row.getString("type"),
                Wording.name(Json.MAPPER.readTree(row.getString("body"))),
                Columns.instant(row, "at"),
                row.getString("channel_id"),
                row.getString("name"),
                Columns.code(row, "state", Progress.class),
                row.getInt("attempts"),
                Columns.instantOrNull(row, "tried_at"),
                Columns.intOrNull(row, "status"),
                row.getString("error"));
    }
}
