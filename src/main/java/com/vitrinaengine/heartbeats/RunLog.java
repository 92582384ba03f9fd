package com.vitrinaengine.heartbeats;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ListMultimap;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Page;
import com.vitrinaengine.store.Rows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The latest runs of each heartbeat. They are kept by count and not by age, so that a monthly job has a list too. */
record RunLog(Database database) {
    static final int RUNS_KEPT = 500;

    /** @param number counts one heartbeat's runs, so that no step of the clock reorders them */
    private record NumberedRun(long monitor, long number, Run run) {}

    /** @param runs by the monitor's serial, oldest first */
    static void append(Handle handle, ListMultimap<Long, Run> runs) {
        if (runs.isEmpty()) {
            return;
        }
        Map<Long, Long> lastNumbers = ImmutableMap.copyOf(handle.select(
                        "SELECT h.monitor, (SELECT MAX(number) FROM heartbeat_runs WHERE monitor = h.monitor) AS number FROM heartbeats h WHERE h.monitor "
                                + Dialect.of(handle).inNumbers(),
                        runs.keySet().toString())
                .map((row, context) -> Map.entry(row.getLong("monitor"), row.getLong("number")))
                .list());
        List<NumberedRun> rows = new ArrayList<>();
        lastNumbers.forEach((monitor, last) -> {
            long number = last;
            for (Run run : runs.get(monitor)) {
                rows.add(new NumberedRun(monitor, ++number, run));
            }
        });
        Rows.write(handle, """
                INSERT INTO heartbeat_runs (monitor, number, workspace, outcome, started_at, ended_at, length_micros, exit_status, failure)
                VALUES (?, ?, (SELECT workspace FROM monitors WHERE serial = ?), ?, ?, ?, ?, ?, ?)""", rows, RunLog::values);
        Rows.write(
                handle,
                "DELETE FROM heartbeat_runs WHERE monitor = ? AND number <= ?",
                rows.stream().filter(it -> it.number() > RUNS_KEPT).toList(),
                it -> Rows.of(it.monitor(), it.number() - RUNS_KEPT));
    }

    /** Newest first. The first page begins with the runs that have not ended, in addition to its size. */
    Page<Run> page(Monitor monitor, @Nullable String cursor, int size, Instant now) {
        long before = Page.position(cursor, Long.MAX_VALUE);
        return database.read(handle -> {
            List<Run> open = openRuns(handle, monitor, now);
            List<NumberedRun> stored = handle.select(
                            "SELECT * FROM heartbeat_runs WHERE monitor = ? AND number < ? ORDER BY number DESC LIMIT ?",
                            monitor.serial(),
                            before,
                            size + 1)
                    .map((row, context) -> new NumberedRun(monitor.serial(), row.getLong("number"), run(row)))
                    .list();
            long count = handle.select("SELECT COUNT(*) FROM heartbeat_runs WHERE monitor = ?", monitor.serial())
                    .mapTo(long.class)
                    .one();
            return new Page<>(
                    Stream.concat(
                                    cursor == null ? open.stream() : Stream.of(),
                                    stored.stream().limit(size).map(NumberedRun::run))
                            .toList(),
                    open.size() + count,
                    stored.size() > size ? String.valueOf(stored.get(size - 1).number()) : null);
        });
    }

    /** None if the state or the settings are damaged. */
    private static List<Run> openRuns(Handle handle, Monitor monitor, Instant now) {
        return handle.select("SELECT state FROM heartbeats WHERE state IS NOT NULL AND monitor = ?", monitor.serial())
                .mapTo(String.class)
                .findOne()
                .flatMap(stored -> Columns.unlessDamaged(() -> {
                    HeartbeatState state = Json.STORED.readValue(stored, HeartbeatState.class);
                    return state.openRuns()
                            .asOf(
                                    now,
                                    state.nextSignal()
                                            .grace(Expectation.of(monitor.spec().check())));
                }))
                .orElse(List.of());
    }

    private static @Nullable Object[] values(NumberedRun row) {
        Run run = row.run();
        return Rows.of(
                row.monitor(),
                row.number(),
                row.monitor(),
                run.outcome().name(),
                Columns.millis(run.startedAt()),
                Columns.millis(run.endedAt()),
                run.length() == null ? null : TimeUnit.MICROSECONDS.convert(run.length()),
                run.exitStatus(),
                run.failure() == null ? null : Json.STORED.writeValueAsString(run.failure()));
    }

    private static Run run(ResultSet row) throws SQLException {
        String failure = row.getString("failure");
        return new Run(
                Columns.orElse(() -> Run.Outcome.valueOf(row.getString("outcome")), () -> Run.Outcome.UNFINISHED),
                Columns.instantOrNull(row, "started_at"),
                Columns.instantOrNull(row, "ended_at"),
                row.getObject("length_micros") == null
                        ? null
                        : Duration.of(row.getLong("length_micros"), ChronoUnit.MICROS),
                row.getObject("exit_status") == null ? null : row.getInt("exit_status"),
                failure == null ? null : Columns.orNull(() -> Json.STORED.readValue(failure, Phrase.class)));
    }
}
