package com.vitrinaengine.alerting.queue;

import com.vitrinaengine.alerting.catalog.AlertChannel;
import com.vitrinaengine.alerting.channels.ChannelType;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The owner of one queue of alerts: a channel, or one of its recipients who has fallen behind the others.
 *
 * @param recipient empty for the channel's main queue
 */
public record Receiver(
        AlertChannel channel, String recipient, @Nullable Instant lastDigest) {
    public ChannelType type() {
        return channel.spec().type();
    }

    Map<String, Object> bindings(long message) {
        return Map.of("channel", channel.serial(), "recipient", recipient, "message", message);
    }
}
