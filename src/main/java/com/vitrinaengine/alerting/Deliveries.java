package com.vitrinaengine.alerting;

import com.google.common.base.Strings;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Page;
import com.vitrinaengine.store.Randoms;
import com.vitrinaengine.store.Rows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The queue and its log: one row per event and channel, written in the transaction that caused the event. */
public final class Deliveries {
    private static final Duration PATIENCE = Duration.ofHours(24);
    private static final Duration KEPT = Duration.ofDays(30);
    private static final String LISTED = """
            SELECT d.*, e.id AS event_id, e.type, e.at, c.id AS channel_id, c.name
            FROM deliveries d JOIN events e ON e.serial = d.event JOIN channels c ON c.serial = d.channel
            WHERE d.workspace = ?""";

    private final Database database;
    private final Channels channels;
    private final Time time;

    public enum Progress {
        PENDING,
        DELIVERED,
        FAILED
    }

    public record Delivery(
            long serial,
            String id,
            String eventId,
            String type,
            Instant at,
            String channelId,
            String channelName,
            Progress progress,
            int attempts,
            @Nullable Instant triedAt,
            @Nullable Integer status,
            @Nullable String error) {}

    /**
     * The oldest pending delivery of a channel.
     *
     * @param sender the mark of the attempt that some server has begun, if one has
     */
    record Next(
            long serial,
            AlertChannel channel,
            String eventId,
            String body,
            int attempts,
            Instant giveUpAt,
            @Nullable String sender,
            AddressPolicy policy) {}

    record Attempt(
            Next delivery,
            Progress progress,
            Instant at,
            @Nullable Integer status,
            @Nullable String error) {}

    public Deliveries(Database database, Channels channels, Time time) {
        this.database = database;
        this.channels = channels;
        this.time = time;
    }

    public void enqueue(Handle handle, List<Event> events) {
        record Named(String id, Event event) {}
        List<Named> named = events.stream()
                .map(event -> new Named(Randoms.id("evt"), event))
                .toList();
        Rows.write(handle, "INSERT INTO events (id, workspace, type, at, body) VALUES (?, ?, ?, ?, ?)", named, it -> {
            Event event = it.event();
            Map<String, @Nullable Object> body = Json.object(
                    "id", it.id(), "type", event.type().code(), "at", event.at().truncatedTo(ChronoUnit.SECONDS));
            body.putAll(event.details());
            return Rows.of(
                    it.id(), event.workspace(), event.type().code(), event.at().toEpochMilli(), Json.write(body));
        });
        long giveUpAt = time.now().plus(PATIENCE).toEpochMilli();
        Rows.write(
                handle,
                """
                INSERT INTO deliveries (id, workspace, event, channel, state, give_up_at)
                SELECT 'dlv' || substr(e.id, 4) || substr(c.id, 5, 8), e.workspace, e.serial, c.serial, 'pending', ?
                FROM events e JOIN channels c ON c.workspace = e.workspace
                WHERE e.id = ? AND (? OR c.serial IN (SELECT channel FROM channel_routes WHERE monitor = ?))""",
                named,
                it -> Rows.of(
                        giveUpAt,
                        it.id(),
                        it.event().routedAs() == null,
                        it.event().routedAs()));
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

    /** Queues a failed delivery once more, with the same event id. */
    public Delivery sendAgain(Actor actor, String id) {
        long workspace = actor.workspace();
        return database.write(handle -> {
            Delivery delivery = get(handle, workspace, id);
            if (delivery.progress() != Progress.FAILED) {
                throw new InvalidInput("Only a failed delivery can be sent again; this one is "
                        + Text.code(delivery.progress()) + ".");
            }
            new Audit(database, time).record(handle, actor, "delivery.resent", delivery.channelName(), delivery.type());
            handle.execute(
                    "UPDATE deliveries SET state = 'pending', give_up_at = ? WHERE serial = ?",
                    time.now().plus(PATIENCE).toEpochMilli(),
                    delivery.serial());
            return get(handle, workspace, id);
        });
    }

    /** The channels whose latest attempt did not succeed. */
    public List<String> failingChannels(long workspace) {
        return database.read(
                handle -> handle.select("""
                SELECT name FROM channels c WHERE workspace = ? AND (
                  (SELECT error FROM deliveries WHERE channel = c.serial AND state = 'pending' ORDER BY serial LIMIT 1) IS NOT NULL
                  OR (SELECT MAX(serial) FROM deliveries WHERE channel = c.serial AND state = 'failed')
                     > COALESCE((SELECT MAX(serial) FROM deliveries WHERE channel = c.serial AND state = 'delivered'), 0))""", workspace).mapTo(String.class).list());
    }

    public long pending() {
        return database.read(handle -> handle.select(
                        "SELECT COUNT(*) FROM deliveries WHERE state = 'pending' AND channel IN (SELECT serial FROM channels)")
                .mapTo(long.class)
                .one());
    }

    /** Forgets some old events, and returns whether there may be more. */
    public boolean expire() {
        return database.write(
                        handle -> handle.execute("""
                DELETE FROM events WHERE serial IN (SELECT serial FROM events e WHERE at < ?
                  AND NOT EXISTS (SELECT 1 FROM deliveries WHERE event = e.serial AND state = 'pending') LIMIT 1000)""", time.now().minus(KEPT).toEpochMilli()))
                > 0;
    }

    List<Next> heads(LongPredicate channelIsFree) {
        return database.read(handle -> handle
                .select("""
                SELECT c.*, d.serial AS delivery, d.attempts, d.give_up_at, d.sender, e.id AS event_id, e.body, w.networks
                FROM channels c JOIN workspaces w ON w.serial = c.workspace
                JOIN deliveries d ON d.serial = (SELECT MIN(serial) FROM deliveries WHERE channel = c.serial AND state = 'pending')
                JOIN events e ON e.serial = d.event""")
                .<Optional<Next>>map((row, context) -> channelIsFree.test(row.getLong("serial"))
                        ? Optional.of(new Next(
                                row.getLong("delivery"),
                                channels.read(row),
                                row.getString("event_id"),
                                row.getString("body"),
                                row.getInt("attempts"),
                                Columns.instant(row, "give_up_at"),
                                row.getString("sender"),
                                Workspaces.policy(row.getLong("workspace"), row.getString("networks"))))
                        : Optional.empty())
                .list()
                .stream()
                .flatMap(Optional::stream)
                .toList());
    }

    /** Takes a delivery for one attempt, unless another server has since taken it or finished it. */
    boolean take(Next next) {
        return !database.isShared()
                || database.writeAside(handle -> handle.execute(
                                "UPDATE deliveries SET sender = ? WHERE serial = ? AND state = 'pending' AND attempts = ? AND COALESCE(sender, '') = ?",
                                Randoms.id("try"),
                                next.serial(),
                                next.attempts(),
                                Strings.nullToEmpty(next.sender())))
                        > 0;
    }

    void record(List<Attempt> attempts) {
        database.update(handle -> Rows.write(
                handle,
                "UPDATE deliveries SET sender = NULL, state = ?, attempts = attempts + 1, tried_at = ?, status = ?, error = ? WHERE serial = ?",
                attempts,
                it -> Rows.of(
                        Text.code(it.progress()),
                        it.at().toEpochMilli(),
                        it.status(),
                        it.error(),
                        it.delivery().serial())));
    }

    private static Delivery get(Handle handle, long workspace, String id) {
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
