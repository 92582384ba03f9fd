package com.vitrinaengine.scheduling.robots;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.net.OriginKey;
import com.vitrinaengine.core.robots.RobotsReading;
import com.vitrinaengine.core.robots.RobotsRules;
import com.vitrinaengine.core.schedule.SlotPhase;
import com.vitrinaengine.core.schedule.SlotWheel;
import com.vitrinaengine.scheduling.slots.Origin;
import com.vitrinaengine.scheduling.slots.Schedule;
import com.vitrinaengine.scheduling.slots.ScheduledTarget;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Rows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The stored readings of robots.txt, and the leases by which one server reads it for all. */
public final class OriginRows {
    private static final Logger LOG = LoggerFactory.getLogger(OriginRows.class);
    private static final int LEASES_AT_ONCE = 100;

    private OriginRows() {}

    /** Loads the stored reading of each origin that has none in memory. */
    public static void restore(Handle handle, List<ScheduledTarget> targets, SlotWheel.Moment now) {
        Map<String, Origin> origins = new HashMap<>();
        targets.stream()
                .map(target -> target.origin)
                .filter(origin -> origin.lastReading == null)
                .forEach(origin -> origins.put(origin.key.toString(), origin));
        handle.select(
                        "SELECT * FROM origins WHERE origin "
                                + Dialect.of(handle).inTexts(),
                        Json.write(origins.keySet()))
                .reduceResultSet(origins, (all, row, context) -> {
                    applyUnlessDamaged(row, key -> Optional.ofNullable(all.get(key)), now);
                    return all;
                });
    }

    public static long originsRevision(Handle handle) {
        return handle.select("SELECT origins_revision FROM instance")
                .mapTo(long.class)
                .one();
    }

    /** Loads the readings that any server has stored after a revision, and returns the newest revision. */
    public static long follow(Handle handle, long revision, Schedule schedule, SlotWheel.Moment now) {
        return handle.select("SELECT * FROM origins WHERE revision > ?", revision)
                .reduceResultSet(revision, (newest, row, context) -> {
                    applyUnlessDamaged(row, key -> schedule.origin(OriginKey.parse(key)), now);
                    return Math.max(newest, row.getLong("revision"));
                });
    }

    /** Updating the revision locks its row, so two servers save one after the other. */
    static void saveOrigins(Handle handle, Set<Origin> read, List<Origin> moved) {
        long revision = handle.select(
                        "UPDATE instance SET origins_revision = origins_revision + 1 RETURNING origins_revision")
                .mapTo(long.class)
                .one();
        Rows.write(
                handle,
                """
                INSERT INTO origins (origin, revision, rules, attempt, read_at, reader, barred, verify_tls, address) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (origin) DO UPDATE SET revision = excluded.revision, rules = excluded.rules, attempt = excluded.attempt, read_at = excluded.read_at,
                  reader = excluded.reader, barred = excluded.barred, verify_tls = excluded.verify_tls, address = excluded.address""",
                read.stream()
                        .collect(Collectors.toMap(origin -> origin.key, origin -> origin, (one, other) -> other))
                        .values(),
                origin -> {
                    Origin.LastReading lastReading = requireNonNull(origin.lastReading);
                    return Rows.of(
                            origin.key.toString(),
                            revision,
                            lastReading.robots().rules().format(),
                            Text.code(lastReading.robots().attempt()),
                            lastReading.at().wall(),
                            lastReading.reader(),
                            lastReading.addressForbidden(),
                            lastReading.verifyTls(),
                            Columns.text(origin.address));
                });
        Rows.write(
                handle,
                "UPDATE origins SET address = ?, revision = ? WHERE origin = ?",
                moved,
                origin -> Rows.of(Columns.text(origin.address), revision, origin.key.toString()));
    }

    /**
     * Returns the origins whose next reading falls to this server. A lease outlasts its reading, so that a server which has
     * not loaded that reading yet does not repeat it. A server that has loaded it may take the lease over.
     */
    static Set<String> lease(Handle handle, List<Origin> origins, long now, long until) {
        Set<String> won = new HashSet<>();
        // Rows are locked in one order, so that two servers cannot deadlock.
        for (List<Origin> part : Iterables.partition(
                origins.stream()
                        .collect(Collectors.toCollection(() ->
                                new TreeSet<>(Comparator.<Origin, String>comparing(each -> each.key.toString())))),
                LEASES_AT_ONCE)) {
            Stream<Object> values = part.stream()
                    .flatMap(origin -> Stream.of(
                            origin.key.toString(),
                            Optional.ofNullable(origin.lastReading)
                                    .map(lastReading -> lastReading.at().wall())
                                    .orElse(0L),
                            until));
            won.addAll(handle.select(
                            "INSERT INTO robots_leases (origin, supersedes, expires_at) VALUES "
                                    + String.join(", ", Collections.nCopies(part.size(), "(?, ?, ?)"))
                                    + " ON CONFLICT (origin) DO UPDATE SET supersedes = excluded.supersedes, expires_at = excluded.expires_at"
                                    + " WHERE robots_leases.expires_at <= ? OR robots_leases.supersedes < excluded.supersedes RETURNING origin",
                            Stream.concat(values, Stream.of(now)).toArray())
                    .mapTo(String.class)
                    .list());
        }
        return won;
    }

    public static void pruneLeases(Database database, Instant now) {
        database.writeAside(handle -> handle.execute(
                "DELETE FROM robots_leases WHERE expires_at < ? OR expires_at > ?",
                now.minusSeconds(300).toEpochMilli(),
                now.plusSeconds(300).toEpochMilli()));
    }

    /** Without its row, an origin's robots.txt is read again before any of its pages is checked. */
    private static void applyUnlessDamaged(
            ResultSet row, Function<String, Optional<Origin>> origins, SlotWheel.Moment now) throws SQLException {
        try {
            Origin origin = origins.apply(row.getString("origin")).orElse(null);
            if (origin != null) {
                apply(row, origin, now);
            }
        } catch (RuntimeException e) {
            LOG.warn("What was stored of a robots.txt is damaged, and is passed over.", e);
        }
    }

    private static void apply(ResultSet row, Origin origin, SlotWheel.Moment now) throws SQLException {
        long readAt = row.getLong("read_at");
        Origin.LastReading lastReading = origin.lastReading;
        origin.address =
                Optional.ofNullable(Columns.addressOrNull(row, "address")).orElse(origin.address);
        if (lastReading == null || lastReading.at().wall() < readAt) {
            origin.lastReading = new Origin.LastReading(
                    origin.deduplicated(new RobotsReading(
                            RobotsRules.parse(row.getString("rules")),
                            Columns.code(row, "attempt", RobotsReading.Attempt.class))),
                    // A reading from the future means that the clock was stepped, and its true age is unknown.
                    readAt <= now.wall() + SlotPhase.MINUTE
                            ? now.backTo(readAt)
                            : new SlotWheel.Moment(readAt, now.steady() - RobotsReading.GOOD_FOR.toMillis()),
                    row.getInt("reader"),
                    row.getBoolean("barred"),
                    row.getBoolean("verify_tls"),
                    false);
            origin.readingUntil = Long.MIN_VALUE;
        }
    }
}
