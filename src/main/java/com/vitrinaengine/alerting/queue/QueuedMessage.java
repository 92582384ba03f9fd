package com.vitrinaengine.alerting.queue;

import com.google.common.base.Strings;
import com.vitrinaengine.core.schedule.DeliveryTiming;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Randoms;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * The first delivery of a message, or a delivery that is in no message yet. Deliveries that leave together are a
 * message, which is named by the serial of the first.
 *
 * @param unconfirmed how many of its attempts may have arrived, although nothing confirmed it
 * @param holdsQueue whether the channel's other messages wait for its next attempt too, because the receiver is away
 * @param lease the random mark of the attempt that some server has begun, if one has
 */
public record QueuedMessage(
        long serial,
        String id,
        long priority,
        int attempts,
        int unconfirmed,
        boolean holdsQueue,
        @Nullable Instant triedAt,
        @Nullable Instant notBefore,
        Instant giveUpAt,
        @Nullable String lease) {

    public boolean awaitsRetry(Instant now) {
        return triedAt != null && notBefore != null && DeliveryTiming.isWaiting(triedAt, notBefore, now);
    }

    /**
     * Leases it for one attempt. Returns false if another server has taken or finished it since it was read. A lease that
     * is replaced is that of a server which died while sending, so that attempt may have arrived.
     */
    boolean take(Handle handle) {
        return handle.execute(
                        """
                UPDATE deliveries SET sender = ?, message = serial, unconfirmed = %s + CASE WHEN sender IS NULL THEN 0 ELSE 1 END
                WHERE serial = ? AND state IN ('pending', 'deferred') AND %s = ? AND COALESCE(sender, '') = ? AND COALESCE(message, serial) = serial""".formatted(Columns.countInSql("unconfirmed"), Columns.countInSql("attempts")),
                        Randoms.id("try"),
                        serial,
                        attempts,
                        Strings.nullToEmpty(lease))
                > 0;
    }

    static QueuedMessage get(Handle handle, long serial) {
        return handle.select("SELECT * FROM deliveries WHERE serial = ?", serial)
                .map((row, context) -> read(row))
                .one();
    }

    static QueuedMessage read(ResultSet row) throws SQLException {
        return new QueuedMessage(
                row.getLong("serial"),
                row.getString("id"),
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
