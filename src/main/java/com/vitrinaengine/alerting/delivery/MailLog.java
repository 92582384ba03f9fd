package com.vitrinaengine.alerting.delivery;

import com.google.common.base.Strings;
import com.vitrinaengine.alerting.event.EventDetails;
import com.vitrinaengine.alerting.queue.Deliveries;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Randoms;
import java.time.Instant;
import org.jdbi.v3.core.Handle;

/**
 * The deliveries of mail from the outbox. A mail gets one when it first fails, and is from then on retried, logged and
 * sent again like an alert. Mail that arrives at once gets none, or one message to many subscribers would bury the
 * alerts in the log. While it waits its state is "deferred" rather than "pending", so that it never holds up an alert.
 */
public final class MailLog {
    private static final String FAMILY = "mail.";

    private MailLog() {}

    public static boolean holds(Deliveries.Delivery delivery) {
        return delivery.type().startsWith(FAMILY);
    }

    /** Returns the delivery's serial. A subscriber is not named, since every viewer reads the log. */
    static long open(Handle handle, MailAttempts.Row mail, String subject, Instant now) {
        long event = handle.select(
                        "INSERT INTO events (id, workspace, type, at, body) VALUES (?, ?, ?, ?, ?) RETURNING serial",
                        Randoms.id("evt"),
                        mail.workspace(),
                        FAMILY + (mail.isReport() ? "report" : "subscriber"),
                        now.toEpochMilli(),
                        Json.PUBLIC.writeValueAsString(new EventDetails.OfMail(new EventDetails.MailRef(subject))))
                .mapTo(long.class)
                .one();
        long delivery = handle.select(
                        "INSERT INTO deliveries (id, workspace, event, channel, recipient, state, give_up_at) VALUES (?, ?, ?, ?, ?, 'deferred', ?) RETURNING serial",
                        Randoms.id("dlv"),
                        mail.workspace(),
                        event,
                        mail.channel(),
                        Strings.nullToEmpty(mail.recipient()),
                        mail.giveUpAt().toEpochMilli())
                .mapTo(long.class)
                .one();
        handle.execute("UPDATE deliveries SET message = serial WHERE serial = ?", delivery);
        return delivery;
    }

    public static void sendAgain(Handle handle, long delivery, Instant now) {
        if (handle.execute("UPDATE outbox SET not_before = ? WHERE delivery = ?", now.toEpochMilli(), delivery) == 0) {
            throw new InvalidInput(
                    "It is out of date: the recipient has since been sent newer mail or has left, or what sent it is gone.");
        }
        handle.execute(
                "UPDATE deliveries SET state = 'deferred', missed = FALSE, unconfirmed = 0, give_up_at = ? WHERE serial = ?",
                now.plus(RetryPolicy.MAIL.giveUpAfter).toEpochMilli(),
                delivery);
    }

    /** For mail whose subscriber, page or report has gone while it waited. */
    public static void skipWithdrawn(Handle handle) {
        handle.execute(
                "UPDATE deliveries SET state = 'skipped' WHERE channel IN (SELECT serial FROM channels) AND state = 'deferred' AND NOT EXISTS (SELECT 1 FROM outbox WHERE delivery = deliveries.serial)");
    }
}
