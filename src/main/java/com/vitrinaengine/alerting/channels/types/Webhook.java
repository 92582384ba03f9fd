package com.vitrinaengine.alerting.channels.types;

import static java.util.Objects.requireNonNull;

import com.google.common.io.BaseEncoding;
import com.vitrinaengine.alerting.channels.ChannelSettings;
import com.vitrinaengine.alerting.channels.ChannelTransport;
import com.vitrinaengine.alerting.channels.ChannelType;
import com.vitrinaengine.alerting.channels.Message;
import com.vitrinaengine.alerting.channels.SendResult;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.core.input.Setting;
import com.vitrinaengine.net.exchange.Exchange;
import com.vitrinaengine.net.exchange.ResponseHead;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Randoms;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.node.ObjectNode;

/** The event's own JSON. It is tried again only while no byte of it has left, which makes a change of state one POST. */
public final class Webhook extends ChannelType {
    private static final String PREFIX = "whsec_";

    Webhook() {
        super(
                "webhook",
                "Webhook",
                DeliveryMode.WEBHOOK,
                CommonSettings.secretUrl("Each event is one signed POST of JSON."),
                Setting.text("secret", "Secret", Webhook::parseSecret)
                        .as(Setting.Secrecy.SECRET)
                        .hinted(
                                "This secret signs each message, as Standard Webhooks describes. Copy it now: it is not shown again.")
                        .prominent(),
                Setting.text(
                                "authorization",
                                "Authorization header",
                                Setting.matching("[ -~]{1,2000}", "It must be one line of printable ASCII."))
                        .as(Setting.Secrecy.CREDENTIAL)
                        .hinted("If the receiver wants one, like Bearer and a token."));
    }

    public static String newSecret() {
        return PREFIX + BaseEncoding.base64().encode(Randoms.bytes(32));
    }

    @Override
    public CompletableFuture<SendResult> send(ChannelSettings settings, Message message, ChannelTransport transport) {
        Message.Notice event = message.first();
        ObjectNode members = (ObjectNode) Json.MAPPER.readTree(event.body());
        members.putPOJO("missed", message.missed());
        String body = Json.write(members);
        long now = transport.time().now().getEpochSecond();
        String secret = settings.find("secret");
        return Post.json(settings.url(), body)
                .header("Authorization", settings.find("authorization"))
                .header("webhook-id", event.id())
                .header("webhook-timestamp", String.valueOf(now))
                .header("webhook-signature", secret == null ? null : sign(secret, event.id(), body, now))
                .sendIgnoringBody(transport)
                .thenApply(Webhook::result);
    }

    private static SendResult result(Exchange exchange) {
        ResponseHead head = exchange.head();
        if (head != null) {
            return SendResult.answered(head.status());
        }
        Fault fault = requireNonNull(exchange.fault());
        return SendResult.unanswered(fault, !exchange.sent() && fault.reason().outcome() != Outcome.BLOCKED);
    }

    private static String sign(String secret, String id, String body, long now) {
        try {
            return new com.standardwebhooks.Webhook(BaseEncoding.base64().decode(secret.substring(PREFIX.length())))
                    .sign(id, now, body);
        } catch (com.standardwebhooks.exceptions.EmptyWebhookSecretException
                | com.standardwebhooks.exceptions.WebhookSigningException e) {
            throw new IllegalStateException("The secret was checked when it was stored", e);
        }
    }

    private static String parseSecret(String text) {
        String secret = text.strip();
        if (!secret.matches(PREFIX + "[A-Za-z0-9+/]{22,200}={0,2}")
                || !BaseEncoding.base64().canDecode(secret.substring(PREFIX.length()))) {
            throw new InvalidInput(
                    "A secret is whsec_ and then at least 16 bytes in base64. Make one with: echo whsec_$(openssl rand -base64 32)");
        }
        return secret;
    }
}
