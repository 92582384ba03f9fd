package com.vitrinaengine.accounts;

import com.vitrinaengine.core.Time;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Vault;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stores the outcome of each recently submitted form, so that any server can recognise a repeated submission. */
public record Submissions(Database database, Vault vault, Time time) {
    private static final Duration KEPT = Duration.ofHours(1);

    /** A stored page may show a secret, so it is kept only long enough for the secret to be copied. */
    private static final Duration PAGE_KEPT = Duration.ofMinutes(15);

    /** Returns false if this form has been submitted before. */
    public boolean begin(String digest) {
        String insert = "INSERT INTO submissions (digest, at) VALUES (?, ?) ON CONFLICT DO NOTHING";
        return database.writeAside(handle -> handle.execute(insert, digest, time.now())) > 0;
    }

    /**
     * @param location where the browser was sent
     * @param page the page to show there, if it cannot be rendered again
     */
    public void end(String digest, String location, byte @Nullable [] page) {
        database.writeAside(
                handle -> handle.createUpdate("UPDATE submissions SET location = ?, sealed_page = ? WHERE digest = ?")
                        .bind(0, location)
                        .bindByType(1, page == null ? null : vault.seal(page), byte[].class)
                        .bind(2, digest)
                        .execute());
    }

    /** Forgets a submission that had no effect, so that the form may be sent again. */
    public void forget(String digest) {
        database.writeAside(handle -> handle.execute("DELETE FROM submissions WHERE digest = ?", digest));
    }

    /** Where the submission redirected to. Empty while it is being handled, and once it has expired. */
    public Optional<String> location(String digest) {
        return database.read(handle -> handle.select(
                        "SELECT location FROM submissions WHERE digest = ? AND location IS NOT NULL", digest)
                .mapTo(String.class)
                .findOne());
    }

    public Optional<byte[]> page(String digest) {
        return database.read(handle -> handle.select(
                                "SELECT sealed_page FROM submissions WHERE digest = ? AND sealed_page IS NOT NULL AND at > ?",
                                digest,
                                time.now().minus(PAGE_KEPT))
                        .mapTo(byte[].class)
                        .findOne())
                .map(vault::unseal);
    }

    public void expire() {
        Instant now = time.now();
        database.writeAside(handle ->
                handle.execute("DELETE FROM submissions WHERE at < ? OR at > ?", now.minus(KEPT), now.plus(KEPT))
                        + handle.execute(
                                "UPDATE submissions SET sealed_page = NULL WHERE at < ? AND sealed_page IS NOT NULL",
                                now.minus(PAGE_KEPT)));
    }
}
