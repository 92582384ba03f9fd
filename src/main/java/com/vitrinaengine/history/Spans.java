package com.vitrinaengine.history;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.state.Span;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.core.state.Uptime;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Rows;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** The closed spans of state, which are all that uptime is computed from. Compaction never touches them. */
public final class Spans {
    private Spans() {}

    public record Entry(long monitor, long workspace, Span span) {}

    public static void append(Handle handle, List<Entry> entries) {
        Rows.write(
                handle,
                "INSERT INTO spans (monitor, state, ended_at, started_at, workspace) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                entries,
                it -> Rows.of(
                        it.monitor(),
                        Text.code(it.span().state()),
                        it.span().to().toEpochMilli(),
                        it.span().from().toEpochMilli(),
                        it.workspace()));
    }

    public static ListMultimap<Long, Span> since(Handle handle, List<Long> monitors, Instant from) {
        return handle.select(
                        "SELECT * FROM spans WHERE monitor "
                                + Dialect.of(handle).inNumbers()
                                + " AND state IN ('up', 'down', 'blocked', 'paused') AND ended_at > ?",
                        monitors.toString(),
                        from.toEpochMilli())
                .reduceResultSet(ArrayListMultimap.<Long, Span>create(), (spans, row, context) -> {
                    spans.put(
                            row.getLong("monitor"),
                            new Span(
                                    Columns.code(row, "state", State.class),
                                    Columns.instant(row, "started_at"),
                                    Columns.instant(row, "ended_at")));
                    return spans;
                });
    }

    /** @param open the span that the monitor is in now */
    public static Uptime uptime(Handle handle, long monitor, Optional<Span> open, Instant from, Instant to) {
        Uptime.Tally tally = new Uptime.Tally(from, to);
        open.ifPresent(tally::add);
        for (State state : List.of(State.UP, State.DOWN, State.BLOCKED, State.PAUSED)) {
            tally.add(
                    state,
                    Duration.ofMillis(handle.createQuery("""
                    SELECT COALESCE(SUM(CASE WHEN ended_at < :to THEN ended_at ELSE :to END - CASE WHEN started_at > :from THEN started_at ELSE :from END), 0)
                    FROM spans WHERE monitor = :monitor AND state = :state AND ended_at > :from AND started_at < :to""")
                            .bind("monitor", monitor)
                            .bind("state", Text.code(state))
                            .bind("from", from.toEpochMilli())
                            .bind("to", to.toEpochMilli())
                            .mapTo(long.class)
                            .one()));
        }
        return tally.total();
    }
}
