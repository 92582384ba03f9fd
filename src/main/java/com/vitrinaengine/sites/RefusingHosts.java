package com.vitrinaengine.sites;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.net.Contact;
import com.vitrinaengine.core.net.OriginKey;
import com.vitrinaengine.core.robots.RobotsRules;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Isolation;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The hosts with a robots.txt that disallows "/" to us, on any port. That stops the checks which are no web requests
 * too. Those checks never read a robots.txt themselves, so this goes by what checks of pages have stored.
 */
final class RefusingHosts {
    private static final Logger LOG = LoggerFactory.getLogger(RefusingHosts.class);

    /** How long a robots.txt counts once no monitor reads it any more. RFC 9309 lets a copy be used for as long. */
    private static final Duration UNREAD_COUNTS_FOR = Duration.ofHours(24);

    private final Database database;
    private final Time time;
    private final Predicate<OriginKey> isMonitored;
    private final Map<OriginKey, RefusingOrigin> byOrigin = new HashMap<>();
    private volatile ListMultimap<String, RefusingOrigin> byHost = ImmutableListMultimap.of();
    private long revision = -1;

    private record RefusingOrigin(OriginKey origin, String host, Instant readAt) {
        /**
         * A user who fixes a monitor's address chooses which server answers, so that server's robots.txt says nothing
         * about the host's other addresses.
         */
        boolean appliesTo(@Nullable String lan, @Nullable InetAddress dialled) {
            return Objects.equals(origin.lan(), lan)
                    && (origin.address() == null || origin.address().equals(dialled));
        }
    }

    private record StoredRules(String origin, String rules, Instant readAt) {}

    RefusingHosts(Database database, Time time, Predicate<OriginKey> isMonitored) {
        this.database = database;
        this.time = time;
        this.isMonitored = isMonitored;
    }

    /** @param lan the named private network that the check is made in, if any */
    boolean contains(Contact contact, @Nullable String lan) {
        ListMultimap<String, RefusingOrigin> known = byHost;
        return !known.isEmpty()
                && contact.hosts().stream()
                        .anyMatch(site -> known.get(site.bareHost()).stream()
                                .anyMatch(it -> it.appliesTo(site.isPrivate() ? lan : null, contact.address())
                                        && isCurrent(it)));
    }

    /** Loads the rules that any server has stored since the last call. */
    void refresh() {
        List<StoredRules> changed = new ArrayList<>();
        revision = database.read(handle -> {
            // The revision is read first, so that a row stored between the two queries is read twice, not missed.
            long newest = handle.select("SELECT origins_revision FROM instance")
                    .mapTo(long.class)
                    .one();
            handle.select(
                            "SELECT origin, rules, read_at FROM origins WHERE revision > ?"
                                    + (revision < 0 ? " AND rules <> ''" : ""),
                            revision)
                    .map((row, context) -> new StoredRules(
                            row.getString("origin"), row.getString("rules"), Columns.instant(row, "read_at")))
                    .forEach(changed::add);
            return newest;
        });
        AtomicBoolean differs = new AtomicBoolean();
        Isolation.each(
                changed,
                row -> differs.compareAndSet(false, load(row)),
                (row, cause) -> LOG.warn("What was stored of a robots.txt is damaged, and is passed over.", cause));
        if (differs.get()) {
            byHost = Multimaps.index(byOrigin.values(), RefusingOrigin::host);
        }
    }

    /** Returns whether the origin refused us before, or does now. */
    private boolean load(StoredRules row) {
        OriginKey origin = OriginKey.parse(row.origin());
        if (origin.isWeb() && !RobotsRules.parse(row.rules()).allows("/")) {
            byOrigin.put(origin, new RefusingOrigin(origin, origin.webHost(), row.readAt()));
            return true;
        }
        return byOrigin.remove(origin) != null;
    }

    /** An old reading of a page that is still monitored is about to be renewed, as after a long downtime. */
    private boolean isCurrent(RefusingOrigin refusal) {
        return time.now().isBefore(refusal.readAt().plus(UNREAD_COUNTS_FOR)) || isMonitored.test(refusal.origin());
    }
}
