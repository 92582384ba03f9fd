package com.vitrinaengine.history;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.core.state.Span;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Rows;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** The closed spans of state, which are all that uptime is computed from. Compaction never touches them. */
public final class Spans {
    private static final List<State> STATES = List.of(State.UP, State.DOWN, State.BLOCKED, State.PAUSED);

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

    public static ListMultimap<Long, Span> within(Handle handle, List<Long> monitors, Period range) {
        return handle.select(
                        "SELECT monitor, CASE state WHEN 'up' THEN 0 WHEN 'down' THEN 1 WHEN 'blocked' THEN 2 ELSE 3 END, started_at, ended_at FROM spans WHERE monitor "
                                + Dialect.of(handle).inNumbers()
                                + " AND state IN ('up', 'down', 'blocked', 'paused') AND ended_at > ? AND started_at < ?",
                        monitors.toString(),
                        range.from().toEpochMilli(),
                        range.to().toEpochMilli())
                .reduceResultSet(ArrayListMultimap.<Long, Span>create(), (spans, row, context) -> {
                    // Numbers, by position: a monitor that flaps for a year has half a million rows.
                    spans.put(
                            row.getLong(1),
                            new Span(
                                    STATES.get(row.getInt(2)),
                                    Instant.ofEpochMilli(row.getLong(3)),
                                    Instant.ofEpochMilli(row.getLong(4))));
                    return spans;
                });
    }
}
