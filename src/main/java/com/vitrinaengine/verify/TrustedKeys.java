package com.vitrinaengine.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Preconditions;
import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.net.Egress;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The keys that one instance publishes now. They are fetched when a request needs them, and never used when stale. */
public final class TrustedKeys {
    private static final Logger LOG = LoggerFactory.getLogger(TrustedKeys.class);
    private static final int MAX_BYTES = 256 * 1024;
    private static final Duration TIMEOUT = Duration.ofSeconds(4);

    /** How long fetched keys are used, and so how long a revoked key may still be accepted. */
    private static final long FRESH_MILLIS = 5000;

    /** The least time between two fetches, however many unknown key ids are sent. */
    private static final long MIN_FETCH_GAP_MILLIS = 1000;

    private final URI directory;
    private final HttpClient client;
    private final Time time;
    private @Nullable KeySet keys;
    private long fetchedAt;

    /** The gate has no key to sign requests with, so it fetches with the JDK's client and not through Egress. */
    public TrustedKeys(WebUrl instance, List<X509Certificate> extraRoots, Time time) {
        if (!instance.isFitForSecrets()) {
            throw new InvalidInput(
                    "It must be https, unless it is on this machine: anyone on the way could swap the keys.");
        }
        this.time = time;
        directory = URI.create(instance.origin() + Identity.DIRECTORY_PATH);
        client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .sslContext(Egress.trusting(extraRoots))
                .connectTimeout(TIMEOUT)
                .build();
        fetchedAt = time.steadyMillis() - FRESH_MILLIS;
    }

    /**
     * @param keyId the request's key id. An unknown one makes the keys be fetched sooner, because the replacement of a
     *     revoked key signs at once.
     */
    synchronized KeySet current(String keyId) throws Verification.Stop {
        long age = time.steadyMillis() - fetchedAt;
        if (age >= (keys != null && keys.find(keyId).isPresent() ? FRESH_MILLIS : MIN_FETCH_GAP_MILLIS)) {
            keys = fetch();
            fetchedAt = time.steadyMillis();
        }
        if (keys == null) {
            throw Verification.unverified("The trusted instance's keys could not be had. The gate's log says why.");
        }
        return keys;
    }

    private @Nullable KeySet fetch() {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        CompletableFuture<HttpResponse<Void>> sent = client.sendAsync(
                HttpRequest.newBuilder(directory)
                        .header("Cache-Control", "no-cache")
                        .build(),
                HttpResponse.BodyHandlers.ofByteArrayConsumer(part -> part.ifPresent(bytes -> {
                    Preconditions.checkState(
                            body.size() + bytes.length <= MAX_BYTES, "the answer is larger than 256 KiB");
                    body.writeBytes(bytes);
                })));
        try {
            int status = requireNonNull(Uninterruptibles.getUninterruptibly(sent, TIMEOUT))
                    .statusCode();
            if (status == 200) {
                return new KeySet(body.toString(UTF_8), directory.toString());
            }
            LOG.error("Nobody is admitted, since {} answered {}.", directory, status);
        } catch (ExecutionException | TimeoutException | InvalidInput e) {
            sent.cancel(true);
            LOG.error(
                    "Nobody is admitted, since {} could not be read: {}",
                    directory,
                    Throwables.getRootCause(e).toString());
        }
        return null;
    }
}
