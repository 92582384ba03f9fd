package com.vitrinaengine.monitors;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.state.FailurePattern;
import com.vitrinaengine.core.state.Health;
import com.vitrinaengine.core.state.MonitorState;
import com.vitrinaengine.core.state.NotifiedState;
import com.vitrinaengine.core.state.RecentChecks;
import com.vitrinaengine.core.state.Span;
import com.vitrinaengine.core.state.Speed;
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
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The two tables that hold a {@link Status}: one is written when something changes, the narrow one at every check. */
final class StatusRows {
    static final String COLUMNS = """
            s.state, s.reason, s.since, s.failures, s.failing_since, s.announced, s.span_state, s.span_from, s.doubt_from, s.warnings, s.sightings,
            s.message, s.not_after, s.announced_slow, s.outages, s.unstable, s.slow, s.slow_streak, s.slow_since, s.served, s.location,
            s.address_sightings, s.recent_failures, s.intermittent, s.partial_since, s.announced_partial, s.announced_unchecked, s.domain_expiry, s.latest_reason, s.http_version, s.sent_expiry, s.failed_address,
            p.shown, p.due_by, p.sequence, p.span_last, p.span_until, p.checked_at,
            p.outcome, p.status, p.dns, p.connect, p.tls, p.first_byte, p.total, p.finding""";
    static final String JOIN =
            " JOIN monitor_states s ON s.monitor = m.serial JOIN monitor_pulses p ON p.monitor = m.serial ";

    /** {@link Status#state} in SQL, given :now. */
    static final String STATE = "CASE WHEN p.due_by < :now THEN 'unknown' ELSE p.shown END";

    private static final String WRITE_STATE = upsert(
            "monitor_states",
            "state, reason, since, failures, failing_since, announced, span_state, span_from, doubt_from, warnings, sightings, message, not_after, announced_slow, outages, unstable, slow, slow_streak, slow_since, served, location,"
                    + " address_sightings, recent_failures, intermittent, partial_since, announced_partial, announced_unchecked, domain_expiry, latest_reason, http_version, sent_expiry, failed_address");
    private static final String WRITE_PULSE = upsert(
            "monitor_pulses",
            "shown, partial, due_by, sequence, span_last, span_until, checked_at, outcome, status, dns, connect, tls, first_byte, total, finding");

    private static final Map<NotifiedState.Condition, String> CONDITION_COLUMNS = Map.of(
            NotifiedState.Condition.PARTIAL,
            "announced_partial",
            NotifiedState.Condition.SLOW,
            "announced_slow",
            NotifiedState.Condition.UNCHECKED,
            "announced_unchecked");

    private StatusRows() {}

    /** @param before null to write both rows whatever has changed, as for a new monitor */
    record Change(long monitor, long workspace, @Nullable Status before, Status after) {}

    /** All of it is worked out from results, so a damaged part starts afresh, and the next results rebuild it. */
    static Status read(ResultSet row) throws SQLException {
        MonitorState fresh = MonitorState.fresh(Columns.instant(row, "since"));
        // If one of these two is damaged, the other says whether an outage is open, so that it still ends.
        State state = Columns.orElse(
                () -> Columns.code(row, "state", State.class),
                () -> "down".equals(row.getString("announced")) ? State.DOWN : State.PENDING);
        State announced = Columns.orElse(
                () -> Columns.code(row, "announced", State.class), () -> state == State.DOWN ? State.DOWN : State.UP);
        Health health = new Health(
                state,
                codeIfReadable(row, "reason", Reason.class),
                Columns.instant(row, "since"),
                row.getInt("failures"),
                Columns.instantOrNull(row, "failing_since"));
        Timeline timeline = new Timeline(
                codeIfReadable(row, "span_state", Span.Kind.class),
                Columns.instant(row, "span_from"),
                Columns.instantOrNull(row, "doubt_from"),
                Columns.instant(row, "span_last"),
                Columns.instant(row, "span_until"));
        return new Status(
                new MonitorState(
                        health,
                        timeline,
                        Columns.orElse(() -> StatusColumns.ladder(row.getString("warnings")), fresh::ladder),
                        Columns.orElse(() -> failures(row), fresh::failures),
                        new Speed(
                                row.getInt("slow_streak"),
                                Columns.instantOrNull(row, "slow_since"),
                                row.getBoolean("slow")),
                        new NotifiedState(
                                announced,
                                announcedConditions(row),
                                Columns.orElse(() -> outages(row.getString("outages")), List::of),
                                row.getBoolean("unstable")),
                        row.getBoolean("served"),
                        row.getLong("sequence")),
                row.getString("shown") == null ? null : shown(row, "shown"),
                Columns.instantOrNull(row, "due_by"),
                latest(row));
    }

    /** Unknown if the column is damaged. */
    static State shown(ResultSet row, String column) throws SQLException {
        return Columns.orElse(() -> Columns.code(row, column, State.class), () -> State.UNKNOWN);
    }

    private static FailurePattern failures(ResultSet row) throws SQLException {
        return new FailurePattern(
                StatusColumns.sightings(row.getString("sightings")),
                StatusColumns.sightings(row.getString("address_sightings")),
                new RecentChecks(row.getInt("recent_failures"), row.getBoolean("intermittent")),
                Columns.instantOrNull(row, "partial_since"));
    }

    private static Status.Latest latest(ResultSet row) throws SQLException {
        return new Status.Latest(
                Columns.instantOrNull(row, "checked_at"),
                codeIfReadable(row, "outcome", Outcome.class),
                Columns.intOrNull(row, "status"),
                Sample.timings(row),
                row.getLong("finding"),
                Columns.phraseOrNull(row, "message"),
                Columns.instantOrNull(row, "not_after"),
                Columns.instantOrNull(row, "domain_expiry"),
                row.getString("location"),
                new Status.Detail(
                        codeIfReadable(row, "latest_reason", Reason.class),
                        row.getString("http_version"),
                        Columns.instantOrNull(row, "sent_expiry"),
                        row.getString("failed_address")));
    }

    private static <E extends Enum<E>> @Nullable E codeIfReadable(ResultSet row, String column, Class<E> type)
            throws SQLException {
        return Columns.orNull(() -> Columns.codeOrNull(row, column, type));
    }

    static void write(Handle handle, Collection<Change> changes) {

        Rows.write(
                handle,
                WRITE_STATE,
                changes.stream().filter(StatusRows::altersState).toList(),
                change -> state(change, change.after()));
        Rows.write(handle, WRITE_PULSE, changes, StatusRows::pulse);
    }

    /** An upsert, because PostgreSQL's driver can send many of those as one statement. */
    private static String upsert(String table, String columns) {
        List<String> names = Splitter.on(", ").splitToList(columns);
        return "INSERT INTO " + table + " (monitor, workspace, " + columns + ") VALUES (?, ?"
                + ", ?".repeat(names.size()) + ") ON CONFLICT (monitor) DO UPDATE SET "
                + names.stream().map(name -> name + " = excluded." + name).collect(Collectors.joining(", "));
    }

    private static boolean altersState(Change change) {
        Status before = change.before();
        return before == null || !Arrays.equals(state(change, before), state(change, change.after()));
    }

    private static @Nullable Object[] state(Change change, Status status) {
        Health health = status.monitorState().health();
        Timeline timeline = status.monitorState().timeline();
        NotifiedState told = status.monitorState().told();
        Speed speed = status.monitorState().speed();
        FailurePattern failures = status.monitorState().failures();
        return Rows.of(
                change.monitor(),
                change.workspace(),
                Text.code(health.state()),
                Columns.code(health.reason()),
                health.since().toEpochMilli(),
                health.failures(),
                Columns.millis(health.failingSince()),
                Text.code(told.state()),
                Columns.code(timeline.state()),
                timeline.from().toEpochMilli(),
                Columns.millis(timeline.doubtFrom()),
                StatusColumns.encode(status.monitorState().ladder()),
                StatusColumns.encode(failures.locations()),
                Columns.text(status.latest().message()),
                Columns.millis(status.latest().notAfter()),
                told.has(NotifiedState.Condition.SLOW),
                told.outages().isEmpty() ? null : Joiner.on(' ').join(told.outages()),
                told.unstable(),
                speed.confirmed(),
                speed.streak(),
                Columns.millis(speed.since()),
                status.monitorState().served(),
                status.latest().location(),
                StatusColumns.encode(failures.addresses()),
                failures.recent().failures(),
                failures.recent().intermittent(),
                Columns.millis(failures.partialSince()),
                told.has(NotifiedState.Condition.PARTIAL),
                told.has(NotifiedState.Condition.UNCHECKED),
                Columns.millis(status.latest().domainExpiry()),
                Columns.code(status.latest().detail().reason()),
                status.latest().detail().httpVersion(),
                Columns.millis(status.latest().detail().sentUntil()),
                status.latest().detail().failedAddress());
    }

    private static Set<NotifiedState.Condition> announcedConditions(ResultSet row) throws SQLException {
        Set<NotifiedState.Condition> announced = EnumSet.noneOf(NotifiedState.Condition.class);
        for (Map.Entry<NotifiedState.Condition, String> column : CONDITION_COLUMNS.entrySet()) {
            if (row.getBoolean(column.getValue())) {
                announced.add(column.getKey());
            }
        }
        return Sets.immutableEnumSet(announced);
    }

    private static List<Instant> outages(@Nullable String stored) {
        return stored == null
                ? List.of()
                : Splitter.on(' ').splitToStream(stored).map(Instant::parse).toList();
    }

    private static @Nullable Object[] pulse(Change change) {
        Status status = change.after();
        Timeline timeline = status.monitorState().timeline();
        Status.Latest latest = status.latest();
        Timings timings = latest.timings();
        return Rows.of(
                change.monitor(),
                change.workspace(),
                Columns.code(status.shown()),
                status.monitorState().isPartial(),
                Columns.millis(status.dueBy()),
                status.monitorState().sequence(),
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
                latest.finding());
    }
}
