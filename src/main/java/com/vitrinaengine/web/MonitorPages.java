package com.vitrinaengine.web;

import com.google.common.base.Joiner;
import com.google.common.collect.Maps;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.state.Uptime;
import com.vitrinaengine.engine.Parts;
import com.vitrinaengine.history.Incidents;
import com.vitrinaengine.history.Series;
import com.vitrinaengine.history.Summary;
import com.vitrinaengine.locations.Location;
import com.vitrinaengine.monitors.Catalogue;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.MonitorSpec;
import com.vitrinaengine.monitors.Monitors;
import com.vitrinaengine.monitors.Watched;
import com.vitrinaengine.store.Page;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** One monitor: where it stands, its latest results, and its settings. */
public record MonitorPages(Parts parts) {
    public record View(
            Visit visit,
            Watched watched,
            @Nullable Instant nextCheck,
            Uptime day,
            Uptime month,
            Page<Result> results,
            List<Incidents.Incident> incidents,
            SortedMap<String, Summary> byLocation) {
        /** Whether it is worth saying where each check came from. */
        public boolean remote() {
            return byLocation.keySet().stream().anyMatch(name -> !name.equals(Location.LOCAL.name()));
        }

        public String self() {
            String cursor = visit.query("cursor");
            return "/monitors/" + watched.monitor().id() + (cursor == null ? "" : "?cursor=" + cursor);
        }
    }

    public record Settings(Visit visit, Monitor monitor, Form form) {}

    void register(Gate gate) {
        Monitors monitors = parts.engine().monitors();
        gate.get("/monitors/{id}", this::show);
        gate.get(
                "/monitors/{id}/settings",
                visit -> showSettings(visit, current(watched(visit).monitor().spec())));
        gate.post(
                "/monitors/{id}/settings",
                visit -> visit.submit(
                        () -> {
                            Map<String, @Nullable Object> changes = visit.form()
                                    .pick(
                                            "name",
                                            "url",
                                            "interval",
                                            "timeout",
                                            "expect_status",
                                            "contains",
                                            "not_contains",
                                            "verify_tls",
                                            "confirm_after");
                            changes.put("locations", visit.form().words("locations"));
                            return "/monitors/"
                                    + monitors.edit(visit.workspace(), visit.id(), Node.of(changes))
                                            .monitor()
                                            .id();
                        },
                        form -> showSettings(visit, form)));
        gate.post(
                "/monitors/{id}/pause",
                visit -> visit.goTo("/monitors/"
                        + monitors.edit(
                                        visit.workspace(),
                                        visit.id(),
                                        Node.of(visit.form().pick("paused")))
                                .monitor()
                                .id()));
        gate.post("/monitors/{id}/delete", visit -> {
            monitors.delete(visit.workspace(), visit.id());
            visit.goTo("/");
        });
    }

    private void show(Visit visit) {
        Watched watched = watched(visit);
        Monitor monitor = watched.monitor();
        Catalogue catalogue = parts.catalogue();
        Instant now = visit.now();
        Pages.render(
                visit.context(),
                "monitor",
                new View(
                        visit,
                        watched,
                        parts.engine().nextCheck(monitor).orElse(null),
                        catalogue.uptime(monitor, now.minus(Duration.ofDays(1)), now),
                        catalogue.uptime(monitor, now.minus(Duration.ofDays(30)), now),
                        catalogue.results(monitor, visit.query("cursor")),
                        parts.incidents().list(visit.workspace(), monitor.serial(), null).items().stream()
                                .limit(5)
                                .toList(),
                        catalogue
                                .series(monitor, now.minus(Duration.ofDays(1)), now, Series.Step.HOUR, null)
                                .byLocation()));
    }

    private void showSettings(Visit visit, Form form) {
        Pages.render(
                visit.context(), "settings", new Settings(visit, watched(visit).monitor(), form));
    }

    private Watched watched(Visit visit) {
        return parts.catalogue().get(visit.workspace(), visit.id());
    }

    private static Form current(MonitorSpec spec) {
        return Form.of(Maps.transformValues(
                spec.document(),
                value -> value instanceof List<?> words ? Joiner.on(", ").join(words) : Objects.toString(value, "")));
    }
}
