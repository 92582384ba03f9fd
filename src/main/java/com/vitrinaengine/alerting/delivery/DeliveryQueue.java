package com.vitrinaengine.alerting.delivery;

import com.vitrinaengine.alerting.Channels;
import com.vitrinaengine.alerting.catalog.AlertChannel;
import com.vitrinaengine.alerting.channels.ChannelType;
import com.vitrinaengine.core.schedule.DeliveryTiming;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Reads the pending deliveries. Each channel has a queue, and so has each of its recipients who has fallen behind the
 * others. Deliveries that leave together are a message, which is named by the serial of the first.
 */
public final class DeliveryQueue {
    /** How many waiting deliveries are looked at in one go. Fewer than this are no backlog. */
    static final int LOOKAHEAD = 10;

    /** Of the deliveries {@code d} of :channel and :recipient, those that are in no message yet. */
    public static final String WAITING =
            "d.channel = :channel AND d.recipient = :recipient AND d.state = 'pending' AND d.message IS NULL";

    private static final String SAME_SUBJECT =
            "SELECT 1 FROM deliveries o WHERE o.channel = d.channel AND o.subject = d.subject AND o.state = 'pending' AND o.recipient = d.recipient";

    /** Their subject has nothing in a message that is still open, other than :message. */
    public static final String FREE_TO_JOIN = "NOT EXISTS (" + SAME_SUBJECT + " AND o.message <> :message)";

    private final Database database;
    private final Channels channels;

    /** @param recipient empty for the channel's main queue */
    public record Receiver(
            AlertChannel channel,
            String recipient,
            @Nullable Instant lastDigest) {
        public ChannelType type() {
            return channel.spec().type();
        }

        public Map<String, Object> bindings(long message) {
            return Map.of("channel", channel.serial(), "recipient", recipient, "message", message);
        }
    }

    /**
     * The first delivery of a message, or one that is waiting.
     *
     * @param sender the mark of the attempt that some server has begun, if one has
     */
    public record Entry(
            long serial,
            String id,
            boolean started,
            long priority,
            int attempts,
            int unconfirmed,
            boolean holdsQueue,
            @Nullable Instant triedAt,
            @Nullable Instant notBefore,
            Instant giveUpAt,
            @Nullable String sender) {
        boolean isResting(Instant now) {
            return triedAt != null && notBefore != null && DeliveryTiming.isWaiting(triedAt, notBefore, now);
        }
    }

    /** @param moreRedirectsLikely whether only redirects wait, while other monitors have yet to be checked */
    record Gathered(Instant oldest, boolean alone, boolean moreRedirectsLikely) {}

    DeliveryQueue(Database database, Channels channels) {
        this.database = database;
        this.channels = channels;
    }

    /** Those with anything pending. */
    List<Receiver> receivers() {
        return database.read(handle -> handle.select("""
                SELECT c.*, '' AS recipient FROM channels c WHERE EXISTS (SELECT 1 FROM deliveries WHERE channel = c.serial AND state = 'pending')
                UNION ALL
                SELECT c.*, d.recipient FROM (SELECT DISTINCT channel, recipient FROM deliveries WHERE state = 'pending' AND recipient <> '') d
                    JOIN channels c ON c.serial = d.channel""")
                .map((row, context) -> new Receiver(
                        channels.read(row), row.getString("recipient"), Columns.instantOrNull(row, "digest_at")))
                .list());
    }

    /** The messages that are under way, or that wait for another attempt. */
    List<Entry> started(Receiver receiver) {
        return entries(
                receiver,
                "d.channel = :channel AND d.state = 'pending' AND d.message = d.serial AND d.recipient = :recipient ORDER BY d.serial");
    }

    /** The most urgent of those that are next for their subject. */
    List<Entry> next(Receiver receiver) {
        return entries(
                receiver,
                WAITING + " AND NOT EXISTS (" + SAME_SUBJECT
                        + " AND o.serial < d.serial) ORDER BY d.priority DESC, d.serial LIMIT " + LOOKAHEAD);
    }

    /** What a new digest would hold; nothing if it would be empty. */
    Optional<Gathered> gathered(Receiver receiver) {
        String free = " FROM deliveries d WHERE " + WAITING + " AND " + FREE_TO_JOIN;
        return database.read(handle -> handle.createQuery(
                        "SELECT MIN(queued_at) AS oldest, COUNT(*) AS count, CASE WHEN EXISTS (SELECT 1" + free
                                + " AND (SELECT type FROM events WHERE serial = d.event) <> 'monitor.redirected') OR COUNT(*) = 0 THEN FALSE ELSE EXISTS (SELECT 1 FROM monitor_pulses"
                                + " WHERE workspace = :workspace AND shown = 'pending' AND COALESCE(outcome, '') <> 'down') END AS more_redirects"
                                + free)
                .bindMap(receiver.bindings(0))
                .bind("workspace", receiver.channel().workspace())
                .map((row, context) -> row.getInt("count") == 0
                        ? Optional.<Gathered>empty()
                        : Optional.of(new Gathered(
                                Columns.instant(row, "oldest"),
                                row.getInt("count") == 1,
                                row.getBoolean("more_redirects"))))
                .one());
    }

    /** Makes a message of each pending delivery that is in none, and returns the messages: the entry's, or else all of the receiver's. */
    static Set<Long> asMessages(Handle handle, Receiver receiver, @Nullable Entry only) {
        return handle.createQuery(
                        "UPDATE deliveries SET message = COALESCE(message, serial) WHERE channel = :channel AND recipient = :recipient"
                                + " AND state = 'pending' AND :message IN (0, serial) RETURNING message")
                .bindMap(receiver.bindings(only == null ? 0 : only.serial()))
                .mapTo(long.class)
                .set();
    }

    public static Entry get(Handle handle, long serial) {
        return handle.select("SELECT * FROM deliveries WHERE serial = ?", serial)
                .map((row, context) -> read(row))
                .one();
    }

    private List<Entry> entries(Receiver receiver, String condition) {
        return database.read(handle -> handle.createQuery("SELECT * FROM deliveries d WHERE " + condition)
                .bindMap(receiver.bindings(0))
                .map((row, context) -> read(row))
                .list());
    }

    private static Entry read(ResultSet row) throws SQLException {
        return new Entry(
                row.getLong("serial"),
                row.getString("id"),
                row.getObject("message") != null,
                row.getLong("priority"),
                Columns.count(row, "attempts"),
                Columns.count(row, "unconfirmed"),
                row.getBoolean("holds_queue"),
                Columns.instantOrNull(row, "tried_at"),
                Columns.instantOrNull(row, "not_before"),
                Columns.instant(row, "give_up_at"),
                row.getString("sender"));
    }
}
