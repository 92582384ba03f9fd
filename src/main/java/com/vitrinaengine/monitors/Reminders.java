package com.vitrinaengine.monitors;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.alerting.routing.FollowUps;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.state.EventType;
import com.vitrinaengine.core.state.MonitorState;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.history.Incidents;
import com.vitrinaengine.history.MaintenanceSpans;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Isolation;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows open outages up: reminders, escalation, and channels that have yet to hear of them. */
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
                database.read(FollowUps::workspacesToCatchUp).stream()
                        .filter(it -> !retryAt.containsKey(it))
                        .toList(),
                workspace -> database.update(
                        handle -> FollowUps.catchUp(handle, workspace, openOutages(handle, workspace), time.now())),
                (workspace, cause) -> {
                    LOG.error("The channels of workspace {} could not be told of open outages", workspace, cause);
                    retryAt.put(workspace, time.steadyMillis() + RETRY_MILLIS);
                });
        List<FollowUps.Due> due = database.read(handle -> FollowUps.due(handle, time.now()));
        if (due.isEmpty()) {
            return false;
        }
        Isolation.inBatches(
                due,
                batch -> database.update(handle -> followIfStillDue(handle, Set.copyOf(batch))),
                (failed, cause) -> {
                    LOG.error("The outage of monitor {} could not be followed up", failed.monitorId(), cause);
                    database.update(handle -> FollowUps.postpone(handle, failed, time.now()));
                });
        return true;
    }

    /** In the order in which the monitors were added, since that of their ids is random. */
    private void followIfStillDue(Handle handle, Set<FollowUps.Due> batch) {
        FollowUps.due(handle, time.now()).stream()
                .filter(batch::contains)
                .map(due -> Map.entry(serialOf(handle, due), due))
                .sorted(Map.Entry.comparingByKey())
                .forEach(it -> follow(handle, MonitorRows.bySerial(handle, it.getKey()), it.getValue(), time.now()));
    }

    private static long serialOf(Handle handle, FollowUps.Due due) {
        return handle.select("SELECT serial FROM monitors WHERE id = ?", due.monitorId())
                .mapTo(long.class)
                .one();
    }

    private static List<FollowUps.Outage> openOutages(Handle handle, long workspace) {
        return handle.select(
                        MonitorRows.selectWithStatus(handle)
                                + "WHERE m.life = 'active' AND m.workspace = ? AND NOT m.paused AND s.announced = 'down'",
                        workspace)
                .map((row, context) -> MonitorRows.watched(row))
                .map(it -> new FollowUps.Outage(
                        it.monitor().id(),
                        it.monitor().spec().route(),
                        it.status().monitorState().health().since()))
                .list();
    }

    private static void follow(Handle handle, MonitorWithStatus watched, FollowUps.Due due, Instant now) {
        Optional<Incidents.Incident> open =
                Incidents.latest(handle, watched.monitor().serial()).filter(it -> it.endedAt() == null);
        // An acknowledgement stops reminders and escalation, but a channel is still to know of the outage.
        boolean acknowledged = due.type() != EventType.MONITOR_DOWN
                && open.filter(it -> it.acknowledgedAt() != null).isPresent();
        if (acknowledged
                || !watched.monitor().isChecked()
                || due.isUnwanted(watched.monitor().spec().route())) {
            FollowUps.cancel(handle, due);
        } else if (open.isEmpty() || mustWait(handle, watched, due, now)) {
            FollowUps.postpone(handle, due, now);
        } else {
            FollowUps.send(
                    handle,
                    due,
                    new MonitorEvents(watched.monitor()).followUp(watched.status(), due.type(), open.get(), now));
        }
    }

    /** After a restart of Vitrina, and after a parent's recovery, the next check says whether it is still down. */
    private static boolean mustWait(Handle handle, MonitorWithStatus watched, FollowUps.Due due, Instant now) {
        long serial = watched.monitor().serial();
        MonitorState monitorState = watched.status().monitorState();
        ResultRecorder.Snapshot snapshot =
                requireNonNull(ResultRecorder.load(handle, List.of(serial)).get(serial));
        return watched.status().isOverdue(now)
                || (due.heard() && monitorState.notified().unstable())
                || !MaintenanceSpans.covering(handle, List.of(serial), now).isEmpty()
                || FollowUps.knowsOfAny(handle, due, ResultRecorder.parentsDown(handle, snapshot, Map.of()))
                || ResultRecorder.parents(handle, snapshot, Map.of()).values().stream()
                        .anyMatch(parent -> parent.health().state() == State.UP
                                && parent.health()
                                        .since()
                                        .isAfter(monitorState.timeline().lastCheck()));
    }
}
