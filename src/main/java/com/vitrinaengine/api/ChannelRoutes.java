package com.vitrinaengine.api;

import static java.util.Objects.requireNonNullElse;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.alerting.Channels;
import com.vitrinaengine.alerting.catalog.AlertChannel;
import com.vitrinaengine.alerting.catalog.ChannelSpec;
import com.vitrinaengine.alerting.channels.ChannelSettings;
import com.vitrinaengine.alerting.delivery.TestAlerts;
import com.vitrinaengine.alerting.queue.Deliveries;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Choices;
import com.vitrinaengine.core.input.Node;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** /channels, /deliveries and /events. A channel's secrets go in and never come out. */
public record ChannelRoutes(Channels channels, Deliveries deliveries, TestAlerts testAlerts) {
    /** Members of an answer that no request can set. They are ignored, so that what GET returns can be sent back. */
    private static final Set<String> READ_ONLY = Set.of("id", "host", "has_secret", "failing_since", "source");

    public void register(ApiRouter router) {
        router.get(
                "/channels",
                Role.VIEWER,
                call -> call.pageOf(channels.all(call.workspace()), AlertChannel::serial, ChannelRoutes::document));
        router.post(
                "/channels", Role.EDITOR, call -> call.created(document(channels.create(call.actor(), call.body()))));
        router.get("/channels/{id}", Role.VIEWER, call -> call.ok(document(channels.get(call.workspace(), call.id()))));
        router.patch("/channels/{id}", Role.EDITOR, call -> {
            List<String> own = ChannelSpec.keys(
                    channels.get(call.workspace(), call.id()).spec().type());
            Node changes = call.body().without(key -> READ_ONLY.contains(key) && !own.contains(key));
            call.ok(document(channels.edit(call.actor(), call.id(), changes)));
        });
        router.delete("/channels/{id}", Role.EDITOR, call -> channels.delete(call.actor(), call.id()));
        router.get(
                "/deliveries",
                Role.VIEWER,
                call -> call.page(
                        deliveries.list(
                                call.workspace(),
                                call.query("state", word -> Choices.oneOf(Deliveries.Only.class, word))
                                        .orElse(null),
                                call.query("cursor")),
                        ChannelRoutes::document));
        router.get(
                "/events",
                Role.VIEWER,
                call -> call.page(
                        deliveries.events(
                                call.workspace(),
                                call.query("cursor", id -> Text.clean(id, 100))
                                        .or(() -> call.query("after", id -> Text.clean(id, 100)))
                                        .orElse(null)),
                        event -> event));
        router.post(
                "/channels/{id}/test",
                Role.EDITOR,
                call -> call.ok(document(testAlerts.send(call.actor(), call.id()))));
        router.get(
                "/deliveries/{id}/attempts",
                Role.VIEWER,
                call -> call.page(
                        deliveries.attempts(deliveries.get(call.workspace(), call.id()), call.query("cursor")),
                        attempt -> attempt));
        router.post("/deliveries/{id}/dismiss", Role.EDITOR, call -> {
            deliveries.dismiss(call.actor(), call.id());
            call.ok(document(deliveries.get(call.workspace(), call.id())));
        });
        router.post(
                "/deliveries/{id}/resend",
                Role.EDITOR,
                call -> call.ok(document(deliveries.sendAgain(call.actor(), call.id()))));
    }

    private static Documents.Channel document(AlertChannel channel) {
        ChannelSettings settings = channel.spec().settings();
        Map<String, @Nullable Object> keys = channel.spec().document();
        // An e-mail channel has a real setting called host.
        String host = requireNonNullElse(
                (String) keys.remove("host"), settings.destination().authority());
        return new Documents.Channel(
                channel.id(),
                keys,
                host,
                settings.given().containsKey("secret"),
                channel.failingSince(),
                Documents.Source.of(channel.fromConfig()));
    }

    private static Documents.Delivery document(Deliveries.Delivery it) {
        return new Documents.Delivery(
                it.id(),
                new Documents.DeliveredEvent(it.eventId(), it.type(), it.at()),
                new Documents.Named(it.channelId(), it.channelName()),
                it.recipient(),
                it.progress(),
                it.attempts(),
                it.triedAt(),
                it.status(),
                it.error());
    }
}
