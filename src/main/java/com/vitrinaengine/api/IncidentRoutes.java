package com.vitrinaengine.api;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.history.Incidents;
import com.vitrinaengine.maintenance.Maintenance;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.store.Page;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** /incidents and /maintenance. */
public record IncidentRoutes(Maintenance maintenance, MonitorQueries queries, Incidents incidents, Time time) {
    public void register(ApiRouter router) {
        router.get("/incidents", Role.VIEWER, call -> {
            Long monitor = call.query(
                            "monitor",
                            id -> queries.get(call.workspace(), Text.clean(id, 100))
                                    .monitor()
                                    .serial())
                    .orElse(null);
            Page<Incidents.Incident> page = incidents.list(call.workspace(), monitor, call.query("cursor"));
            Map<String, Duration> notObserved = queries.history().notObserved(page.items());
            call.page(page, incident -> document(incident, notObserved));
        });
        router.get(
                "/incidents/{id}", Role.VIEWER, call -> call.ok(document(incidents.get(call.workspace(), call.id()))));
        router.post(
                "/incidents/{id}/acknowledge",
                Role.EDITOR,
                call -> call.ok(document(incidents.acknowledge(call.actor(), call.id()))));
        router.get("/incidents/{id}/notes", Role.VIEWER, call -> {
            List<Incidents.IncidentNote> notes = incidents.notes(incidents.get(call.workspace(), call.id()));
            call.page(new Page<>(notes, notes.size(), null), note -> note);
        });
        router.post(
                "/incidents/{id}/notes",
                Role.EDITOR,
                call -> call.ok(incidents.addNote(call.actor(), call.id(), call.body())));
        router.post(
                "/incidents/{id}/reclassify",
                Role.EDITOR,
                call -> call.ok(document(incidents.reclassify(call.actor(), call.id(), call.body()))));
        router.post(
                "/incidents/{id}/reinstate",
                Role.EDITOR,
                call -> call.ok(document(incidents.reinstate(call.actor(), call.id()))));
        new DefinitionRoutes<>("/maintenance", maintenance, window -> {
                    Instant now = time.now();
                    Optional<Period> next = window.spec().endingAfter(now);
                    return new Documents.Window(
                            window.id(),
                            window.spec().document(),
                            next.map(period -> period.contains(now)
                                            ? Documents.WindowState.ACTIVE
                                            : Documents.WindowState.PLANNED)
                                    .orElse(Documents.WindowState.OVER),
                            next.map(period -> new Documents.Occurrence(period.from(), period.to()))
                                    .orElse(null),
                            window.damaged(),
                            Documents.Source.of(window.fromConfig()));
                })
                .register(router);
    }

    private Documents.Incident document(Incidents.Incident incident) {
        return document(incident, queries.history().notObserved(List.of(incident)));
    }

    private static Documents.Incident document(Incidents.Incident incident, Map<String, Duration> notObserved) {
        return new Documents.Incident(
                incident.id(),
                new Documents.Named(incident.monitorId(), incident.monitorName()),
                incident.startedAt(),
                incident.endedAt(),
                requireNonNull(notObserved.get(incident.id())).toMillis() / 1000.0,
                incident.reason(),
                incident.message(),
                incident.acknowledgedAt(),
                incident.acknowledgedBy(),
                incident.reclassified());
    }
}
