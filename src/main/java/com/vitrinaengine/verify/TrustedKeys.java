package com.vitrinaengine.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.net.InstanceClient;
import java.net.URI;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The keys that one instance publishes now. They are fetched when a request needs them, and never used when stale. */
public final class TrustedKeys {
    private static final Logger LOG = LoggerFactory.getLogger(TrustedKeys.class);
    private static final int MAX_KIB = 256;
    private static final Duration TIMEOUT = Duration.ofSeconds(4);

    /** How long fetched keys are used, and so how long a revoked key may still be accepted. */
    private static final long FRESH_MILLIS = 5000;

    /** The least time between two fetches, however many unknown key ids are sent. */
    private static final long MIN_FETCH_GAP_MILLIS = 1000;

    private final URI directory;
    private final InstanceClient client;
    private final Time time;
    private @Nullable KeySet keys;
    private long fetchedAt;

    public TrustedKeys(WebUrl instance, List<X509Certificate> extraRoots, Time time) {
        if (!instance.isFitForSecrets()) {
            throw new InvalidInput(
                    "It must be https, unless it is on this machine: anyone on the way could swap the keys.");
        }
        this.time = time;
        directory = URI.create(instance.origin() + Identity.DIRECTORY_PATH);
        client = new InstanceClient(extraRoots, TIMEOUT, TIMEOUT);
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
            throw Verification.unverified("The trusted instance's keys could not be fetched. The gate's log says why.");
        }
        return keys;
    }

    private @Nullable KeySet fetch() {
        try {
            InstanceClient.Response response = client.get(directory, MAX_KIB);
            if (response.status() == 200) {
                return new KeySet(new String(response.body(), UTF_8), directory.toString());
            }
            LOG.error("Nobody is admitted, since {} answered {}.", directory, response.status());
        } catch (InstanceClient.NoResponse | InvalidInput e) {
            LOG.error("Nobody is admitted, since {} could not be read: {}", directory, e.getMessage());
        }
        return null;
    }
}
