package com.vitrinaengine.web.status;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.definitions.Stored;
import com.vitrinaengine.statuspage.Publisher;
import com.vitrinaengine.statuspage.StatusPage;
import com.vitrinaengine.statuspage.StatusPages;
import com.vitrinaengine.store.Database;
import java.time.Duration;
import java.time.YearMonth;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jdbi.v3.core.JdbiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The rendered status pages. However many people ask, a page is read and rendered once in ten seconds. */
final class StatusPageCache {
    static final Duration FRESH = Duration.ofSeconds(10);
    private static final Duration MONTH_FRESH = Duration.ofMinutes(1);
    private static final Logger LOG = LoggerFactory.getLogger(StatusPageCache.class);

    private final StatusPages statusPages;
    private final Publisher publisher;
    private final Time time;
    private final Cache<List<Long>, CachedPage> cache = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(3000)
            .<List<Long>, CachedPage>weigher(
                    (key, cached) -> 2 + cached.documents().page.services().size())
            .build();
    private final Cache<MonthKey, Publisher.MonthHistory> months;

    private record CachedPage(PageDocuments documents, AtomicLong madeAt) {}

    private record MonthKey(long page, long revision, YearMonth month) {}

    StatusPageCache(StatusPages statusPages, Publisher publisher, Time time) {
        this.statusPages = statusPages;
        this.publisher = publisher;
        this.time = time;
        months = Caffeine.newBuilder()
                .executor(Runnable::run)
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(time.steadyMillis()))
                .expireAfterWrite(MONTH_FRESH)
                .maximumWeight(20_000)
                .<MonthKey, Publisher.MonthHistory>weigher(
                        (key, month) -> 10 + month.incidents().size())
                .build();
    }

    /**
     * One request renders the page anew while the others get the cached page, which is also served while the database
     * fails.
     */
    PageDocuments of(StatusPages.Listed listed) {
        List<Long> key = List.of(listed.page().serial(), listed.revision());
        CachedPage cached = requireNonNull(cache.get(key, unused -> make(listed)));
        long madeAt = cached.madeAt().get();
        if (time.steadyMillis() - madeAt >= FRESH.toMillis()
                && cached.madeAt().compareAndSet(madeAt, time.steadyMillis())) {
            try {
                cached = make(listed);
                cache.put(key, cached);
            } catch (JdbiException e) {
                LOG.warn("A status page could not be refreshed: {}.", Database.describe(e));
            }
        }
        return cached.documents();
    }

    private CachedPage make(StatusPages.Listed listed) {
        Stored<StatusPage> page = listed.page();
        return new CachedPage(
                new PageDocuments(
                        publisher.snapshot(page),
                        () -> statusPages.logo(page),
                        month -> requireNonNull(months.get(
                                new MonthKey(page.serial(), listed.revision(), month),
                                key -> publisher.month(page, month)))),
                new AtomicLong(time.steadyMillis()));
    }
}
