package com.vitrinaengine.alerting.queue;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.vitrinaengine.alerting.channels.SendResult;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.store.Columns;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** Records an attempt at a delivery, whether of an alert or of other mail, and when the next is due. */
public final class Attempts {
    private Attempts() {}

    /** Returns false if the message is no longer pending, because its channel was deleted meanwhile. */
    @CanIgnoreReturnValue
    public static boolean record(Handle handle, long message, Attempt attempt) {
        SendResult result = attempt.result();
        Deliveries.Progress progress = switch (result.disposition()) {
            case DELIVERED -> Deliveries.Progress.DELIVERED;
            case RETRY -> Deliveries.Progress.PENDING;
            case FAILED -> Deliveries.Progress.FAILED;
        };
        List<Long> changed = handle.select(
                        """
                UPDATE deliveries SET sender = NULL, state = COALESCE(NULLIF(?, 'pending'), state), attempts = %s + 1, unconfirmed = %s + ?, tried_at = ?, not_before = ?, holds_queue = ?,
                    status = ?, error = ? WHERE message = ? AND state || '' IN ('pending', 'deferred') RETURNING serial""".formatted(Columns.countInSql("attempts"), Columns.countInSql("unconfirmed")),
                        Text.code(progress),
                        result.unconfirmed() ? 1 : 0,
                        attempt.at().toEpochMilli(),
                        Columns.millis(attempt.retryAt()),
                        attempt.holdsQueue(),
                        result.status(),
                        Columns.text(result.error()),
                        message)
                .mapTo(long.class)
                .list();
        if (!changed.isEmpty()) {
            handle.execute(
                    "INSERT INTO attempts (workspace, message, at, status, error) SELECT workspace, serial, tried_at, status, error FROM deliveries WHERE serial = ?",
                    message);
        }
        if (progress == Deliveries.Progress.FAILED) {
            MissedAlerts.mark(handle, changed);
        }
        return !changed.isEmpty();
    }

    /** Enters in the log a stored event that was sent past the queue, and returns its delivery's id. */
    @CanIgnoreReturnValue
    public static String recordUnqueued(Handle handle, DeliveryRows.Addressed sent, Attempt last) {
        DeliveryRows.queue(handle, List.of(sent), last.at());
        QueuedMessage delivery = QueuedMessage.get(
                handle,
                handle.select(
                                "UPDATE deliveries SET message = serial WHERE channel + 0 = ? AND event = (SELECT serial FROM events WHERE id = ?) RETURNING serial",
                                sent.channel(),
                                sent.event().id())
                        .mapTo(long.class)
                        .one());
        record(handle, delivery.serial(), last);
        return delivery.id();
    }
}
