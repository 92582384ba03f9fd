package com.vitrinaengine.alerting;

import com.vitrinaengine.accounts.Workspace;
import com.vitrinaengine.alerting.channel.Message;
import com.vitrinaengine.alerting.channel.Outlet;
import com.vitrinaengine.alerting.channel.Receipt;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.egress.Egress;
import com.vitrinaengine.text.Words;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts events into words and hands them to a channel's service. */
public record Sender(Channels channels, Egress egress, Links links, Time time) {
    private static final Logger LOG = LoggerFactory.getLogger(Sender.class);

    /** The future always completes normally, so that one odd message holds up no other. */
    CompletableFuture<Receipt> send(AlertChannel channel, Workspace workspace, String id, List<Message.Notice> events) {
        return CompletableFuture.completedFuture(channel.spec().settings())
                .thenCompose(settings -> settings.service()
                        .send(
                                settings,
                                Words.in(
                                        workspace.preferences().language(),
                                        () -> new Composer(
                                                        links,
                                                        workspace.preferences().zone())
                                                .compose(id, events)),
                                outlet(workspace)))
                .exceptionally(bug -> {
                    LOG.error(
                            "Sending to channel {} failed inside Vitrina",
                            channel.spec().name(),
                            bug);
                    return new Receipt(
                            Receipt.Fate.FAILED,
                            null,
                            "Something went wrong inside Vitrina. The server's log says what.",
                            null);
                });
    }

    Outlet outlet(Workspace workspace) {
        return new Outlet(egress, workspace.policy(), time);
    }
}
