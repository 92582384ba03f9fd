package com.vitrinaengine.monitors;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.vitrinaengine.alerting.event.Event;
import com.vitrinaengine.alerting.routing.AlertRouter;
import com.vitrinaengine.alerting.routing.FollowUps;
import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.state.DecisionSettings;
import com.vitrinaengine.core.state.MonitorState;
import com.vitrinaengine.core.state.Muting;
import com.vitrinaengine.core.state.ObservedState;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.history.Findings;
import com.vitrinaengine.history.Incidents;
import com.vitrinaengine.history.MaintenanceSpans;
import com.vitrinaengine.history.Results;
import com.vitrinaengine.history.Spans;
import com.vitrinaengine.store.AdvisoryLock;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Isolation;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Records results: loads where each monitor stands, lets core decide, and writes history, state and alerts as one. */
public final class ResultRecorder {

    /**
     * @param sequence see {@link MonitorState#isLate}
     * @param timeout of the request, which a twin may have lengthened
     * @param probe the serial of the location
     * @param locationCount how many locations take turns with the monitor
     * @param gap how long it may be until its next check: more than its interval where twins take turns with it
     */
    public record Entry(
            long monitor, long sequence, Result result, Duration timeout, int probe, int locationCount, Duration gap) {}

    /** What deciding needs of a monitor. */
    record Snapshot(
            long workspace,
            String url,
            boolean checked,
            Duration interval,
            int confirmAfter,
            @Nullable Duration slowAfter,
            List<Long> parents,
            Status status) {
        Snapshot with(Status next) {
            return new Snapshot(workspace, url, checked, interval, confirmAfter, slowAfter, parents, next);
        }
    }

    /** The sequence of a result that only repeats what is known. History keeps it if it says something else after all. */
    static final long REPEATED = -1;

    private final Handle handle;
    private final Map<Long, Snapshot> before;
    private final Map<Long, Snapshot> after = new TreeMap<>();
    private final List<Results.NewResult> results = new ArrayList<>();
    private final List<Spans.MonitorSpan> spans = new ArrayList<>();
    private final List<Event> events = new ArrayList<>();
    private final List<Long> stillDown = new ArrayList<>();

    /** At most one of each monitor, in the order in which they were decided. */
    private final Map<Long, Change> changes = new LinkedHashMap<>();

    /** Few batches have anything to announce, and only those wait their turn for it and read the windows. */
    private final Supplier<ListMultimap<Long, Period>> maintenance;

    /** A decision that opens or closes an incident, or has something to announce. */
    private record Change(
            long monitor, long workspace, MonitorState.Decision decision, Result result, List<String> parentsDown) {}

    private ResultRecorder(Handle handle, List<Entry> entries, Instant now) {
        this.handle = handle;
        List<Long> monitors = entries.stream().map(Entry::monitor).toList();
        if (Dialect.of(handle) == Dialect.POSTGRESQL) {
            // In one order, so that two servers cannot each wait for the other; and before they are read, so that they
            // are read as the other left them.
            handle.execute(
                    "SELECT COUNT(*) FROM (SELECT 1 FROM monitor_pulses WHERE monitor " + Dialect.POSTGRESQL.inNumbers()
                            + " ORDER BY monitor" + Dialect.POSTGRESQL.forUpdate() + ") locked",
                    monitors.toString());
        }
        before = load(handle, monitors);
        maintenance = Suppliers.memoize(() -> {
            AdvisoryLock.EVENTS.take(handle);
            List<Instant> times = Lists.transform(entries, it -> it.result().at());
            return MaintenanceSpans.holdingAlerts(
                    handle, monitors, new Period(Collections.min(times), Collections.max(times)), now);
        });
    }

    /**
     * Returns whether there is anything to deliver. A monitor whose result cannot be recorded is {@link SetAside set aside}.
     * It may be called from {@link Database#writeAlongside}.
     */
    public static boolean record(Handle handle, List<Entry> entries, Instant now) {
        AtomicBoolean anyEvent = new AtomicBoolean();
        Isolation.inSavepoints(
                handle,
                entries,
                part -> {
                    ResultRecorder recorder = new ResultRecorder(handle, part, now);
                    part.forEach(recorder::decide);
                    anyEvent.compareAndSet(false, recorder.write(now));
                },
                (entry, cause) -> SetAside.afterFailure(handle, entry.monitor(), cause, now));
        return anyEvent.get();
    }

    private void decide(Entry entry) {
        long monitor = entry.monitor();
        Snapshot snapshot = after.getOrDefault(monitor, before.get(monitor));
        // It was paused, deleted or pointed elsewhere while the check was under way.
        if (snapshot == null
                || !snapshot.checked()
                || !snapshot.url().equals(entry.result().finding().url())) {
            return;
        }
        Status status = snapshot.status();
        // A check that was under way when the damage was found must not show the monitor as checked.
        if (status.causeOfSettingAside() != null
                && MonitorRows.bySerial(handle, monitor).monitor().damage() != null) {
            return;
        }
        Result result = status.monitorState().interpret(entry.result());
        long digest = Findings.digest(result.finding());
        Instant previous = status.latest().at();
        boolean same = previous != null && digest == status.latest().finding();
        // Where results may be left out of history, the latest one's finding may never have been stored.
        boolean known = same && entry.sequence() >= 0 && Findings.sameDay(requireNonNull(previous), result.at());
        if (entry.sequence() != REPEATED || !same) {
            results.add(new Results.NewResult(
                    monitor,
                    snapshot.workspace(),
                    entry.sequence() == REPEATED ? unordered() : entry.sequence(),
                    entry.probe(),
                    result,
                    digest,
                    !known));
        }
        if (status.monitorState().isLate(entry.sequence())) {
            return;
        }
        MonitorState.Decision decision = status.monitorState()
                .decide(
                        result,
                        entry.sequence(),
                        new DecisionSettings(
                                entry.gap(), snapshot.confirmAfter(), entry.locationCount(), snapshot.slowAfter()),
                        observed -> muting(entry, snapshot, observed));
        after.put(monitor, snapshot.with(status.after(decision.after(), result, digest, entry.gap(), entry.timeout())));
        decision.closedSpans().forEach(span -> spans.add(new Spans.MonitorSpan(monitor, snapshot.workspace(), span)));

        boolean announces = !decision.announcements().isEmpty();
        if (announces || decision.opensIncident() || decision.closesIncident()) {
            if (changes.containsKey(monitor)) {
                writeChanges();
            }
            changes.put(
                    monitor,
                    new Change(
                            monitor,
                            snapshot.workspace(),
                            decision,
                            result,
                            announces ? parentsDown(handle, snapshot, after) : List.of()));
        }
        if (!announces && result.outcome() == Outcome.DOWN && decision.after().isAnnouncedDown()) {
            stillDown.add(monitor);
        }
    }

    /** Opens and closes their incidents and makes their events, in a few statements however many they are. */
    private void writeChanges() {
        Incidents.open(
                handle,
                changes.values().stream()
                        .filter(it -> it.decision().opensIncident())
                        .map(it -> new Incidents.Opening(
                                it.monitor(),
                                it.workspace(),
                                it.decision().after().health().since(),
                                it.result().finding()))
                        .toList());
        Incidents.close(
                handle,
                changes.values().stream()
                        .filter(it -> it.decision().closesIncident())
                        .collect(Collectors.toMap(
                                Change::monitor, it -> it.result().at())));
        changes.values().removeIf(it -> it.decision().announcements().isEmpty());
        if (!changes.isEmpty()) {
            List<Long> serials = List.copyOf(changes.keySet());
            Map<Long, Monitor> monitors = MonitorRows.bySerials(handle, serials);
            Map<Long, Incidents.Incident> incidents = Incidents.latest(handle, serials);
            changes.forEach((serial, it) -> events.addAll(new MonitorEvents(requireNonNull(monitors.get(serial)))
                    .of(incidents.get(serial), it.decision(), it.result(), it.parentsDown())));
            changes.clear();
        }
    }

    private boolean write(Instant now) {
        writeChanges();
        Results.append(handle, results);
        Spans.append(handle, spans);
        StatusRows.write(
                handle,
                after.entrySet().stream()
                        .map(it -> new StatusRows.Change(
                                it.getKey(),
                                it.getValue().workspace(),
                                requireNonNull(before.get(it.getKey())).status(),
                                it.getValue().status()))
                        .toList());
        AlertRouter.route(handle, events, now);
        return FollowUps.wakeHeld(handle, stillDown, now) || !events.isEmpty();
    }

    /** A sequence that only keeps a result's row apart from the others. */
    static long unordered() {
        return ThreadLocalRandom.current().nextLong(Long.MIN_VALUE, REPEATED);
    }

    static Map<Long, Snapshot> load(Handle handle, List<Long> monitors) {
        Map<Long, Snapshot> snapshots = new HashMap<>();
        handle.select(
                        "SELECT m.serial, m.workspace, m.url, m.life = 'active' AND NOT m.paused AS checked, m.interval_minutes, m.confirm_after, m.slow_after_millis, m.parents, "
                                + StatusRows.COLUMNS + " FROM monitors m" + StatusRows.JOIN
                                + "WHERE m.serial " + Dialect.of(handle).inNumbers(),
                        monitors.toString())
                .map((row, context) -> Map.entry(
                        row.getLong("serial"),
                        new Snapshot(
                                row.getLong("workspace"),
                                row.getString("url"),
                                row.getBoolean("checked"),
                                Duration.ofMinutes(row.getInt("interval_minutes")),
                                CheckSchedule.confirmAfter(
                                        MonitorRows.chosenConfirmAfter(row), row.getInt("interval_minutes")),
                                MonitorRows.slowAfter(row),
                                Dependencies.parents(row),
                                StatusRows.read(row))))
                .forEach(snapshot -> snapshots.put(snapshot.getKey(), snapshot.getValue()));
        return snapshots;
    }

    private Muting muting(Entry entry, Snapshot snapshot, ObservedState observed) {
        Instant at = entry.result().at();
        if (maintenance.get().get(entry.monitor()).stream().anyMatch(window -> window.contains(at))) {
            return Muting.MAINTENANCE;
        }
        Instant since = observed.troubleSince();
        Instant confirmedAt = since.plus(snapshot.interval().multipliedBy(snapshot.confirmAfter() - 1L));
        return parents(handle, snapshot, after).values().stream()
                .map(parent -> Muting.by(parent, since, confirmedAt, new Period(at, at.plus(entry.gap()))))
                .max(Comparator.naturalOrder())
                .orElse(Muting.NONE);
    }

    /** The ids of those of its parents whose outage has been announced. */
    static List<String> parentsDown(Handle handle, Snapshot snapshot, Map<Long, Snapshot> unwritten) {
        Set<Long> down = Maps.filterValues(parents(handle, snapshot, unwritten), MonitorState::isAnnouncedDown)
                .keySet();
        return down.isEmpty()
                ? List.of()
                : handle.select(
                                "SELECT id FROM monitors WHERE serial "
                                        + Dialect.of(handle).inNumbers(),
                                down.toString())
                        .mapTo(String.class)
                        .list();
    }

    /** Those that are being checked, by serial. */
    static Map<Long, MonitorState> parents(Handle handle, Snapshot snapshot, Map<Long, Snapshot> unwritten) {
        Map<Long, Snapshot> parents = snapshot.parents().isEmpty() ? new HashMap<>() : load(handle, snapshot.parents());
        parents.replaceAll(unwritten::getOrDefault);
        return Maps.transformValues(
                Maps.filterValues(parents, Snapshot::checked),
                parent -> parent.status().monitorState());
    }
}
