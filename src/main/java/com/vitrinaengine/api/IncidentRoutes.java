package com.vitrinaengine.api;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.engine.Parts;
import com.vitrinaengine.history.Incidents;
import com.vitrinaengine.store.Json;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** /incidents and /maintenance. */
record IncidentRoutes(Parts parts) {
    void register(Router router) {
        Incidents incidents = parts.incidents();
        router.get("/incidents", Role.VIEWER, call -> {
            Long monitor = call.query(
                            "monitor",
                            id -> parts.catalogue()
                                    .get(call.workspace(), Text.clean(id, 100))
                                    .monitor()
                                    .serial())
                    .orElse(null);
            call.page(incidents.list(call.workspace(), monitor, call.query("cursor")), IncidentRoutes::document);
        });
        router.get(
                "/incidents/{id}", Role.VIEWER, call -> call.ok(document(incidents.get(call.workspace(), call.id()))));
        router.post(
                "/incidents/{id}/acknowledge",
                Role.EDITOR,
                call -> call.ok(document(incidents.acknowledge(call.actor(), call.id()))));
        router.post(
                "/incidents/{id}/reclassify",
                Role.EDITOR,
                call -> call.ok(document(incidents.reclassify(call.actor(), call.id(), call.body()))));
        router.post(
                "/incidents/{id}/reinstate",
                Role.EDITOR,
                call -> call.ok(document(incidents.reinstate(call.actor(), call.id()))));
        new DefinitionRoutes<>("/maintenance", parts.engine().maintenance(), window -> {
                    Instant now = parts.time().now();
                    Optional<Period> next = window.spec().endingAfter(now);
                    return Json.object(
                            "state",
                                    next.map(period -> period.contains(now) ? "active" : "planned")
                                            .orElse("over"),
                            "occurrence",
                                    next.map(period -> Json.object("from", period.from(), "to", period.to()))
                                            .orElse(null));
                })
                .register(router);
    }

    private static Map<String, @Nullable Object> document(Incidents.Incident incident) {
        return Json.object(
                "id", incident.id(),
                "monitor", Json.object("id", incident.monitorId(), "name", incident.monitorName()),
                "started_at", incident.startedAt(),
                "ended_at", incident.endedAt(),
                "reason", Text.code(incident.reason()),
                "message", incident.message(),
                "acknowledged_at", incident.acknowledgedAt(),
                "acknowledged_by", incident.acknowledgedBy(),
                "reclassified", incident.reclassified());
    }
}
