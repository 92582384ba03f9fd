package com.vitrinaengine.alerting.channels;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.net.exchange.Exchange;
import com.vitrinaengine.net.exchange.Request;
import com.vitrinaengine.net.http.BodyReader;
import com.vitrinaengine.net.http.WholeBody;
import com.vitrinaengine.net.smtp.Mail;
import com.vitrinaengine.net.smtp.MailServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;

/** How a workspace's channels reach their services. */
public record ChannelTransport(Egress egress, AddressPolicy policy, String publicHost, Time time) {
    public static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final int MAX_ERROR_BYTES = 4096;

    /** Reads the status and the headers of the answer, and none of its body. */
    public CompletableFuture<Exchange> sendIgnoringBody(Post post) {
        return egress.send(request(post), BodyReader.NONE);
    }

    /** A refusal's body is searched for the codes and numbers that say how to go on, and then forgotten. */
    public CompletableFuture<ServiceResponse> send(Post post, Advice advice) {
        return exchange(
                post,
                status -> status >= 400 ? MAX_ERROR_BYTES : 0,
                (exchange, body) -> ServiceResponse.of(exchange, body, advice, time.now()));
    }

    /** @param limit how many bytes of the body to read, given the status */
    public <T> CompletableFuture<T> exchange(
            Post post, IntUnaryOperator limit, BiFunction<Exchange, String, T> reading) {
        WholeBody body = new WholeBody(limit);
        return egress.send(request(post), body)
                .thenApply(exchange -> reading.apply(exchange, new String(body.bytes(), UTF_8)));
    }

    /** Gives each recipient's result. */
    public CompletableFuture<Map<String, SendResult>> mail(MailServer server, Mail mail, List<String> recipients) {
        return egress.mail(server, new Mail.Envelope(mail, recipients, publicHost), policy)
                .thenApply(outcomes -> Maps.transformValues(outcomes, ChannelTransport::result));
    }

    private static SendResult result(Mail.Outcome outcome) {
        SendResult.Disposition disposition = switch (outcome.kind()) {
            case ACCEPTED -> SendResult.Disposition.DELIVERED;
            case DEFERRED, UNCONFIRMED -> SendResult.Disposition.RETRY;
            case REFUSED -> SendResult.Disposition.FAILED;
        };
        return new SendResult(
                disposition,
                outcome.code(),
                outcome.problem(),
                null,
                outcome.kind() == Mail.Outcome.Kind.UNCONFIRMED,
                Map.of());
    }

    private Request request(Post post) {
        return Request.get(post.url(), TIMEOUT, policy).carrying(post.method(), post.headers(), post.body());
    }
}
