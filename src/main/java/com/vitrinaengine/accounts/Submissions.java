package com.vitrinaengine.accounts;

import static java.nio.charset.StandardCharsets.UTF_8;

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

    private static final String LATEST_CHANGE = "(SELECT COALESCE(MAX(serial), 0) FROM audit WHERE workspace = ?)";

    /**
     * One sending of a form.
     *
     * @param digest of the form's address and content
     * @param session a digest of the session
     * @param rendering a digest of the id that the form was given when its page was rendered
     */
    public record Submission(String digest, String session, String rendering, long workspace) {}

    /**
     * Returns false if the submission is a repeat: the same one is being handled, or it was the session's latest and nothing in
     * the workspace has been changed since.
     */
    public boolean beginUnlessRepeat(Submission submission) {
        String insert =
                "INSERT INTO submissions (digest, at, session, rendering) VALUES (?, ?, ?, ?) ON CONFLICT (digest)"
                        + " DO UPDATE SET at = excluded.at, location = NULL, sealed_page = NULL"
                        + " WHERE submissions.location IS NOT NULL AND COALESCE(submissions.audit_serial, -1) <> "
                        + LATEST_CHANGE;
        return database.writeAside(handle -> handle.execute(
                        insert,
                        submission.digest(),
                        time.now(),
                        submission.session(),
                        submission.rendering(),
                        submission.workspace()))
                > 0;
    }

    /**
     * Makes a submission the latest of its session and of its rendering. Call it before {@link #end}.
     *
     * @param values what {@link #latestValues} is to return
     */
    public void markLatest(Submission submission, String values) {
        database.writeAside(handle -> handle.execute(
                        "UPDATE submissions SET audit_serial = NULL, sealed_values = CASE WHEN rendering <> ? THEN sealed_values END"
                                + " WHERE session = ? AND location IS NOT NULL AND (audit_serial IS NOT NULL OR rendering = ?)",
                        submission.rendering(),
                        submission.session(),
                        submission.rendering())
                + handle.execute(
                        "UPDATE submissions SET audit_serial = " + LATEST_CHANGE
                                + ", sealed_values = ? WHERE digest = ?",
                        submission.workspace(),
                        vault.seal(values.getBytes(UTF_8)),
                        submission.digest()));
    }

    /** The values that were last saved from the same rendering of the form. */
    public Optional<String> latestValues(Submission submission) {
        return database.read(handle -> handle.select(
                                "SELECT sealed_values FROM submissions WHERE rendering = ? AND sealed_values IS NOT NULL",
                                submission.rendering())
                        .mapTo(byte[].class)
                        .findFirst())
                .map(stored -> new String(vault.unseal(stored), UTF_8));
    }

    /** Returns false if the digest is stored already. */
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
