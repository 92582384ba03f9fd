package com.vitrinaengine.web;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Suppliers;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.statuspage.Logo;
import com.vitrinaengine.statuspage.Publishing;
import com.vitrinaengine.statuspage.Snapshot;
import com.vitrinaengine.statuspage.StatusPages;
import com.vitrinaengine.store.Database;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.zip.GZIPOutputStream;
import org.jdbi.v3.core.JdbiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What status pages last looked like. However many people ask, a page is read and drawn once in ten seconds. */
final class Editions {
    static final Duration FRESH = Duration.ofSeconds(10);
    private static final Logger LOG = LoggerFactory.getLogger(Editions.class);

    private final Publishing publishing;
    private final Time time;
    private final Cache<List<Long>, Edition> cache = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(3000)
            .<List<Long>, Edition>weigher(
                    (key, edition) -> 2 + edition.snapshot.services().size())
            .build();

    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Body(byte[] plain, byte[] gzipped) {}

    static final class Edition {
        final Snapshot snapshot;
        final Supplier<Optional<Logo>> logo;
        private final AtomicLong madeAt;
        private final Map<String, Body> bodies = new ConcurrentHashMap<>();

        private Edition(Snapshot snapshot, Supplier<Optional<Logo>> logo, long madeAt) {
            this.snapshot = snapshot;
            this.logo = logo;
            this.madeAt = new AtomicLong(madeAt);
        }

        Body body(String name, Supplier<byte[]> drawing) {
            return bodies.computeIfAbsent(name, unused -> pack(drawing.get()));
        }
    }

    Editions(Publishing publishing, Time time) {
        this.publishing = publishing;
        this.time = time;
    }

    /** One request makes the next edition while the others get the last, which also stands in while the database fails. */
    Edition of(StatusPages.Listed listed) {
        List<Long> key = List.of(listed.page().serial(), listed.revision());
        Edition edition = requireNonNull(cache.get(key, unused -> make(listed)));
        long madeAt = edition.madeAt.get();
        if (time.steadyMillis() - madeAt >= FRESH.toMillis()
                && edition.madeAt.compareAndSet(madeAt, time.steadyMillis())) {
            try {
                edition = make(listed);
                cache.put(key, edition);
            } catch (JdbiException e) {
                LOG.warn("A status page could not be refreshed: {}.", Database.describe(e));
            }
        }
        return edition;
    }

    private Edition make(StatusPages.Listed listed) {
        return new Edition(
                publishing.publisher().snapshot(listed.page()),
                Suppliers.memoize(() -> publishing.pages().logo(listed.page())),
                time.steadyMillis());
    }

    private static Body pack(byte[] plain) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Body(plain, packed.toByteArray());
    }
}
