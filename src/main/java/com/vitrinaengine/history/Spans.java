package com.vitrinaengine.history;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.core.state.Span;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Rows;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/** The finished stretches of time that monitors spent in one state, from which uptime is computed. Compaction never touches them. */
public final class Spans {
    private static final List<Span.Kind> KINDS = List.of(Span.Kind.values());

    private static final String KIND_AS_INDEX = KINDS.stream()
            .map(kind -> "WHEN '" + Text.code(kind) + "' THEN " + KINDS.indexOf(kind))
            .collect(Collectors.joining(" ", "CASE state ", " ELSE " + KINDS.indexOf(Span.Kind.DOWN) + " END"));

    /** Conditions that together match every value of the state column, damaged ones too. Each is a seek along the key, which NOT IN would not be. */
    private static final List<String> STATES = states();

    private Spans() {}

    public record MonitorSpan(long monitor, long workspace, Span span) {}

    public static void append(Handle handle, List<MonitorSpan> entries) {
        Rows.write(
                handle,
                "INSERT INTO spans (monitor, state, ended_at, started_at, workspace) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                entries,
                it -> Rows.of(
                        it.monitor(),
                        Text.code(it.span().kind()),
                        it.span().to().toEpochMilli(),
                        it.span().from().toEpochMilli(),
                        it.workspace()));
    }

    /** A span whose state is damaged counts as down, since it may have been. */
    public static ListMultimap<Long, Span> within(Handle handle, List<Long> monitors, Period range) {
        String select = "SELECT monitor, " + KIND_AS_INDEX + ", started_at, ended_at FROM spans WHERE monitor "
                + Dialect.of(handle).inNumbers(":monitors") + " AND ended_at > :from AND started_at < :to AND ";
        return handle.createQuery(
                        STATES.stream().map(states -> select + states).collect(Collectors.joining(" UNION ALL ")))
                .bindMap(Map.of("monitors", monitors.toString(), "from", range.from(), "to", range.to()))
                .reduceResultSet(ArrayListMultimap.<Long, Span>create(), (spans, row, context) -> {
                    // Numbers, by position: a monitor that flaps for a year has half a million rows.
                    Span.Kind kind = KINDS.get(row.getInt(2));
                    long start = row.getLong(3);
                    long end = row.getLong(4);
                    if (start <= end || kind == Span.Kind.DOWN) {
                        Period period = between(start, end);
                        spans.put(row.getLong(1), new Span(kind, period.from(), period.to()));
                    }
                    return spans;
                });
    }

    /** Damage may have put the stored end before the start. */
    static Period between(long start, long end) {
        return new Period(Instant.ofEpochMilli(Math.min(start, end)), Instant.ofEpochMilli(Math.max(start, end)));
    }

    private static List<String> states() {
        List<String> codes = KINDS.stream().map(Text::code).sorted().toList();
        String anyKind = "state IN ('" + String.join("', '", codes) + "')";
        List<String> conditions = new ArrayList<>(List.of(anyKind, "state < '" + codes.get(0) + "'"));
        for (int i = 0; i < codes.size(); i++) {
            conditions.add("state > '" + codes.get(i) + "'"
                    + (i + 1 < codes.size() ? " AND state < '" + codes.get(i + 1) + "'" : ""));
        }
        return List.copyOf(conditions);
    }
}
