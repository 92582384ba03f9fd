package com.vitrinaengine.api;

import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Choices;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.engine.Parts;
import com.vitrinaengine.monitors.Catalogue;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.Monitors;
import com.vitrinaengine.monitors.Status;
import com.vitrinaengine.monitors.Watched;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** /monitors. */
record MonitorRoutes(Parts parts) {
    void register(Router router) {
        Monitors monitors = parts.engine().monitors();
        router.get(
                "/monitors",
                call -> call.page(
                        parts.catalogue().list(call.workspace(), filter(call), call.query("cursor")), this::document));
        router.post("/monitors", call -> call.created(document(monitors.create(call.workspace(), call.body()))));
        router.get("/monitors/{id}", call -> call.ok(document(parts.catalogue().get(call.workspace(), call.id()))));
        router.patch(
                "/monitors/{id}", call -> call.ok(document(monitors.edit(call.workspace(), call.id(), call.body()))));
        router.delete("/monitors/{id}", call -> {
            monitors.delete(call.workspace(), call.id());
            call.noContent();
        });
    }

    static Catalogue.Filter filter(ApiCall call) {
        return new Catalogue.Filter(
                call.query("state", words -> Choices.someOf(State.class, words)).orElse(Set.of()),
                call.query("tag"),
                call.query("q"),
                call.query("archived", Fields::flag).orElse(false),
                call.query("partial", Fields::flag).orElse(false));
    }

    private Map<String, @Nullable Object> document(Watched watched) {
        Monitor monitor = watched.monitor();
        Status status = watched.status();
        Instant now = parts.time().now();
        Map<String, @Nullable Object> document = Json.object("id", monitor.id());
        document.putAll(monitor.spec().document());
        document.putAll(Json.object(
                "source",
                monitor.fromConfig() ? "config" : "app",
                "archived",
                monitor.life() == Monitor.Life.ARCHIVED,
                "state",
                Text.code(status.state(now)),
                "reason",
                Columns.code(status.reason(now)),
                "message",
                status.message(now),
                "partial_outage",
                status.isOverdue(now) ? List.of() : status.standing().partialOutage(),
                "since",
                status.standing().health().since(),
                "checked_at",
                status.latest().at(),
                "next_check_at",
                parts.engine().nextCheck(monitor).orElse(null),
                "latency_ms",
                status.latest().latency(),
                "certificate_not_after",
                status.latest().notAfter()));
        return document;
    }
}
