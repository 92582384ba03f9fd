package com.vitrinaengine.results;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Facts;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.MonitorRows;
import com.vitrinaengine.monitors.status.Status;
import com.vitrinaengine.monitors.status.StatusBatch;
import com.vitrinaengine.monitors.status.StatusRows;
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
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * The monitors of passive kinds, and when each is next evaluated. An evaluation is one transaction, so any server may
 * make it. Like a check, it stands for the time until the next.
 */
public final class PassiveMonitors {
    /** Evaluations are never this far apart, so a later due time was stored before the clock stepped back. */
    private static final Duration MAX_EVALUATION_GAP = Duration.ofMinutes(30);

    private PassiveMonitors() {}

    /** @param checkedSince when the monitor was added, resumed or given another URL */
    public record PassiveMonitor(Monitor monitor, Instant checkedSince) {
        public long serial() {
            return monitor.serial();
        }
    }

    /**
     * @param reason null if the monitor is up or pending
     * @param unknownOkUntil until this time, an unknown monitor is not announced as unchecked
     */
    public record PassiveVerdict(
            @Nullable Reason reason,
            Phrase message,
            Facts facts,
            Timings timings,
            boolean pending,
            @Nullable Instant unknownOkUntil) {
        public static PassiveVerdict of(@Nullable Reason reason, Phrase message, Timings timings) {
            return new PassiveVerdict(reason, message, Facts.NONE, timings, false, null);
        }

        /** For a monitor that has had no signal or answer yet. */
        public static PassiveVerdict pending(Phrase why) {
            return new PassiveVerdict(null, why, Facts.NONE, Timings.NOTHING_SENT, true, null);
        }
    }

    /**
     * The outcome of one evaluation.
     *
     * @param alwaysKept whether history keeps it even if it equals the previous result, as for a new signal or answer
     * @param dueAt when to evaluate the monitor again, within half an hour
     * @param nextCheckAt the time that pages and the API show as the monitor's next check
     * @param at the time that history gives the result
     */
    public record PassiveResult(
            Monitor monitor,
            PassiveVerdict verdict,
            boolean alwaysKept,
            Instant dueAt,
            @Nullable Instant nextCheckAt,
            Instant at) {}

    /** The monitors that are due for an evaluation, the longest overdue first. */
    public static List<PassiveMonitor> due(Handle handle, String kind, Instant now, int limit) {
        String whereDue = "SELECT monitor FROM passive_monitors WHERE kind = ? AND due_at ";
        List<Long> serials = new ArrayList<>(handle.select(whereDue + "<= ? ORDER BY due_at LIMIT ?", kind, now, limit)
                .mapTo(long.class)
                .list());
        Instant tooLate = now.plus(MAX_EVALUATION_GAP);
        serials.addAll(handle.select(whereDue + "> ? LIMIT ?", kind, tooLate, limit - serials.size())
                .mapTo(long.class)
                .list());
        return serials.isEmpty() ? List.of() : bySerial(handle, serials);
    }

    /** Sets aside the monitors whose stored settings are damaged, and returns the others. */
    public static List<PassiveMonitor> withoutDamaged(Handle handle, List<PassiveMonitor> monitors, Instant now) {
        monitors.stream()
                .filter(it -> it.monitor().damage() != null)
                .forEach(it -> SetAside.damaged(handle, it.monitor(), now));
        return monitors.stream().filter(it -> it.monitor().damage() == null).toList();
    }

    public static boolean anyChecked(Handle handle, String kind) {
        return handle.select(
                        "SELECT EXISTS (SELECT 1 FROM passive_monitors WHERE kind = ? AND due_at IS NOT NULL)", kind)
                .mapTo(boolean.class)
                .one();
    }

    /** Includes paused and removed monitors. */
    public static List<PassiveMonitor> bySerial(Handle handle, Collection<Long> serials) {
        return select(handle, "u.monitor " + Dialect.of(handle).inNumbers(), serials.toString());
    }

    /** Leaves out paused and removed monitors. */
    public static List<PassiveMonitor> byUrl(Handle handle, String url) {
        return select(handle, "u.due_at IS NOT NULL AND u.url = ?", url);
    }

    /** The results must be in order, and of monitors that are neither paused nor removed. Returns whether there is anything to deliver. */
    public static boolean record(Handle handle, List<PassiveResult> results, Instant now) {
        recordPending(
                handle, results.stream().filter(it -> it.verdict().pending()).toList(), now);
        Rows.write(
                handle,
                "UPDATE passive_monitors SET due_at = ?, next_at = ?, unknown_ok_until = ? WHERE monitor = ?",
                results,
                it -> Rows.of(
                        it.dueAt().toEpochMilli(),
                        Columns.millis(it.nextCheckAt()),
                        Columns.millis(it.verdict().unknownOkUntil()),
                        it.monitor().serial()));
        List<UnstoredResult> decided = results.stream()
                .filter(it -> !it.verdict().pending())
                .map(PassiveMonitors::toRecord)
                .toList();
        return ResultRecorder.record(handle, decided, now);
    }

    private static UnstoredResult toRecord(PassiveResult result) {
        PassiveVerdict verdict = result.verdict();
        Result.Finding finding = new Result.Finding(
                result.monitor().spec().url().toString(),
                Location.LOCAL.name(),
                verdict.reason(),
                verdict.message(),
                null,
                null,
                null,
                verdict.facts());
        return new UnstoredResult(
                result.monitor().serial(),
                result.alwaysKept() ? UnstoredResult.unordered() : UnstoredResult.REPEATED,
                new Result(result.at(), null, verdict.timings(), finding),
                Duration.ZERO,
                Location.LOCAL.serial(),
                1,
                Comparators.max(Duration.ofMinutes(1), Duration.between(result.at(), result.dueAt())));
    }

    private static void recordPending(Handle handle, List<PassiveResult> results, Instant now) {
        if (!results.isEmpty()) {
            Map<Long, Status> statuses = StatusRows.load(
                    handle, Lists.transform(results, it -> it.monitor().serial()));
            StatusBatch batch = new StatusBatch();
            for (PassiveResult result : results) {
                Monitor monitor = result.monitor();
                Status before = requireNonNull(statuses.get(monitor.serial()));
                Status next = before.awaiting(result.verdict().message(), result.dueAt());
                batch.put(monitor.serial(), monitor.workspace(), before, next, List.of());
            }
            batch.write(handle, now);
        }
    }

    private static List<PassiveMonitor> select(Handle handle, String condition, String value) {
        return handle.select(
                        MonitorRows.select(handle, "u.since") + "JOIN passive_monitors u ON u.monitor = m.serial WHERE "
                                + condition,
                        value)
                .map((row, context) -> new PassiveMonitor(MonitorRows.monitor(row), Columns.instant(row, "since")))
                .list();
    }
}
