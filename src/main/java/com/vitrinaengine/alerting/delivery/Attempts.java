package com.vitrinaengine.alerting.delivery;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.vitrinaengine.alerting.catalog.AlertChannel;
import com.vitrinaengine.alerting.channels.SendResult;
import com.vitrinaengine.alerting.message.MessagePacker;
import com.vitrinaengine.alerting.queue.Deliveries;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Records an attempt at a delivery, whether of an alert or of other mail, and when the next is due. */
final class Attempts {

    static final SendResult INTERNAL_FAILURE = new SendResult(
            SendResult.Disposition.FAILED,
            null,
            Phrase.of("Something went wrong inside Vitrina. The server's log says what."),
            null);

    private Attempts() {}

    /** @param retryAt null if that was the last attempt */
    record Attempt(SendResult result, Instant at, @Nullable Instant retryAt, boolean holdsQueue) {
        static Attempt last(SendResult result, Instant at) {
            return new Attempt(result.last(), at, null, false);
        }
    }

    static Attempt judge(MessagePacker.Taken taken, SendResult result, Instant now) {
        return RetryPolicy.of(taken.receiver().type()).judge(taken.first(), result, now);
    }

    static void record(Handle handle, MessagePacker.Taken taken, Attempt attempt) {
        long message = taken.first().serial();
        AlertChannel channel = taken.receiver().channel();
        if (!record(handle, message, attempt)) {
            return;
        }
        SendResult result = attempt.result();
        if (result.disposition() == SendResult.Disposition.DELIVERED
                && !taken.outgoing().missed().isEmpty()) {
            handle.execute(
                    "UPDATE deliveries SET reported = TRUE WHERE channel + 0 = ? AND event IN (SELECT serial FROM events WHERE id "
                            + Dialect.of(handle).inTexts() + ")",
                    channel.serial(),
                    Json.write(taken.outgoing().missed()));
        }
        if (result.undelivered().isEmpty()) {
            ChannelHealth.note(handle, channel, attempt);
        }
        result.undelivered().forEach((recipient, own) -> {
            Attempt theirs = judge(taken, own, attempt.at());
            record(handle, split(handle, message, recipient), theirs);
            ChannelHealth.note(handle, channel, theirs);
        });
    }

    /** Returns false if the message is no longer pending, because its channel was deleted meanwhile. */
    static boolean record(Handle handle, long message, Attempt attempt) {
        SendResult result = attempt.result();
        Deliveries.Progress progress = switch (result.disposition()) {
            case DELIVERED -> Deliveries.Progress.DELIVERED;
            case AGAIN -> Deliveries.Progress.PENDING;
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
    static String recordUnqueued(Handle handle, DeliveryRows.Addressed sent, Attempt last) {
        DeliveryRows.queue(handle, List.of(sent), last.at());
        DeliveryQueue.Entry delivery = DeliveryQueue.get(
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

    /** Makes a message of its own for a recipient who did not take this one. */
    private static long split(Handle handle, long message, String recipient) {
        DeliveryRows.copyFor(handle, message, recipient);
        String copies =
                " WHERE recipient = :recipient AND (event, channel) IN (SELECT event, channel FROM deliveries WHERE message = :message)";
        Map<String, Object> values = Map.of("recipient", recipient, "message", message);
        long own = handle.createQuery("SELECT MIN(serial) FROM deliveries" + copies)
                .bindMap(values)
                .mapTo(long.class)
                .one();
        handle.createUpdate("UPDATE deliveries SET message = :own" + copies)
                .bindMap(values)
                .bind("own", own)
                .execute();
        return own;
    }
}
