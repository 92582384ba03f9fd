package com.vitrinaengine.bench;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** Fills a PostgreSQL database as if many monitors, each on an origin of its own, had been running in it. */
record SeededEstate(Jdbi database, int monitors) {
    /** Above the serials of all that is made through the API beforehand. */
    static final long FIRST_SERIAL = 1000;

    private static final String URL = "'https://s' || i || '.site.test/'";

    /** Copies the first monitor. Their robots.txt was read over the last 40 minutes, so readings fall due as they would. */
    void fill() {
        long now = System.currentTimeMillis();
        String serial = FIRST_SERIAL + " + i";
        database.useHandle(handle -> {
            copy(
                    handle,
                    "monitors",
                    "serial",
                    Map.of(
                            "serial",
                            serial,
                            "revision",
                            serial,
                            "id",
                            "'mon_' || substr(md5('' || i), 1, 16)",
                            "name",
                            "'s' || i",
                            "folded_name",
                            "'s' || i",
                            "sort_name",
                            "'s0' || length('' || i) || i",
                            "url",
                            URL));
            copy(handle, "monitor_states", "monitor", Map.of("monitor", serial));
            copy(handle, "latest_checks", "monitor", Map.of("monitor", serial));
            handle.execute(
                    "INSERT INTO slot_phases (target, first_slot) SELECT " + URL + ", ? + i * 6000 / ? * 10"
                            + each(monitors),
                    now / 10 * 10 - 3_600_000,
                    monitors);
            handle.execute(
                    "INSERT INTO origins (origin, revision, rules, attempt, read_at, reader, barred, verify_tls, address) SELECT rtrim("
                            + URL + ", '/'), 0, '', 'read', ? - i * 7919 % 2400000, 1 + i % 2, FALSE, TRUE, '127.0.0.1'"
                            + each(monitors),
                    now);
            handle.execute("UPDATE instance SET monitors_revision = ?", FIRST_SERIAL + monitors);
            handle.execute("ANALYZE");
        });
    }

    /** Makes an hour's results of some of them, and a partition that is past its time. The answer puts both in place. */
    Runnable prepareHistory(int some) {
        long tick = (System.currentTimeMillis() / 3_600_000 - 2) * 360;
        database.useHandle(handle -> {
            handle.execute("CREATE TABLE results_" + tick + " (LIKE results INCLUDING INDEXES, CHECK (tick >= " + tick
                    + " AND tick < " + (tick + 360) + "))");
            handle.execute(
                    "INSERT INTO results_" + tick
                            + " SELECT t, ? + i, t, 1, t * 10000 + i % 10000, 1, 0, 1, '\\x7f000001', 0, 200, 450, (i * t) % 3000, 700 + (i * t) % 3000"
                            + " FROM generate_series(0, 59) m, generate_series(0, CAST(? AS bigint)) i, LATERAL (SELECT ? + m * 6 + i * 6 / ? AS t) ticks",
                    FIRST_SERIAL,
                    some - 1,
                    tick,
                    monitors);
            handle.execute("ANALYZE results_" + tick);
        });
        return () -> database.useHandle(handle -> {
            handle.execute("ALTER TABLE results ATTACH PARTITION results_" + tick + " FOR VALUES FROM (" + tick
                    + ") TO (" + (tick + 360) + ")");
            handle.execute("CREATE TABLE result_blocks_0 (LIKE result_blocks)");
            handle.execute("ALTER TABLE result_blocks ATTACH PARTITION result_blocks_0 FOR VALUES FROM (0) TO (24)");
        });
    }

    private void copy(Handle handle, String table, String key, Map<String, String> replaced) {
        List<String> columns = handle.select(
                        "SELECT column_name FROM information_schema.columns WHERE table_name = ? ORDER BY ordinal_position",
                        table)
                .mapTo(String.class)
                .list();
        handle.execute("INSERT INTO " + table + " SELECT "
                + columns.stream()
                        .map(column -> replaced.getOrDefault(column, column))
                        .collect(Collectors.joining(", "))
                + each(monitors) + ", (SELECT * FROM " + table + " ORDER BY " + key + " LIMIT 1) model");
    }

    private static String each(int count) {
        return " FROM generate_series(0, CAST(" + (count - 1) + " AS bigint)) i";
    }
}
