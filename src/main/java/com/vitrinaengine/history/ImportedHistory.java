package com.vitrinaengine.history;

import com.google.common.collect.Comparators;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.core.state.Span;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Randoms;
import com.vitrinaengine.store.Rows;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/**
 * One monitor's history as another program recorded it.
 *
 * @param spans up or down, in order, and not overlapping
 * @param outages oldest first
 */
public record ImportedHistory(List<Span> spans, List<Period> outages) {
    /** The latest moment before which any of these monitors' history is imported. */
    public static Optional<Instant> until(Handle handle, List<Long> monitors) {
        return handle.select(
                        "SELECT MAX(imported_until) FROM monitors WHERE serial "
                                + Dialect.of(handle).inNumbers(),
                        monitors.toString())
                .mapTo(Instant.class)
                .findOne();
    }

    /**
     * Stores the part from before the monitor was added here, once.
     *
     * @param source the program's name
     * @return whether anything was stored
     */
    public boolean store(Handle handle, long workspace, String monitorId, String source) {
        record AddedMonitor(long serial, Instant added) {}
        AddedMonitor monitor = handle.select(
                        "SELECT serial, created_at FROM monitors WHERE id = ? AND imported_until IS NULL", monitorId)
                .map((row, context) -> new AddedMonitor(row.getLong("serial"), Columns.instant(row, "created_at")))
                .findOne()
                .orElse(null);
        if (monitor == null || spans.isEmpty() || !spans.get(0).from().isBefore(monitor.added())) {
            return false;
        }
        Instant end =
                Comparators.min(monitor.added(), spans.get(spans.size() - 1).to());
        Spans.append(
                handle,
                spans.stream()
                        .filter(span -> span.from().isBefore(end))
                        .map(span -> new Spans.MonitorSpan(
                                monitor.serial(),
                                workspace,
                                new Span(span.kind(), span.from(), Comparators.min(span.to(), end))))
                        .toList());
        Rows.write(
                handle,
                "INSERT INTO incidents (serial, id, workspace, monitor, started_at, ended_at, reason, message) SELECT COALESCE(MAX(serial) + 1, ?), ?, ?, ?, ?, ?, ?, ? FROM incidents WHERE serial >= ? AND serial < ?",
                outages.stream().filter(it -> it.from().isBefore(end)).toList(),
                it -> Rows.of(
                        firstSerial(it.from()),
                        Randoms.id("inc"),
                        workspace,
                        monitor.serial(),
                        it.from().toEpochMilli(),
                        Comparators.min(it.to(), end).toEpochMilli(),
                        Columns.code(Reason.IMPORTED),
                        Columns.text(Phrase.of("This outage was imported from {0}.", source)),
                        firstSerial(it.from()),
                        firstSerial(it.from().plusSeconds(1))));
        handle.execute("UPDATE monitors SET imported_until = ? WHERE serial = ?", end, monitor.serial());
        return true;
    }

    /** Incidents are listed by serial. Imported ones get negative serials that rise with their start, so they list in order, as older than all others. */
    private static long firstSerial(Instant start) {
        return Long.MIN_VALUE / 2 + (start.getEpochSecond() << 20);
    }
}
