package com.vitrinaengine.alerting.delivery;

import com.vitrinaengine.alerting.catalog.AlertChannel;
import com.vitrinaengine.alerting.channels.SendResult;
import com.vitrinaengine.alerting.queue.Attempt;
import com.vitrinaengine.alerting.queue.DeliveryRows;
import com.vitrinaengine.alerting.queue.MessagePacker;
import com.vitrinaengine.alerting.queue.MissedAlerts;
import com.vitrinaengine.alerting.queue.RetryPolicy;
import java.time.Instant;
import org.jdbi.v3.core.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What became of an attempt at an alert: for its deliveries, for each recipient who did not take it, and for its channel. */
record AlertOutcome(MessagePacker.Packed packed, Attempt attempt) implements InFlight.Completion {
    private static final Logger LOG = LoggerFactory.getLogger(AlertOutcome.class);

    static AlertOutcome of(MessagePacker.Packed packed, SendResult result, Instant now) {
        return new AlertOutcome(packed, RetryPolicy.of(packed.receiver().type()).decide(packed.first(), result, now));
    }

    @Override
    public void record(Handle handle) {
        long message = packed.first().serial();
        AlertChannel channel = packed.receiver().channel();
        if (!attempt.record(handle, message)) {
            return;
        }
        SendResult result = attempt.result();
        if (result.disposition() == SendResult.Disposition.DELIVERED) {
            MissedAlerts.reportedToWebhook(
                    handle, channel.serial(), packed.outgoing().missed());
        }
        if (result.undelivered().isEmpty()) {
            ChannelHealth.update(handle, channel, attempt);
        }
        result.undelivered().forEach((recipient, own) -> {
            Attempt theirs = of(packed, own, attempt.at()).attempt();
            theirs.record(handle, DeliveryRows.splitOff(handle, message, recipient));
            ChannelHealth.update(handle, channel, theirs);
        });
    }

    @Override
    public void recordEssentials(Handle handle) {
        attempt.record(handle, packed.first().serial());
    }

    @Override
    public void log() {
        String channel = packed.receiver().channel().spec().name();
        SendResult result = attempt.result();
        if (result.disposition() == SendResult.Disposition.FAILED) {
            LOG.warn("Delivery {} to channel {} failed: {}", packed.first().id(), channel, result.error());
        } else if (attempt.retryAt() != null && packed.first().attempts() == 0) {
            LOG.warn("Channel {} will be tried again: {}", channel, result.error());
        }
    }
}
