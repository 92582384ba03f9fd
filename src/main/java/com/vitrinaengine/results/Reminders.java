package com.vitrinaengine.results;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.vitrinaengine.alerting.routing.FollowUps;
import com.vitrinaengine.alerting.routing.LateWarnings;
import com.vitrinaengine.alerting.routing.RoutingReason;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.check.Warning;
import com.vitrinaengine.core.state.MonitorState;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.history.Incidents;
import com.vitrinaengine.history.MaintenanceSpans;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.MonitorEvents;
import com.vitrinaengine.monitors.MonitorRows;
import com.vitrinaengine.monitors.MonitorSelect;
import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Isolation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells {@link FollowUps} how the open outages and warnings stand, whenever a follow-up is due or the channels have changed. */
public final class Reminders {
    private static final Logger LOG = LoggerFactory.getLogger(Reminders.class);
    private static final long RETRY_MILLIS = 60_000;

    private final Database database;
    private final Time time;

    /** For workspaces whose channels could not be caught up, the steady time of the next attempt. */
    private final Map<Long, Long> retryAt = new HashMap<>();

    public Reminders(Database database, Time time) {
        this.database = database;
        this.time = time;
    }

    /** Returns whether anything was due. A follow-up that fails is tried again later, and holds up no other. */
    public boolean work() {
        retryAt.values().removeIf(at -> at <= time.steadyMillis());
        Isolation.each(
                Iterables.filter(database.read(FollowUps::workspacesToCatchUp), it -> !retryAt.containsKey(it)),
                workspace -> database.update(handle -> FollowUps.catchUp(
                        handle,
                        workspace,
                        openOutages(handle, workspace),
                        announcedWarnings(handle, workspace),
                        time.now())),
                (workspace, cause) -> {
                    LOG.error("The channels of workspace {} could not be told of open outages", workspace, cause);
                    retryAt.put(workspace, time.steadyMillis() + RETRY_MILLIS);
                });
        List<FollowUps.Owed> due = database.read(handle -> FollowUps.due(handle, time.now()));
        if (due.isEmpty()) {
            return false;
        }
        Isolation.inBatches(
                due,
                batch -> database.update(handle -> followIfStillDue(handle, Set.copyOf(batch))),
                (failed, cause) -> {
                    LOG.error("The trouble of monitor {} could not be followed up", failed.monitorId(), cause);
                    database.update(handle -> FollowUps.postpone(handle, failed, time.now()));
                });
        return true;
    }

    private void followIfStillDue(Handle handle, Set<FollowUps.Owed> batch) {
        Instant now = time.now();
        List<FollowUps.Owed> due =
                FollowUps.due(handle, now).stream().filter(batch::contains).toList();
        followOutages(handle, due.stream().filter(it -> it.warning().isEmpty()).toList(), now);
        sendLateWarnings(
                handle, due.stream().filter(it -> it.warning().isPresent()).toList(), now);
    }

    /** In the order in which the monitors were added, since the order of their ids is random. */
    private static void followOutages(Handle handle, List<FollowUps.Owed> due, Instant now) {
        List<Long> serials = due.stream()
                .map(FollowUps.Owed::monitorId)
                .distinct()
                .map(id -> handle.select("SELECT serial FROM monitors WHERE id = ?", id)
                        .mapTo(long.class)
                        .one())
                .sorted()
                .toList();
        Map<Long, Incidents.Incident> open =
                Maps.filterValues(Incidents.latest(handle, serials), it -> it.endedAt() == null);
        List<FollowUps.OutageStatus> outages = serials.stream()
                .map(serial -> status(handle, serial, open.get(serial), now))
                .toList();
        FollowUps.send(handle, due, outages, now);
    }

    private static void sendLateWarnings(Handle handle, List<FollowUps.Owed> due, Instant now) {
        if (due.isEmpty()) {
            return;
        }
        List<MonitorWithStatus> monitors = new MonitorSelect(handle)
                .withIds(due.stream().map(FollowUps.Owed::monitorId).distinct().toList())
                .withStatus("")
                .list();
        Map<String, MonitorWithStatus> byId =
                Maps.uniqueIndex(monitors, it -> it.monitor().id());
        Set<Long> inMaintenance = MaintenanceSpans.covering(
                handle, Lists.transform(monitors, it -> it.monitor().serial()), now);
        LateWarnings.send(
                handle,
                due,
                owed -> {
                    MonitorWithStatus stored = requireNonNull(byId.get(owed.monitorId()));
                    MonitorState state = stored.status().monitorState();
                    Warning.Code code = owed.warning().orElseThrow();
                    return new LateWarnings.WarningStatus(
                            state.warnings().announced().contains(code)
                                    ? new MonitorEvents(stored.monitor()).lateWarning(state, code, now)
                                    : null,
                            inMaintenance.contains(stored.monitor().serial()) ? RoutingReason.IN_MAINTENANCE : null);
                },
                now);
    }

    private static List<FollowUps.AnnouncedWarning> announcedWarnings(Handle handle, long workspace) {
        List<FollowUps.AnnouncedWarning> warnings = new ArrayList<>();
        MonitorSelect.active(handle, workspace)
                .where("s.announced_warnings IS NOT NULL")
                .withStatus("")
                .forEach(it -> it.status()
                        .monitorState()
                        .warnings()
                        .announced()
                        .forEach(code -> warnings.add(new FollowUps.AnnouncedWarning(
                                it.monitor().id(), it.monitor().spec().route(), code))));
        return warnings;
    }

    private static List<FollowUps.OpenOutage> openOutages(Handle handle, long workspace) {
        return MonitorSelect.active(handle, workspace)
                .where("NOT m.paused AND s.announced = 'down'")
                .withStatus("")
                .map(it -> new FollowUps.OpenOutage(
                        it.monitor().id(),
                        it.monitor().spec().route(),
                        it.status().monitorState().health().since()))
                .list();
    }

    private static FollowUps.OutageStatus status(
            Handle handle, long serial, Incidents.@Nullable Incident open, Instant now) {
        MonitorWithStatus stored = MonitorRows.bySerial(handle, serial);
        Monitor monitor = stored.monitor();
        MonitorState state = stored.status().monitorState();
        Map<Long, MonitorState> parents = requireNonNull(
                        MonitorSnapshot.load(handle, List.of(serial)).get(serial))
                .parentStates(handle, Map.of());
        boolean parentJustRecovered = parents.values().stream()
                .map(MonitorState::health)
                .anyMatch(parent -> parent.state() == State.UP
                        && parent.since().isAfter(state.timeline().lastCheck()));
        boolean inMaintenance =
                !MaintenanceSpans.covering(handle, List.of(serial), now).isEmpty();
        Map<RoutingReason, Boolean> obstacles = Map.of(
                RoutingReason.NOT_CHECKED,
                !monitor.isChecked(),
                RoutingReason.NOT_DOWN,
                open == null,
                RoutingReason.ACKNOWLEDGED,
                open != null && open.acknowledgedAt() != null,
                RoutingReason.AWAITS_CHECK,
                stored.status().isOverdue(now) || parentJustRecovered,
                RoutingReason.UNSTABLE,
                state.notified().unstable(),
                RoutingReason.IN_MAINTENANCE,
                inMaintenance);
        return new FollowUps.OutageStatus(
                monitor.workspace(),
                monitor.id(),
                monitor.spec().route().withParentsDown(MonitorSnapshot.announcedDown(handle, parents)),
                Maps.filterValues(obstacles, Boolean::booleanValue).keySet(),
                type -> new MonitorEvents(monitor).followUp(stored.status(), type, requireNonNull(open), now));
    }
}
