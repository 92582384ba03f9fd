package com.vitrinaengine.monitors;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.alerting.event.Event;
import com.vitrinaengine.alerting.routing.AlertRouter;
import com.vitrinaengine.check.PassiveKind;
import com.vitrinaengine.core.net.HostTarget;
import com.vitrinaengine.core.state.MonitorState;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.history.Incidents;
import com.vitrinaengine.history.Spans;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.monitors.status.Status;
import com.vitrinaengine.monitors.status.StatusRows;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/** Starts the state of edited monitors anew, and closes their open spans, incidents and alerts. */
final class StateRestarts {
    private StateRestarts() {}

    static void restart(Handle handle, List<MonitorEdit> edits, Instant now) {
        List<Event> events = new ArrayList<>();
        Map<Long, Status> statuses = StatusRows.load(
                handle, edits.stream().map(edit -> edit.after().serial()).toList());
        List<StatusRows.StatusChange> changes = new ArrayList<>();
        List<Spans.MonitorSpan> spans = new ArrayList<>();
        for (MonitorEdit edit : edits) {
            Monitor monitor = edit.after();
            Status before = requireNonNull(statuses.get(monitor.serial()));
            // New rules alone restart only a redirected monitor: they may expect the redirect, which then needs no
            // decision.
            if (monitor.isChecked()
                    && !edit.needsRestart()
                    && before.monitorState().health().state() != State.REDIRECTED) {
                continue;
            }
            MonitorState.Decision decision = edit.moves()
                    ? before.monitorState()
                            .move(
                                    !monitor.isChecked(),
                                    isOtherSite(edit.before().spec(), monitor.spec()),
                                    now)
                    : before.monitorState().restart(!monitor.isChecked(), now);
            events.addAll(new MonitorEvents(monitor).closings(decision, now));
            decision.closedSpans()
                    .forEach(span -> spans.add(new Spans.MonitorSpan(monitor.serial(), monitor.workspace(), span)));
            if (decision.closesIncident()) {
                Incidents.close(handle, Map.of(monitor.serial(), now));
            }
            Status.Latest latest = edit.moves() ? Status.Latest.NONE : before.latest();
            changes.add(new StatusRows.StatusChange(
                    monitor.serial(),
                    monitor.workspace(),
                    before,
                    Status.restarted(decision.after(), monitor.life() == Monitor.Life.ACTIVE, latest, now)));
        }
        Spans.append(handle, spans);
        StatusRows.write(handle, changes);
        AlertRouter.route(handle, events, now);
    }

    private static boolean isOtherSite(MonitorSpec before, MonitorSpec after) {
        return (before.kind() instanceof PassiveKind) != (after.kind() instanceof PassiveKind)
                || !((before.url() instanceof HostTarget from && after.url() instanceof HostTarget to)
                        ? (from.secure() == to.secure() && from.authority().equals(to.authority()))
                        : before.url().equals(after.url()));
    }
}
