package com.vitrinaengine.monitors;

import com.google.common.collect.ImmutableMap;
import com.vitrinaengine.check.PassiveKind;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Rows;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/** The table that says when each monitor of a passive kind is next evaluated. */
final class PassiveRows {
    private PassiveRows() {}

    /** Brings {@code passive_monitors} up to date with added or edited monitors, and makes each of them due at once. */
    static void sync(Handle handle, List<MonitorEdit> edits, Instant now) {
        Rows.write(
                handle,
                "DELETE FROM passive_monitors WHERE monitor = ?",
                edits.stream()
                        .filter(it -> it.before().spec().kind() instanceof PassiveKind && it.changes(MonitorSpec::url))
                        .toList(),
                it -> Rows.of(it.before().serial()));
        Rows.write(
                handle,
                """
                INSERT INTO passive_monitors (monitor, kind, url, since, due_at) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT (monitor) DO UPDATE SET due_at = excluded.due_at, next_at = NULL,
                  paused_at = CASE WHEN passive_monitors.due_at IS NOT NULL AND excluded.due_at IS NULL THEN excluded.since ELSE passive_monitors.paused_at END,
                  since = CASE WHEN passive_monitors.due_at IS NULL THEN excluded.since ELSE passive_monitors.since END""",
                edits.stream()
                        .map(MonitorEdit::after)
                        .filter(it -> it.spec().kind() instanceof PassiveKind)
                        .toList(),
                it -> Rows.of(
                        it.serial(),
                        it.spec().kind().id(),
                        it.spec().url().toString(),
                        now.toEpochMilli(),
                        it.isChecked() ? now.toEpochMilli() : null));
    }

    static Map<Long, Instant> nextChecks(Handle handle, List<Long> serials) {
        return ImmutableMap.copyOf(handle.select(
                        "SELECT monitor, next_at FROM passive_monitors WHERE next_at IS NOT NULL AND monitor "
                                + Dialect.of(handle).inNumbers(),
                        serials.toString())
                .map((row, context) -> Map.entry(row.getLong("monitor"), Columns.instant(row, "next_at")))
                .list());
    }
}
