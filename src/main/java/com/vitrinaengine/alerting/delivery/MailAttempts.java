package com.vitrinaengine.alerting.delivery;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.alerting.catalog.AlertChannel;
import com.vitrinaengine.alerting.channels.SendResult;
import com.vitrinaengine.alerting.channels.types.Email;
import com.vitrinaengine.alerting.queue.Attempt;
import com.vitrinaengine.alerting.queue.Attempts;
import com.vitrinaengine.alerting.queue.MailQueue;
import com.vitrinaengine.alerting.queue.QueuedMail;
import com.vitrinaengine.alerting.queue.RetryPolicy;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.store.Columns;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Records what became of a report or a subscriber's mail, and announces a report that was not sent or a failing server. */
record MailAttempts(Audit audit, Time time) {
    private static final Logger LOG = LoggerFactory.getLogger(MailAttempts.class);

    /** About a quarter of an hour. This mail is not urgent, so a short failure of its server is not announced. */
    private static final int QUIET_ATTEMPTS = 4;

    /** RFC 4954's replies to a log-in that is missing or refused. */
    private static final Set<Integer> LOGIN_REFUSED = Set.of(530, 534, 535);

    /** @param channel null if the mail could not be read, and so was never given to a channel */
    record Sent(QueuedMail mail, @Nullable AlertChannel channel, String subject) {
        ReportAlerts alerts() {
            return new ReportAlerts(mail.workspace(), mail.owner(), subject);
        }
    }

    InFlight.Outcome outcome(Sent sent, SendResult result) {
        QueuedMail mail = sent.mail();
        return new InFlight.Outcome() {
            @Override
            public void record(Handle handle) {
                Instant now = time.now();
                boolean delivered = result.disposition() == SendResult.Disposition.DELIVERED;
                if ((!delivered || !result.undelivered().isEmpty()) && !mail.isWithdrawn(handle)) {
                    result.undelivered()
                            .forEach((address, own) ->
                                    failed(handle, sent, mail.copyFor(handle, address, sent.subject(), now), own));
                    if (!delivered) {
                        failed(
                                handle,
                                sent,
                                mail.inLog() ? mail : mail.enterInLog(handle, sent.subject(), now),
                                result);
                    }
                }
                if (delivered) {
                    delivered(handle, sent, result);
                }
            }

            /** A mail that the server may have taken is not sent again, and any other waits. */
            @Override
            public void recordEssentials(Handle handle) {
                if (result.disposition() == SendResult.Disposition.DELIVERED || result.unconfirmed()) {
                    mail.delete(handle);
                } else {
                    mail.postpone(handle, time.now().plus(Duration.ofHours(1)));
                }
                if (result.error() != null && mail.isReport()) {
                    MailQueue.reportFailed(handle, mail, result.error());
                }
            }
        };
    }

    private void delivered(Handle handle, Sent sent, SendResult result) {
        QueuedMail mail = sent.mail();
        Instant now = time.now();
        // A subscriber's mail shows only that the server works, and nothing about the channel's own addresses.
        boolean channelWorks = mail.isReport() ? result.undelivered().isEmpty() : serverFailedBefore(handle, mail);
        if (mail.inLog()) {
            Attempts.record(handle, mail.delivery().serial(), Attempt.last(result, now));
        }
        if (channelWorks && sent.channel() != null) {
            ChannelHealth.updateQuietly(handle, sent.channel(), result, now);
        }
        if (mail.isReport()) {
            MailQueue.reportSent(handle, mail, now);
            if (MailQueue.outcome(handle, mail.owner()).failure() == null) {
                sent.alerts().sent(handle, now);
            }
        }
        mail.delete(handle);
    }

    /**
     * The mail waits for its next attempt or, after the last, until someone sends it again.
     *
     * @param mail the mail that was sent, or its copy for one recipient; it is in the log
     */
    private void failed(Handle handle, Sent sent, QueuedMail mail, SendResult result) {
        Instant now = time.now();
        Attempt attempt = RetryPolicy.MAIL.decide(mail.delivery(), result, now);
        Attempts.record(handle, mail.delivery().serial(), attempt);
        Phrase error = requireNonNull(result.error());
        if (mail.isReport()) {
            MailQueue.reportFailed(handle, mail, error);
        }
        if (attempt.retryAt() != null && result.status() == null) {
            // The server is not there, which the mail behind this one need not find out for itself.
            mail.postponeAllOfOwner(handle, attempt.retryAt());
        }
        boolean last = attempt.retryAt() == null;
        // Anyone can subscribe a bad address, and that says nothing of the channel.
        AlertChannel channel = sent.channel();
        if (channel != null && channel.spec().type() instanceof Email) {
            if (isServerFailure(result.status()) && (last || mail.delivery().attempts() >= QUIET_ATTEMPTS)) {
                ChannelHealth.update(handle, channel, attempt);
            } else if (last && mail.isReport()) {
                ChannelHealth.updateQuietly(handle, channel, result, now);
            }
        }
        if (last) {
            LOG.warn("A mail of {} failed: {}", mail.owner(), error);
            if (mail.isReport()) {
                mail.markMissed(handle);
                audit.record(
                        handle,
                        Actor.operator("Vitrina").in(mail.workspace()),
                        "mail.failed",
                        sent.subject(),
                        error.toString());
                sent.alerts().failed(handle, error, now);
            }
        }
    }

    /** Whether the server could not be used at all, whoever the mail was for. */
    private static boolean isServerFailure(@Nullable Integer status) {
        return status == null || LOGIN_REFUSED.contains(status);
    }

    private static boolean serverFailedBefore(Handle handle, QueuedMail mail) {
        return mail.inLog()
                && handle.select(
                                "SELECT status FROM attempts WHERE message = ?",
                                mail.delivery().serial())
                        .map((attempt, context) -> isServerFailure(Columns.intOrNull(attempt, "status")))
                        .list()
                        .contains(true);
    }
}
