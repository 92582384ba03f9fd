package com.vitrinaengine.alerting.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.alerting.catalog.AlertChannel;
import com.vitrinaengine.alerting.channels.SendResult;
import com.vitrinaengine.alerting.channels.email.Email;
import com.vitrinaengine.alerting.queue.MailQueue;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.store.Columns;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Records what became of a mail from the outbox, and announces a report that was not sent or a server that is failing. */
record MailAttempts(Audit audit, Time time) {
    private static final Logger LOG = LoggerFactory.getLogger(MailAttempts.class);

    /** About a quarter of an hour. This mail is not urgent, so a short failure of its server is not announced. */
    private static final int QUIET_ATTEMPTS = 4;

    /** RFC 4954's replies to a log-in that is missing or refused. */
    private static final Set<Integer> LOGIN_REFUSED = Set.of(530, 534, 535);

    /**
     * A row of the outbox, without the mail itself.
     *
     * @param owner the id of its status page or monthly report
     * @param recipient set if only this one of a report's recipients is still owed it
     * @param delivery set once it has failed
     */
    record Row(
            long serial,
            String owner,
            long workspace,
            long channel,
            @Nullable String subscriber,
            @Nullable String recipient,
            @Nullable Long delivery,
            Instant giveUpAt) {
        boolean isReport() {
            return subscriber == null;
        }
    }

    /** @param channel null if the mail could not be read, and so was never given to one */
    record Sent(Row row, @Nullable AlertChannel channel, String subject) {}

    void record(Handle handle, Sent mail, SendResult result) {
        Row row = mail.row();
        result.undelivered()
                .forEach((recipient, own) ->
                        split(handle, mail, recipient).ifPresent(theirs -> postpone(handle, theirs, own)));
        if (result.disposition() != SendResult.Disposition.DELIVERED) {
            postpone(handle, mail, result);
            return;
        }
        Instant now = time.now();
        // That a subscriber's mail arrived shows only that the server works, and not that the channel's own addresses
        // do.
        boolean mended = row.isReport() ? result.undelivered().isEmpty() : serverFailedBefore(handle, row);
        if (row.delivery() != null) {
            Attempts.record(handle, row.delivery(), Attempts.Attempt.last(result, now));
        }
        if (mended && mail.channel() != null) {
            ChannelHealth.flag(handle, mail.channel(), result, now);
        }
        if (row.isReport()) {
            handle.execute(
                    "UPDATE mail_routes SET sent_at = ?, failure = CASE WHEN EXISTS (SELECT 1 FROM outbox WHERE owner = mail_routes.owner AND serial <> ? AND give_up_at >= ?) THEN failure END WHERE owner = ?",
                    now.toEpochMilli(),
                    row.serial(),
                    row.giveUpAt().toEpochMilli(),
                    row.owner());
            if (MailQueue.outcome(handle, row.owner()).failure() == null) {
                alerts(mail).sent(handle, now);
            }
        }
        delete(handle, row);
    }

    /** For when {@link #record} fails: a mail that was taken is not sent again, and any other waits. */
    void recordLeast(Handle handle, Row row, SendResult result) {
        if (result.disposition() == SendResult.Disposition.DELIVERED || result.unconfirmed()) {
            delete(handle, row);
        } else {
            handle.execute(
                    "UPDATE outbox SET not_before = ? WHERE serial = ?",
                    time.now().plus(Duration.ofHours(1)).toEpochMilli(),
                    row.serial());
        }
        if (result.error() != null) {
            showFailure(handle, row, result.error());
        }
    }

    /** With the subscriber's mail that failed earlier, which must not arrive after this one. */
    private static void delete(Handle handle, Row row) {
        handle.execute(
                "DELETE FROM outbox WHERE serial = ? OR (about = ? AND serial < ?)",
                row.serial(),
                Strings.nullToEmpty(row.subscriber()),
                row.serial());
    }

    /** A mail of its own for one recipient of a report, unless the report has been withdrawn meanwhile. */
    private static Optional<Sent> split(Handle handle, Sent mail, String recipient) {
        Row row = mail.row();
        return handle.select(
                        "INSERT INTO outbox (workspace, owner, mail, recipient, not_before, give_up_at) SELECT workspace, owner, mail, ?, not_before, give_up_at FROM outbox WHERE serial = ? RETURNING serial",
                        recipient,
                        row.serial())
                .mapTo(long.class)
                .findOne()
                .map(serial -> new Sent(
                        new Row(
                                serial,
                                row.owner(),
                                row.workspace(),
                                row.channel(),
                                null,
                                recipient,
                                null,
                                row.giveUpAt()),
                        mail.channel(),
                        mail.subject()));
    }

    /** Until its next attempt or, after the last, until someone sends it again. */
    private void postpone(Handle handle, Sent mail, SendResult result) {
        Row row = mail.row();
        Instant now = time.now();
        if (handle.execute("UPDATE outbox SET not_before = ? WHERE serial = ?", now.toEpochMilli(), row.serial())
                == 0) {
            // Its subscriber, page or report has gone meanwhile.
            return;
        }
        long delivery = row.delivery() != null ? row.delivery() : MailLog.open(handle, row, mail.subject(), now);
        DeliveryQueue.Entry before = DeliveryQueue.get(handle, delivery);
        Attempts.Attempt attempt = RetryPolicy.MAIL.judge(before, result, now);
        Attempts.record(handle, delivery, attempt);
        Phrase error = requireNonNull(result.error());
        showFailure(handle, row, error);
        boolean again = attempt.retryAt() != null;
        long retryAt = requireNonNullElse(attempt.retryAt(), now).toEpochMilli();
        handle.execute(
                "UPDATE outbox SET not_before = ?, delivery = ? WHERE serial = ?", retryAt, delivery, row.serial());
        if (again && result.status() == null) {
            // The server is not there, which the mail behind this one need not find out for itself.
            handle.execute(
                    "UPDATE outbox SET not_before = ? WHERE owner = ? AND not_before < ?",
                    retryAt,
                    row.owner(),
                    retryAt);
        }
        // Anyone can subscribe a bad address, and that says nothing of the channel.
        AlertChannel channel = mail.channel();
        if (channel != null && channel.spec().type() instanceof Email) {
            if (isServerFailure(result.status()) && (!again || before.attempts() >= QUIET_ATTEMPTS)) {
                ChannelHealth.note(handle, channel, attempt);
            } else if (!again && row.isReport()) {
                ChannelHealth.flag(handle, channel, result, now);
            }
        }
        if (!again) {
            LOG.warn("A mail of {} failed: {}", row.owner(), error);
            if (row.isReport()) {
                handle.execute("UPDATE deliveries SET missed = TRUE WHERE serial = ?", delivery);
                audit.record(
                        handle,
                        Actor.operator("Vitrina").in(row.workspace()),
                        "mail.failed",
                        mail.subject(),
                        error.toString());
                alerts(mail).failed(handle, error, now);
            }
        }
    }

    private static void showFailure(Handle handle, Row row, Phrase error) {
        if (row.isReport()) {
            handle.execute("UPDATE mail_routes SET failure = ? WHERE owner = ?", Columns.text(error), row.owner());
        }
    }

    /** Whether the server could not be used at all, whoever the mail was for. */
    private static boolean isServerFailure(@Nullable Integer status) {
        return status == null || LOGIN_REFUSED.contains(status);
    }

    private static boolean serverFailedBefore(Handle handle, Row row) {
        return row.delivery() != null
                && handle.select("SELECT status FROM attempts WHERE message = ?", row.delivery())
                        .map((attempt, context) -> isServerFailure(Columns.intOrNull(attempt, "status")))
                        .list()
                        .contains(true);
    }

    private static ReportAlerts alerts(Sent mail) {
        return new ReportAlerts(mail.row().workspace(), mail.row().owner(), mail.subject());
    }
}
