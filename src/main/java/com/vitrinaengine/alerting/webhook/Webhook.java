package com.vitrinaengine.alerting.webhook;

import com.google.common.io.BaseEncoding;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.egress.Request;
import com.vitrinaengine.store.Randoms;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where events are posted. Both parts are secrets: a webhook's URL is often its only credential. */
public record Webhook(WebUrl url, @Nullable String secret) {
    public static final String TYPE = "webhook";
    public static final Duration TIMEOUT = Duration.ofSeconds(10);

    private static final String PREFIX = "whsec_";

    public static String newSecret() {
        return PREFIX + BaseEncoding.base64().encode(Randoms.bytes(32));
    }

    public static String parseSecret(String text) {
        String secret = text.strip();
        if (!secret.matches(PREFIX + "[A-Za-z0-9+/]{22,200}={0,2}")
                || !BaseEncoding.base64().canDecode(secret.substring(PREFIX.length()))) {
            throw new InvalidInput(
                    "A secret is whsec_ and then at least 16 bytes in base64. Make one with: echo whsec_$(openssl rand -base64 32)");
        }
        return secret;
    }

    public Request request(String eventId, String body, AddressPolicy policy, Instant now) {
        Map<String, String> headers = new LinkedHashMap<>();
        headers.put("Content-Type", "application/json");
        headers.put("webhook-id", eventId);
        headers.put("webhook-timestamp", String.valueOf(now.getEpochSecond()));
        if (secret != null) {
            try {
                byte[] key = BaseEncoding.base64().decode(secret.substring(PREFIX.length()));
                headers.put(
                        "webhook-signature",
                        new com.standardwebhooks.Webhook(key).sign(eventId, now.getEpochSecond(), body));
            } catch (EmptyWebhookSecretException | WebhookSigningException e) {
                throw new IllegalStateException("The secret was checked when it was stored", e);
            }
        }
        return Request.post(url, TIMEOUT, policy, headers, body);
    }

    @Override
    public String toString() {
        return url.origin();
    }
}
