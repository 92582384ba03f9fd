package com.vitrinaengine.monitors;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Facts;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.probes.Location;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Rows;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * The monitors whose kind takes no slots, but is run by the server. Each is looked at when it is due, within one
 * transaction, so that any server may do it. A look also vouches for the time until the next, as a check does.
 */
public final class UnscheduledMonitors {
    /** No monitor rests this long, so one that is due later was put there before the clock stepped back. */
    private static final Duration LONGEST_REST = Duration.ofMinutes(30);

    private UnscheduledMonitors() {}

    /** @param since when it was added, resumed or pointed elsewhere */
    public record Entry(Monitor monitor, Instant since) {}

    /** What a kind makes of a monitor at one moment. */
    public record Look(@Nullable Reason reason, Phrase message, Facts facts, Timings timings, boolean pending) {
        public static Look of(@Nullable Reason reason, Phrase message, Facts facts, Timings timings) {
            return new Look(reason, message, facts, timings, false);
        }

        /** There is nothing to judge by yet. */
        public static Look pending(Phrase why) {
            return new Look(null, why, Facts.NONE, Timings.NOTHING_SENT, true);
        }
    }

    /**
     * @param news whether history keeps it even if it says the same as the last
     * @param dueAt when to look again, within half an hour
     * @param nextAt shown as its next check
     * @param unknownOkUntil until when its being unknown is not worth an alert
     * @param seenAt when it was so, if that was before now
     */
    public record Report(
            Monitor monitor,
            Look look,
            boolean news,
            Instant dueAt,
            @Nullable Instant nextAt,
            @Nullable Instant unknownOkUntil,
            @Nullable Instant seenAt) {
        public Report(
                Monitor monitor,
                Look look,
                boolean news,
                Instant dueAt,
                @Nullable Instant nextAt,
                @Nullable Instant unknownOkUntil) {
            this(monitor, look, news, dueAt, nextAt, unknownOkUntil, null);
        }

        public Report asOf(Instant earlier) {
            return new Report(monitor, look, news, dueAt, nextAt, unknownOkUntil, earlier);
        }
    }

    /** Keeps the table in step with monitors that have been written, each of which is due at once. */
    static void follow(Handle handle, List<MonitorWriter.Edit> edits, Instant now) {
        Rows.write(
                handle,
                "DELETE FROM unscheduled_monitors WHERE monitor = ?",
                edits.stream()
                        .filter(it -> !it.before().spec().isScheduled()
                                && !it.before()
                                        .spec()
                                        .url()
                                        .equals(it.after().spec().url()))
                        .toList(),
                it -> Rows.of(it.before().serial()));
        Rows.write(
                handle,
                """
                INSERT INTO unscheduled_monitors (monitor, kind, url, since, due_at) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT (monitor) DO UPDATE SET due_at = excluded.due_at, next_at = NULL,
                  since = CASE WHEN unscheduled_monitors.due_at IS NULL THEN excluded.since ELSE unscheduled_monitors.since END""",
                edits.stream()
                        .map(MonitorWriter.Edit::after)
                        .filter(it -> !it.spec().isScheduled())
                        .toList(),
                it -> Rows.of(
                        it.serial(),
                        it.spec().check().kind().id(),
                        it.spec().url().toString(),
                        now.toEpochMilli(),
                        it.isChecked() ? now.toEpochMilli() : null));
    }

    /** Those that are being checked and whose time has come, the longest overdue first. */
    public static List<Entry> due(Handle handle, String kind, Instant now, int limit) {
        String some = "SELECT monitor FROM unscheduled_monitors WHERE kind = ? AND due_at ";
        List<Long> serials =
                new ArrayList<>(handle.select(some + "<= ? ORDER BY due_at LIMIT ?", kind, now.toEpochMilli(), limit)
                        .mapTo(long.class)
                        .list());
        serials.addAll(
                handle.select(some + "> ? LIMIT ?", kind, now.plus(LONGEST_REST).toEpochMilli(), limit - serials.size())
                        .mapTo(long.class)
                        .list());
        return serials.isEmpty() ? List.of() : bySerial(handle, serials);
    }

    /** Sets aside those whose stored settings are damaged, and returns the others. */
    public static List<Entry> withoutDamaged(Handle handle, List<Entry> entries, Instant now) {
        entries.stream()
                .filter(it -> it.monitor().damage() != null)
                .forEach(it -> SetAside.damaged(handle, it.monitor(), now));
        return entries.stream().filter(it -> it.monitor().damage() == null).toList();
    }

    public static boolean anyChecked(Handle handle, String kind) {
        return handle.select(
                        "SELECT EXISTS (SELECT 1 FROM unscheduled_monitors WHERE kind = ? AND due_at IS NOT NULL)",
                        kind)
                .mapTo(boolean.class)
                .one();
    }

    /** Paused and removed ones too. */
    public static List<Entry> bySerial(Handle handle, Collection<Long> serials) {
        return entries(handle, "u.monitor " + Dialect.of(handle).inNumbers(), serials.toString());
    }

    /** Those that are being checked. */
    public static List<Entry> byUrl(Handle handle, String url) {
        return entries(handle, "u.due_at IS NOT NULL AND u.url = ?", url);
    }

    static Map<Long, Instant> nextChecks(Handle handle, List<Long> serials) {
        return ImmutableMap.copyOf(handle.select(
                        "SELECT monitor, next_at FROM unscheduled_monitors WHERE next_at IS NOT NULL AND monitor "
                                + Dialect.of(handle).inNumbers(),
                        serials.toString())
                .map((row, context) -> Map.entry(row.getLong("monitor"), Columns.instant(row, "next_at")))
                .list());
    }

    /** The reports are of monitors that are being checked, and in order. Returns whether there is anything to deliver. */
    public static boolean record(Handle handle, List<Report> reports, Instant now) {
        await(handle, reports.stream().filter(it -> it.look().pending()).toList());
        Rows.write(
                handle,
                "UPDATE unscheduled_monitors SET due_at = ?, next_at = ?, unknown_ok_until = ? WHERE monitor = ?",
                reports,
                it -> Rows.of(
                        it.dueAt().toEpochMilli(),
                        Columns.millis(it.nextAt()),
                        Columns.millis(it.unknownOkUntil()),
                        it.monitor().serial()));
        return ResultRecorder.record(
                handle,
                reports.stream()
                        .filter(it -> !it.look().pending())
                        .map(it -> entry(it, requireNonNullElse(it.seenAt(), now)))
                        .toList(),
                now);
    }

    private static ResultRecorder.Entry entry(Report report, Instant now) {
        Look look = report.look();
        Result.Finding finding = new Result.Finding(
                report.monitor().spec().url().toString(),
                Location.LOCAL.name(),
                look.reason(),
                look.message(),
                null,
                null,
                null,
                look.facts());
        return new ResultRecorder.Entry(
                report.monitor().serial(),
                report.news() ? ResultRecorder.unordered() : ResultRecorder.REPEATED,
                new Result(now, null, look.timings(), finding),
                Duration.ZERO,
                Location.LOCAL.serial(),
                1,
                Comparators.max(Duration.ofMinutes(1), Duration.between(now, report.dueAt())));
    }

    private static void await(Handle handle, List<Report> reports) {
        if (!reports.isEmpty()) {
            Map<Long, ResultRecorder.Snapshot> snapshots = ResultRecorder.load(
                    handle, Lists.transform(reports, it -> it.monitor().serial()));
            Map<Long, StatusRows.Change> changes = new TreeMap<>();
            for (Report report : reports) {
                Monitor monitor = report.monitor();
                Status before = requireNonNull(snapshots.get(monitor.serial())).status();
                changes.put(
                        monitor.serial(),
                        new StatusRows.Change(
                                monitor.serial(),
                                monitor.workspace(),
                                before,
                                before.awaiting(report.look().message(), report.dueAt())));
            }
            StatusRows.write(handle, changes.values());
        }
    }

    private static List<Entry> entries(Handle handle, String condition, String value) {
        return handle.select(
                        MonitorRows.select(handle, "u.since")
                                + "JOIN unscheduled_monitors u ON u.monitor = m.serial WHERE " + condition,
                        value)
                .map((row, context) -> new Entry(MonitorRows.monitor(row), Columns.instant(row, "since")))
                .list();
    }
}
