package com.vitrinaengine.alerting.delivery;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.alerting.catalog.AlertChannel;
import com.vitrinaengine.alerting.channels.SendResult;
import com.vitrinaengine.alerting.channels.types.Email;
import com.vitrinaengine.alerting.queue.Attempt;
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

/**
 * What became of an attempt at a report or a subscriber's mail. A report that was not sent and a failing server are announced.
 *
 * @param channel null if the mail could not be read, and so was never given to a channel
 */
record MailOutcome(
        QueuedMail mail, @Nullable AlertChannel channel, String subject, SendResult result, Audit audit, Time time)
        implements InFlight.Completion {
    private static final Logger LOG = LoggerFactory.getLogger(MailOutcome.class);

    /** About a quarter of an hour. This mail is not urgent, so a short failure of its server is not announced. */
    private static final int QUIET_ATTEMPTS = 4;

    /** RFC 4954's replies to a log-in that is missing or refused. */
    private static final Set<Integer> LOGIN_REFUSED = Set.of(530, 534, 535);

    @Override
    public void record(Handle handle) {
        Instant now = time.now();
        boolean delivered = result.disposition() == SendResult.Disposition.DELIVERED;
        if ((!delivered || !result.undelivered().isEmpty()) && !mail.isWithdrawn(handle)) {
            result.undelivered()
                    .forEach((address, own) -> failed(handle, mail.copyFor(handle, address, subject, now), own, now));
            if (!delivered) {
                failed(handle, mail.inLog() ? mail : mail.enterInLog(handle, subject, now), result, now);
            }
        }
        if (delivered) {
            delivered(handle, now);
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

    private void delivered(Handle handle, Instant now) {
        // A subscriber's mail shows only that the server works, and nothing about the channel's own addresses.
        boolean channelWorks = mail.isReport() ? result.undelivered().isEmpty() : serverFailedBefore(handle);
        if (mail.inLog()) {
            Attempt.last(result, now).record(handle, mail.delivery().serial());
        }
        if (channelWorks && channel != null) {
            ChannelHealth.updateQuietly(handle, channel, result, now);
        }
        if (mail.isReport()) {
            MailQueue.reportSent(handle, mail, now);
            if (MailQueue.outcome(handle, mail.owner()).failure() == null) {
                alerts().sent(handle, now);
            }
        }
        mail.delete(handle);
    }

    /**
     * The mail waits for its next attempt or, after the last, until someone sends it again.
     *
     * @param logged the mail that was sent, or its copy for one recipient; it is in the log
     */
    private void failed(Handle handle, QueuedMail logged, SendResult failure, Instant now) {
        Attempt attempt = RetryPolicy.MAIL.decide(logged.delivery(), failure, now);
        attempt.record(handle, logged.delivery().serial());
        Phrase error = requireNonNull(failure.error());
        if (logged.isReport()) {
            MailQueue.reportFailed(handle, logged, error);
        }
        if (attempt.retryAt() != null && failure.status() == null) {
            // The server is not there, which the mail behind this one need not find out for itself.
            logged.postponeAllOfOwner(handle, attempt.retryAt());
        }
        boolean last = attempt.retryAt() == null;
        // Anyone can subscribe a bad address, and that says nothing of the channel.
        if (channel != null && channel.spec().type() instanceof Email) {
            if (isServerFailure(failure.status()) && (last || logged.delivery().attempts() >= QUIET_ATTEMPTS)) {
                ChannelHealth.update(handle, channel, attempt);
            } else if (last && logged.isReport()) {
                ChannelHealth.updateQuietly(handle, channel, failure, now);
            }
        }
        if (last) {
            LOG.warn("A mail of {} failed: {}", logged.owner(), error);
            if (logged.isReport()) {
                logged.markMissed(handle);
                Actor vitrina = Actor.operator("Vitrina").in(logged.workspace());
                audit.record(handle, vitrina, "mail.failed", subject, error.toString());
                alerts().failed(handle, error, now);
            }
        }
    }

    private ReportAlerts alerts() {
        return new ReportAlerts(mail.workspace(), mail.owner(), subject);
    }

    /** Whether the server could not be used at all, whoever the mail was for. */
    private static boolean isServerFailure(@Nullable Integer status) {
        return status == null || LOGIN_REFUSED.contains(status);
    }

    private boolean serverFailedBefore(Handle handle) {
        return mail.inLog()
                && handle.select(
                                "SELECT status FROM attempts WHERE message = ?",
                                mail.delivery().serial())
                        .map((attempt, context) -> isServerFailure(Columns.intOrNull(attempt, "status")))
                        .list()
                        .contains(true);
    }
}
