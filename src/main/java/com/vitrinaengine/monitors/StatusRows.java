package com.vitrinaengine.monitors;

import com.google.common.base.Splitter;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.state.ExpiryLadder;
import com.vitrinaengine.core.state.Health;
import com.vitrinaengine.core.state.Standing;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.core.state.Timeline;
import com.vitrinaengine.history.Sample;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Rows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The two tables that hold a {@link Status}: one is written when something changes, the narrow one at every check. */
final class StatusRows {
    static final String COLUMNS = """
            s.state, s.reason, s.since, s.failures, s.failing_since, s.announced, s.span_state, s.span_from, s.doubt_from, s.warnings,
            s.message, s.not_after, p.shown, p.due_by, p.sequence, p.span_last, p.span_until, p.checked_at,
            p.outcome, p.status, p.dns, p.connect, p.tls, p.first_byte, p.total, p.finding""";
    static final String JOIN =
            " JOIN monitor_states s ON s.monitor = m.serial JOIN monitor_pulses p ON p.monitor = m.serial ";

    /** {@link Status#state} in SQL, given :now. */
    static final String STATE = "CASE WHEN p.due_by < :now THEN 'unknown' ELSE p.shown END";

    private StatusRows() {}

    /** @param before null for a new monitor */
    record Change(long monitor, long workspace, @Nullable Status before, Status after) {}

    static Status read(ResultSet row) throws SQLException {
        Health health = new Health(
                Columns.code(row, "state", State.class),
                Columns.codeOrNull(row, "reason", Reason.class),
                Columns.instant(row, "since"),
                row.getInt("failures"),
                Columns.instantOrNull(row, "failing_since"),
                Columns.code(row, "announced", State.class));
        Timeline timeline = new Timeline(
                Columns.codeOrNull(row, "span_state", State.class),
                Columns.instant(row, "span_from"),
                Columns.instantOrNull(row, "doubt_from"),
                Columns.instant(row, "span_last"),
                Columns.instant(row, "span_until"));
        return new Status(
                new Standing(health, timeline, ladder(row.getString("warnings")), row.getLong("sequence")),
                Columns.codeOrNull(row, "shown", State.class),
                Columns.instantOrNull(row, "due_by"),
                new Status.Latest(
                        Columns.instantOrNull(row, "checked_at"),
                        Columns.codeOrNull(row, "outcome", Outcome.class),
                        Columns.intOrNull(row, "status"),
                        Sample.timings(row),
                        row.getLong("finding"),
                        row.getString("message"),
                        Columns.instantOrNull(row, "not_after")));
    }

    static void write(Handle handle, Collection<Change> changes) {
        List<Change> added =
                changes.stream().filter(change -> change.before() == null).toList();
        Rows.write(
                handle,
                "INSERT INTO monitor_states (monitor, workspace, state, since, failures, announced, span_from) VALUES (?, ?, '', 0, 0, '', 0)",
                added,
                change -> Rows.of(change.monitor(), change.workspace()));
        Rows.write(
                handle,
                "INSERT INTO monitor_pulses (monitor, workspace, sequence, span_last, span_until, finding) VALUES (?, ?, 0, 0, 0, 0)",
                added,
                change -> Rows.of(change.monitor(), change.workspace()));
        Rows.write(
                handle,
                """
                UPDATE monitor_states SET state = ?, reason = ?, since = ?, failures = ?, failing_since = ?, announced = ?, span_state = ?,
                  span_from = ?, doubt_from = ?, warnings = ?, message = ?, not_after = ? WHERE monitor = ?""",
                changes.stream().filter(StatusRows::altersState).toList(),
                change -> state(change.monitor(), change.after()));
        Rows.write(handle, """
                UPDATE monitor_pulses SET shown = ?, due_by = ?, sequence = ?, span_last = ?, span_until = ?, checked_at = ?,
                  outcome = ?, status = ?, dns = ?, connect = ?, tls = ?, first_byte = ?, total = ?, finding = ? WHERE monitor = ?""", changes, change -> pulse(change.monitor(), change.after()));
    }

    private static boolean altersState(Change change) {
        Status before = change.before();
        return before == null || !Arrays.equals(state(0, before), state(0, change.after()));
    }

    private static @Nullable Object[] state(long monitor, Status status) {
        Health health = status.standing().health();
        Timeline timeline = status.standing().timeline();
        return Rows.of(
                Text.code(health.state()),
                Columns.code(health.reason()),
                health.since().toEpochMilli(),
                health.failures(),
                Columns.millis(health.failingSince()),
                Text.code(health.announced()),
                Columns.code(timeline.state()),
                timeline.from().toEpochMilli(),
                Columns.millis(timeline.doubtFrom()),
                warnings(status.standing().ladder()),
                status.latest().message(),
                Columns.millis(status.latest().notAfter()),
                monitor);
    }

    private static @Nullable Object[] pulse(long monitor, Status status) {
        Timeline timeline = status.standing().timeline();
        Status.Latest latest = status.latest();
        Timings timings = latest.timings();
        return Rows.of(
                Columns.code(status.shown()),
                Columns.millis(status.dueBy()),
                status.standing().sequence(),
                timeline.last().toEpochMilli(),
                timeline.until().toEpochMilli(),
                Columns.millis(latest.at()),
                Columns.code(latest.outcome()),
                latest.status(),
                timings.dns(),
                timings.connect(),
                timings.tls(),
                timings.firstByte(),
                timings.total(),
                latest.finding(),
                monitor);
    }

    /** One warning a line: fingerprint, expiry, threshold in days, and whether renewal was announced. */
    private static @Nullable String warnings(ExpiryLadder ladder) {
        return ladder.warnings().isEmpty()
                ? null
                : ladder.warnings().stream()
                        .map(it -> it.fingerprint() + " " + it.notAfter().toEpochMilli() + " " + it.days() + " "
                                + it.renewed())
                        .collect(Collectors.joining("\n"));
    }

    private static ExpiryLadder ladder(@Nullable String stored) {
        return stored == null
                ? ExpiryLadder.NONE
                : new ExpiryLadder(stored.lines()
                        .map(Splitter.on(' ')::splitToList)
                        .map(words -> new ExpiryLadder.Warning(
                                words.get(0),
                                Instant.ofEpochMilli(Long.parseLong(words.get(1))),
                                Integer.parseInt(words.get(2)),
                                Boolean.parseBoolean(words.get(3))))
                        .toList());
    }
}
