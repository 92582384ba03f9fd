package com.vitrinaengine.alerting.channels.pagerduty;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import com.vitrinaengine.alerting.channels.Advice;
import com.vitrinaengine.alerting.channels.ChannelSettings;
import com.vitrinaengine.alerting.channels.ChannelTransport;
import com.vitrinaengine.alerting.channels.ChannelType;
import com.vitrinaengine.alerting.channels.CommonSettings;
import com.vitrinaengine.alerting.channels.Message;
import com.vitrinaengine.alerting.channels.Post;
import com.vitrinaengine.alerting.channels.SendResult;
import com.vitrinaengine.alerting.channels.ServiceResponse;
import com.vitrinaengine.alerting.event.EventDetails;
import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.net.HostTarget;
import com.vitrinaengine.core.state.EventType;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Trouble triggers an alert and its end resolves it. The two share a dedup_key, which also makes a repeat harmless. */
public final class PagerDuty extends ChannelType {

    private static final Advice ADVICE = Advice.NONE.on(
            "The integration key is wrong. Copy it from an Events API v2 integration.",
            "Invalid routing key",
            "routing_key");

    public PagerDuty() {
        super(
                "pagerduty",
                "PagerDuty",
                DeliveryMode.PAGER,
                ADVICE,
                CommonSettings.token("routing_key", "Integration key")
                        .required()
                        .hinted("Of an Events API v2 integration."),
                CommonSettings.SERVER.or("https://events.pagerduty.com/"));
    }

    /** PagerDuty throttles an integration key at about 120 events a minute. */
    @Override
    public Limits limits() {
        return new Limits(4, Integer.MAX_VALUE, 120);
    }

    @Override
    public CompletableFuture<SendResult> send(ChannelSettings settings, Message message, ChannelTransport transport) {
        EventType type = message.first().type();
        CompletableFuture<SendResult> sent = transport
                .send(post(settings, message, type.resolvesPage()), ADVICE)
                .thenApply(ServiceResponse::result);
        // A test leaves no alert open.
        return type != EventType.CHANNEL_TEST
                ? sent
                : sent.thenCompose(result -> result.disposition() == SendResult.Disposition.DELIVERED
                        ? transport.send(post(settings, message, true), ADVICE).thenApply(ServiceResponse::result)
                        : CompletableFuture.completedFuture(result));
    }

    private static Post post(ChannelSettings settings, Message message, boolean resolve) {
        EventDetails event = message.first().details();
        EventDetails.MonitorRef monitor = event.monitor();
        EventType.Topic topic = message.first().topic();
        String subject = monitor != null ? monitor.id() : event instanceof EventDetails.OfProbe ? event.name() : "";
        String severity = switch (message.tone()) {
            case BAD -> "critical";
            case WARNING -> "warning";
            case NEUTRAL, GOOD -> "info";
        };
        String source = monitor != null
                        && monitor.url() != null
                        && CheckKinds.restore(monitor.url()) instanceof HostTarget target
                ? target.host()
                : "Vitrina Engine";
        String details = message.text(8000, text -> text);
        return Post.json(
                settings.endpoint("/v2/enqueue"),
                "routing_key",
                settings.get("routing_key"),
                "event_action",
                resolve ? "resolve" : "trigger",
                "dedup_key",
                subject.isEmpty() || topic == null
                        ? requireNonNullElse(
                                message.first().thread(), message.first().id())
                        : "vitrina/" + subject + "/" + Text.code(topic),
                "payload",
                resolve
                        ? null
                        : Map.of(
                                "summary",
                                        Text.clean(
                                                message.title() + ". "
                                                        + details.lines()
                                                                .findFirst()
                                                                .orElse(""),
                                                256),
                                "source", source,
                                "severity", severity,
                                "timestamp",
                                        message.first()
                                                .at()
                                                .truncatedTo(ChronoUnit.SECONDS)
                                                .toString(),
                                "class", message.first().type().code(),
                                "custom_details", Map.of("details", details)),
                "links",
                resolve
                        ? null
                        : Lists.transform(message.links(), link -> Map.of("href", link.url(), "text", link.label())));
    }
}
