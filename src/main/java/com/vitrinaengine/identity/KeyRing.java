package com.vitrinaengine.identity;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Vault;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The instance's signing keys. A key is first published, signs once verifiers can know it, and is then retired. */
public final class KeyRing {
    /** How long verifiers may cache the directory, and so how long a new key waits before it signs. */
    static final Duration CACHE_LIFETIME = Duration.ofHours(1);

    /** An old key stays published this long, so that requests in last week's logs can still be verified. */
    public static final Duration RETIREMENT = Duration.ofDays(7);

    /** A running server takes a moment to see a key that the command line added. */
    private static final Duration MARGIN = Duration.ofSeconds(5);

    private final Database database;
    private final Vault vault;
    private final Time time;
    private volatile List<StoredKey> entries = List.of();
    private long revision = -1;
    private final boolean isNew;

    public enum Stage {
        WAITING,
        SIGNING,
        RETIRING,
        RETIRED,
        REVOKED
    }

    /** @param key null once revoked: the private part is erased */
    public record StoredKey(
            String id,
            @Nullable SigningKey key,
            Instant createdAt,
            Instant signsFrom,
            @Nullable Instant signsUntil,
            @Nullable Instant revokedAt) {
        private boolean maySign(Instant now) {
            return key != null && (signsUntil == null || now.isBefore(signsUntil));
        }

        private boolean isPublished(Instant now) {
            return maySign(now.minus(RETIREMENT));
        }
    }

    /** Makes a key if there is none to go on signing with: at first use, or after a restore that kept a revocation. */
    public KeyRing(Database database, Vault vault, Time time) {
        this.database = database;
        this.vault = vault;
        this.time = time;
        refresh();
        isNew = entries.isEmpty();
        if (lacksKey()) {
            change(handle -> {
                if (lacksKey()) {
                    insert(handle, SigningKey.generate(), time.now());
                }
            });
        }
    }

    /** Loads the keys again if another process has changed them. */
    public synchronized void refresh() {
        database.read(this::load);
    }

    /** Whether there was no key before this ring was opened. */
    public boolean isNew() {
        return isNew;
    }

    public List<StoredKey> entries() {
        return entries;
    }

    public Stage stage(StoredKey entry) {
        Instant now = time.now();
        if (entry.key() == null) {
            return Stage.REVOKED;
        }
        if (entry.maySign(now)) {
            return entry.id().equals(signing().id()) ? Stage.SIGNING : Stage.WAITING;
        }
        return entry.isPublished(now) ? Stage.RETIRING : Stage.RETIRED;
    }

    public SigningKey signing() {
        Instant now = time.now();
        for (StoredKey entry : entries) {
            if (entry.maySign(now)) {
                return requireNonNull(entry.key());
            }
        }
        throw new IllegalStateException("The last key of the ring always signs");
    }

    List<SigningKey> published() {
        Instant now = time.now();
        return entries.stream()
                .filter(entry -> entry.isPublished(now))
                .map(entry -> requireNonNull(entry.key()))
                .toList();
    }

    public StoredKey rotate() {
        return adopt(SigningKey.generate(), false);
    }

    /** Publishes a key now. It takes over once caches have expired, or {@code atOnce} if verifiers know it already. */
    public StoredKey adopt(SigningKey key, boolean atOnce) {
        change(handle -> {
            if (entries.stream().anyMatch(entry -> entry.id().equals(key.id()))) {
                throw InvalidInput.of("The key {0} is already one of this instance's keys, or was revoked.", key.id());
            }
            Instant from = atOnce ? time.now() : time.now().plus(CACHE_LIFETIME).plus(MARGIN);
            handle.execute(
                    "UPDATE signing_keys SET signs_until = ? WHERE signs_until IS NULL OR signs_until > ?", from, from);
            insert(handle, key, from);
        });
        return find(key.id());
    }

    /** Withdraws a key at once. If it was signing, the next key takes over, or a new key is made. */
    public void revoke(String id) {
        change(handle -> {
            StoredKey revoked = find(id);
            Instant now = time.now();
            List<StoredKey> usable =
                    entries.stream().filter(entry -> entry.maySign(now)).toList();
            int position = usable.indexOf(revoked);
            handle.execute(
                    "UPDATE signing_keys SET sealed_seed = NULL, revoked_at = COALESCE(revoked_at, ?) WHERE id = ?",
                    now,
                    id);
            if (position > 0) {
                String previous = usable.get(position - 1).id();
                handle.execute("UPDATE signing_keys SET signs_until = ? WHERE id = ?", revoked.signsUntil(), previous);
            } else if (position == 0 && usable.size() > 1) {
                String next = usable.get(1).id();
                handle.execute("UPDATE signing_keys SET signs_from = ? WHERE id = ?", now, next);
            } else if (position == 0) {
                insert(handle, SigningKey.generate(), now);
            }
        });
    }

    private boolean lacksKey() {
        return entries.stream().noneMatch(entry -> entry.key() != null && entry.signsUntil() == null);
    }

    private StoredKey find(String id) {
        return entries.stream()
                .filter(entry -> entry.id().equals(id))
                .findAny()
                .orElseThrow(
                        () -> InvalidInput.of("There is no key {0}. `vitrina keys list` shows them.", Text.quote(id)));
    }

    private synchronized void change(Consumer<Handle> work) {
        database.update(handle -> {
            load(handle);
            work.accept(handle);
            handle.execute("UPDATE instance SET keys_revision = keys_revision + 1");
        });
        refresh();
    }

    private void insert(Handle handle, SigningKey key, Instant signsFrom) {
        handle.execute(
                "INSERT INTO signing_keys (id, sealed_seed, created_at, signs_from) VALUES (?, ?, ?, ?)",
                key.id(),
                vault.seal(key.seed()),
                time.now(),
                signsFrom);
    }

    private List<StoredKey> load(Handle handle) {
        long stored = handle.createQuery("SELECT keys_revision FROM instance")
                .mapTo(long.class)
                .one();
        if (stored != revision) {
            entries = handle.createQuery("SELECT * FROM signing_keys ORDER BY serial")
                    .map((row, context) -> entry(row))
                    .list();
            revision = stored;
        }
        return entries;
    }

    private StoredKey entry(ResultSet row) throws SQLException {
        byte[] sealed = row.getBytes("sealed_seed");
        return new StoredKey(
                row.getString("id"),
                sealed == null ? null : new SigningKey(vault.unseal(sealed)),
                Columns.instant(row, "created_at"),
                Columns.instant(row, "signs_from"),
                Columns.instantOrNull(row, "signs_until"),
                Columns.instantOrNull(row, "revoked_at"));
    }
}
