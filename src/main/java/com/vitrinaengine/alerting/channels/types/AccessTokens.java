package com.vitrinaengine.alerting.channels.types;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.vitrinaengine.alerting.channels.ChannelTransport;
import com.vitrinaengine.alerting.channels.SendResult;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.store.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Access tokens for XOAUTH2, by OAuth's client credentials grant (RFC 6749, section 4.4). They are kept only in memory. */
final class AccessTokens {
    private static final int MAX_ANSWER_BYTES = 32 * 1024;
    private static final Duration RENEW_EARLY = Duration.ofMinutes(2);
    private static final Advice ADVICE = Advice.NONE
            .on(
                    "The client id or the client secret is wrong, or the secret has expired.",
                    "invalid_client",
                    "unauthorized_client")
            .on("The scope is wrong.", "invalid_scope");

    private final Cache<Client, Token> cache =
            Caffeine.newBuilder().executor(Runnable::run).maximumSize(1000).build();

    record Client(WebUrl tokenUrl, String id, String secret, String scope) {
        @Override
        public String toString() {
            return id;
        }
    }

    /** @param value null if there is none, and then the result says why */
    record Token(@Nullable String value, Instant renewAt, SendResult result) {}

    CompletableFuture<Token> get(Client client, ChannelTransport transport) {
        Instant now = transport.time().now();
        Token cached = cache.getIfPresent(client);
        if (cached != null && now.isBefore(cached.renewAt())) {
            return CompletableFuture.completedFuture(cached);
        }
        Post request = Post.form(client.tokenUrl())
                .put("grant_type", "client_credentials")
                .put("client_id", client.id())
                .put("client_secret", client.secret())
                .put("scope", client.scope());
        return request.exchange(transport, status -> MAX_ANSWER_BYTES, (exchange, body) -> {
            Token token = read(ServiceResponse.of(exchange, body, ADVICE, now).result(), body, now);
            cache.put(client, token);
            return token;
        });
    }

    void forget(Client client) {
        cache.invalidate(client);
    }

    private static Token read(SendResult result, String body, Instant now) {
        if (result.error() != null) {
            Phrase error = Phrase.of("No access token could be obtained. {0}", result.error());
            return none(new SendResult(result.disposition(), null, error, result.pause()));
        }
        try {
            JsonNode answer = Json.MAPPER.readTree(body);
            if (answer.path("access_token").isString()) {
                return new Token(
                        answer.path("access_token").asString(),
                        now.plusSeconds(answer.path("expires_in").asInt(0)).minus(RENEW_EARLY),
                        result);
            }
        } catch (JacksonException notJson) {
            // A log-in page, most likely.
        }
        return none(SendResult.failed(Phrase.of("The token URL answered without an access token.")));
    }

    private static Token none(SendResult why) {
        return new Token(null, Instant.MIN, why);
    }
}
