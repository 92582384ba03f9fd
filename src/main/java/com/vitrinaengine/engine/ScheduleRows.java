package com.vitrinaengine.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.robots.RobotsReading;
import com.vitrinaengine.core.robots.RobotsRules;
import com.vitrinaengine.core.schedule.Grid;
import com.vitrinaengine.core.schedule.Timetable;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Rows;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** What the schedule must remember across restarts: each URL's grid, each origin's robots.txt, and the last run. */
final class ScheduleRows {
    private ScheduleRows() {}

    /**
     * @param number counts the starts of the server, so that checks of different runs have an order
     * @param lastAlive a moment after which the previous run started no check
     */
    record Run(long number, Timetable.@Nullable Moment lastAlive, boolean offline) {}

    static Run beginRun(Handle handle) {
        return handle.select(
                        "UPDATE instance SET runs = runs + 1 RETURNING runs, alive_wall, alive_steady, probe_offline")
                .map((row, context) -> new Run(
                        row.getLong("runs"),
                        Columns.instantOrNull(row, "alive_wall") == null
                                ? null
                                : new Timetable.Moment(row.getLong("alive_wall"), row.getLong("alive_steady")),
                        row.getBoolean("probe_offline")))
                .one();
    }

    static void markAlive(Handle handle, Timetable.Moment until) {
        handle.execute("UPDATE instance SET alive_wall = ?, alive_steady = ?", until.wall(), until.steady());
    }

    static void markOffline(Handle handle, boolean offline) {
        handle.execute("UPDATE instance SET probe_offline = ?", offline);
    }

    static Map<String, Grid> grids(Handle handle, List<Target> targets) {
        return ImmutableMap.copyOf(handle.select(
                        "SELECT * FROM grids WHERE url IN (SELECT value FROM json_each(?))",
                        Json.write(Lists.transform(targets, target -> target.url.toString())))
                .map((row, context) -> Map.entry(row.getString("url"), new Grid(row.getLong("first_slot"))))
                .list());
    }

    static void saveGrids(Handle handle, Map<Target, Grid> grids) {
        Rows.write(
                handle,
                "INSERT INTO grids (url, first_slot) VALUES (?, ?) ON CONFLICT DO NOTHING",
                grids.entrySet(),
                it -> Rows.of(it.getKey().url.toString(), it.getValue().firstSlot()));
    }

    static List<String> unusedGrids(Handle handle) {
        return handle.select("SELECT url FROM grids EXCEPT SELECT url FROM monitors WHERE life = 'active'")
                .mapTo(String.class)
                .list();
    }

    /** An origin's row stays if it holds rules: a site that later refuses us must not thereby lose them. */
    static void forget(Handle handle, List<String> urls, Instant originsBefore) {
        Rows.write(handle, "DELETE FROM grids WHERE url = ?", urls, Rows::of);
        handle.execute("DELETE FROM origins WHERE rules = '' AND read_at < ?", originsBefore.toEpochMilli());
    }

    /** Gives the origins that know nothing yet what was stored of them. */
    static void restore(Handle handle, List<Target> targets, Timetable.Moment now) {
        Map<String, Origin> origins = new HashMap<>();
        targets.stream()
                .map(target -> target.origin)
                .filter(origin -> origin.known == null)
                .forEach(origin -> origins.put(origin.name, origin));
        handle.select(
                        "SELECT * FROM origins WHERE origin IN (SELECT value FROM json_each(?))",
                        Json.write(origins.keySet()))
                .reduceResultSet(origins, (all, row, context) -> {
                    Origin origin = requireNonNull(all.get(row.getString("origin")));
                    long readAt = row.getLong("read_at");
                    // A reading from the future means that the clock was stepped, and its true age is unknown.
                    long age = readAt <= now.wall() ? now.wall() - readAt : RobotsReading.GOOD_FOR.toMillis();
                    origin.network = row.getLong("network");
                    origin.known = new Origin.Known(
                            new RobotsReading(
                                    RobotsRules.parse(row.getString("rules")),
                                    Columns.code(row, "attempt", RobotsReading.Attempt.class)),
                            new Timetable.Moment(readAt, now.steady() - age),
                            Columns.code(row, "policy", AddressPolicy.class),
                            row.getBoolean("verify_tls"),
                            false);
                    return all;
                });
    }

    static void saveOrigins(Handle handle, List<Origin> origins) {
        Rows.write(handle, """
                INSERT INTO origins (origin, rules, attempt, read_at, policy, verify_tls, network) VALUES (?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (origin) DO UPDATE SET rules = excluded.rules, attempt = excluded.attempt, read_at = excluded.read_at,
                  policy = excluded.policy, verify_tls = excluded.verify_tls, network = excluded.network""", origins, origin -> {
            Origin.Known known = requireNonNull(origin.known);
            return Rows.of(
                    origin.name,
                    known.robots().rules().format(),
                    Text.code(known.robots().attempt()),
                    known.at().wall(),
                    Text.code(known.policy()),
                    known.verifyTls(),
                    origin.network);
        });
    }
}
