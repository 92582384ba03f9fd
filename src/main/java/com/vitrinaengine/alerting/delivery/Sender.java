package com.vitrinaengine.alerting.delivery;

import com.vitrinaengine.accounts.Workspace;
import com.vitrinaengine.alerting.Channels;
import com.vitrinaengine.alerting.catalog.AlertChannel;
import com.vitrinaengine.alerting.channels.ChannelTransport;
import com.vitrinaengine.alerting.channels.ChannelType;
import com.vitrinaengine.alerting.channels.SendResult;
import com.vitrinaengine.alerting.message.Links;
import com.vitrinaengine.alerting.message.MessageComposer;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.text.Words;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts events into words and hands them to a channel's service. */
public record Sender(Channels channels, Egress egress, Links links, Time time) {
    private static final Logger LOG = LoggerFactory.getLogger(Sender.class);

    /** For an attempt as a whole, which may be more than one request. */
    static final Duration DEADLINE = ChannelTransport.TIMEOUT.plusSeconds(5);

    /** The future always completes normally, so that one odd message holds up no other. */
    CompletableFuture<SendResult> send(Outgoing outgoing) {
        AlertChannel channel = outgoing.channel();
        Workspace workspace = outgoing.workspace();
        if (channel.damage() != null) {
            return CompletableFuture.completedFuture(notSentTo(channel));
        }
        return CompletableFuture.completedFuture(channel.spec().settings())
                .thenCompose(settings -> settings.type()
                        .send(
                                settings,
                                Words.in(
                                        workspace.preferences().language(),
                                        () -> new MessageComposer(
                                                        links,
                                                        workspace.preferences().zone())
                                                .compose(outgoing)),
                                transport(workspace)))
                .completeOnTimeout(
                        new SendResult(
                                        channel.spec().type().deliveryMode() == ChannelType.DeliveryMode.WEBHOOK
                                                ? SendResult.Disposition.FAILED
                                                : SendResult.Disposition.AGAIN,
                                        null,
                                        Phrase.of("The receiver did not answer in time."),
                                        null)
                                .asUnconfirmed(),
                        DEADLINE.toMillis(),
                        TimeUnit.MILLISECONDS)
                .exceptionally(bug -> {
                    LOG.error(
                            "Sending to channel {} failed inside Vitrina",
                            channel.spec().name(),
                            bug);
                    return new SendResult(
                            SendResult.Disposition.FAILED,
                            null,
                            Phrase.of("Something went wrong inside Vitrina. The server's log says what."),
                            null);
                });
    }

    /** The message waits until the damaged channel is mended. */
    static SendResult notSentTo(AlertChannel damaged) {
        return new SendResult(SendResult.Disposition.AGAIN, null, damaged.damage(), null);
    }

    ChannelTransport transport(Workspace workspace) {
        return new ChannelTransport(
                egress,
                workspace.policy(),
                WebUrl.ofNormal(links.origin() + "/").bareHost(),
                time);
    }
}
