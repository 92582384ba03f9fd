package com.vitrinaengine.net;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Preconditions;
import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import com.vitrinaengine.net.connect.Route;
import com.vitrinaengine.net.tls.JdkTrust;
import com.vitrinaengine.store.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;

/**
 * Blocking calls to a Vitrina server, from a probe, the gate or a command. They do not go through {@link Egress}, which
 * signs every request and never sends a token.
 */
public final class InstanceClient {
    private final HttpClient client;
    private final Duration timeout;

    /** A whole response, whatever its status. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Response(int status, String contentType, byte[] body) {

        /** The message of an error that Vitrina itself sent. Empty for other responses, such as a proxy's error page. */
        public Optional<String> problem() {
            return contentType.startsWith("application/problem+json")
                    ? Optional.of(Json.MAPPER.readTree(body).path("detail").asString(""))
                    : Optional.empty();
        }
    }

    /** The call gave no whole response. It may or may not have had its effect. */
    public static final class NoResponse extends IOException {
        private NoResponse(Throwable cause) {
            super(Throwables.getRootCause(cause).toString(), cause);
        }

        public boolean timedOut() {
            return getCause() instanceof TimeoutException;
        }

        public boolean tlsFailed() {
            return getCause() instanceof SSLException;
        }
    }

    /** @param timeout of a whole call */
    public InstanceClient(List<X509Certificate> extraRoots, Duration connectTimeout, Duration timeout) {
        this.timeout = timeout;
        client = new Route()
                .httpClient()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(connectTimeout)
                .executor(Runnable::run)
                .sslContext(JdkTrust.context(extraRoots))
                .build();
    }

    /** Asks any cache on the way for a fresh copy. */
    public Response get(URI url, int maxKib) throws NoResponse {
        return send(HttpRequest.newBuilder(url).header("Cache-Control", "no-cache"), maxKib);
    }

    /** Posts {@code message} as JSON, with a bearer token. */
    public Response post(URI url, String token, Map<String, String> headers, Object message) throws NoResponse {
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(Json.MAPPER.writeValueAsBytes(message)));
        headers.forEach(request::header);
        return send(request, Integer.MAX_VALUE);
    }

    private Response send(HttpRequest.Builder request, int maxKib) throws NoResponse {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        CompletableFuture<HttpResponse<Void>> call = client.sendAsync(
                request.build(),
                HttpResponse.BodyHandlers.ofByteArrayConsumer(part -> part.ifPresent(bytes -> {
                    Preconditions.checkState(
                            body.size() + bytes.length <= maxKib * 1024L, "the answer is larger than %s KiB", maxKib);
                    body.writeBytes(bytes);
                })));
        try {
            HttpResponse<Void> head = requireNonNull(Uninterruptibles.getUninterruptibly(call, timeout));
            String type = head.headers().firstValue("Content-Type").orElse("");
            return new Response(head.statusCode(), type, body.toByteArray());
        } catch (TimeoutException e) {
            call.cancel(true);
            throw new NoResponse(e);
        } catch (ExecutionException e) {
            throw new NoResponse(requireNonNull(e.getCause()));
        }
    }
}
