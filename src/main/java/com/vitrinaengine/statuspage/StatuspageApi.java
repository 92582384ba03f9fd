package com.vitrinaengine.statuspage;

import static com.vitrinaengine.text.Words.t;

import com.google.common.collect.Lists;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Randoms;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A snapshot in the shapes of Statuspage's public API, /api/v2. */
public record StatuspageApi(Snapshot page) {
    /** Empty if there is no document of that name. */
    public Optional<Supplier<String>> document(String name) {
        Supplier<String> document = switch (name) {
            case "summary.json" ->
                () -> json(
                        "status",
                        status(),
                        "components",
                        components(),
                        "incidents",
                        Lists.transform(page.current(), this::incident),
                        "scheduled_maintenances",
                        maintenance(planned -> true));
            case "status.json" -> () -> json("status", status());
            case "components.json" -> () -> json("components", components());
            case "incidents.json" -> incidentList(page.incidents());
            case "incidents/unresolved.json" -> incidentList(page.current());
            case "scheduled-maintenances.json" -> maintenanceList(planned -> true);
            case "scheduled-maintenances/upcoming.json" -> maintenanceList(planned -> !isUnderWay(planned));
            case "scheduled-maintenances/active.json" -> maintenanceList(this::isUnderWay);
            default -> null;
        };
        return Optional.ofNullable(document);
    }

    private Supplier<String> incidentList(List<PublicIncident> incidents) {
        return () -> json("incidents", Lists.transform(incidents, this::incident));
    }

    private Supplier<String> maintenanceList(Predicate<Snapshot.Planned> chosen) {
        return () -> json("scheduled_maintenances", maintenance(chosen));
    }

    private boolean isUnderWay(Snapshot.Planned planned) {
        return planned.period().contains(page.at());
    }

    private String json(Object... members) {
        Map<String, @Nullable Object> document = Json.object(
                "page",
                Json.object(
                        "id",
                        page.id(),
                        "name",
                        page.title(),
                        "url",
                        page.address(),
                        "time_zone",
                        page.zone().getId(),
                        "updated_at",
                        page.at()));
        document.putAll(Json.object(members));
        return Json.write(document);
    }

    private List<Map<String, @Nullable Object>> components() {
        return page.groups().entrySet().stream()
                .flatMap(group -> components(group.getKey(), group.getValue()))
                .toList();
    }

    private List<Map<String, @Nullable Object>> maintenance(Predicate<Snapshot.Planned> chosen) {
        return page.maintenance().stream().filter(chosen).map(this::maintenance).toList();
    }

    private Map<String, @Nullable Object> status() {
        String indicator = switch (page.level()) {
            case PAUSED, OPERATIONAL, NO_DATA, REDIRECTED -> "none";
            case MAINTENANCE -> "maintenance";
            case DEGRADED -> "minor";
            case PARTIAL -> "major";
            case OUTAGE -> "critical";
        };
        return Json.object("indicator", indicator, "description", page.level().headline());
    }

    private Stream<Map<String, @Nullable Object>> components(String group, List<Snapshot.Service> services) {
        Stream<Map<String, @Nullable Object>> members = services.stream().map(this::component);
        if (group.isEmpty()) {
            return members;
        }
        Map<String, @Nullable Object> groupComponent = component(services.get(0));
        groupComponent.putAll(Json.object(
                "id",
                groupId(group),
                "name",
                group,
                "description",
                null,
                "status",
                Collections.max(Lists.transform(services, Snapshot.Service::level))
                        .status(),
                "group",
                true,
                "group_id",
                null,
                "components",
                Lists.transform(services, Snapshot.Service::key)));
        return Stream.concat(Stream.of(groupComponent), members);
    }

    private Map<String, @Nullable Object> component(Snapshot.Service service) {
        return Json.object(
                "id",
                service.key(),
                "name",
                service.name(),
                "status",
                service.level().status(),
                "created_at",
                service.createdAt(),
                "start_date",
                LocalDate.ofInstant(service.createdAt(), page.zone()).toString(),
                "updated_at",
                service.since(),
                "position",
                page.services().indexOf(service) + 1,
                "description",
                service.level().isUnchecked() ? service.level().word() : null,
                "showcase",
                true,
                "only_show_if_degraded",
                false,
                "group",
                false,
                "group_id",
                service.group() == null ? null : groupId(service.group()),
                "page_id",
                page.id());
    }

    private Map<String, @Nullable Object> incident(PublicIncident incident) {
        return Json.object(
                "id",
                incident.id(),
                "name",
                incident.title(),
                "status",
                Text.code(incident.latest().stage()),
                "impact",
                Text.code(incident.impact()),
                "created_at",
                incident.startedAt(),
                "started_at",
                incident.startedAt(),
                "updated_at",
                incident.changedAt(),
                "monitoring_at",
                incident.updates().stream()
                        .filter(it -> it.stage() == PublicIncident.Stage.MONITORING)
                        .map(PublicIncident.Update::at)
                        .min(Comparator.naturalOrder())
                        .orElse(null),
                "resolved_at",
                incident.resolvedAt(),
                "shortlink",
                page.address() + "/" + incident.path(),
                "page_id",
                page.id(),
                "incident_updates",
                Lists.transform(
                        incident.updates(),
                        it -> update(
                                it.id(), incident.id(), Text.code(it.stage()), it.message(), it.at(), it.changedAt())),
                "components",
                Lists.transform(page.services(incident.services()), this::component));
    }

    private Map<String, @Nullable Object> maintenance(Snapshot.Planned planned) {
        String status = isUnderWay(planned) ? "in_progress" : "scheduled";
        Instant from = planned.period().from();
        return Json.object(
                "id",
                planned.key(),
                "name",
                t("Planned maintenance"),
                "status",
                status,
                "impact",
                "maintenance",
                "created_at",
                planned.createdAt(),
                "updated_at",
                planned.createdAt(),
                "started_at",
                from,
                "monitoring_at",
                null,
                "scheduled_for",
                from,
                "scheduled_until",
                planned.period().to(),
                "resolved_at",
                null,
                "shortlink",
                page.address(),
                "page_id",
                page.id(),
                "incident_updates",
                planned.note() == null
                        ? List.of()
                        : List.of(update(
                                planned.key() + "a",
                                planned.key(),
                                status,
                                planned.note(),
                                planned.createdAt(),
                                planned.createdAt())),
                "components",
                Lists.transform(page.services(planned.services()), this::component));
    }

    private static Map<String, @Nullable Object> update(
            String id, String incident, String status, String body, Instant at, Instant changedAt) {
        return Json.object(
                "id",
                id,
                "incident_id",
                incident,
                "status",
                status,
                "body",
                body,
                "created_at",
                at,
                "updated_at",
                changedAt,
                "display_at",
                at,
                "affected_components",
                null);
    }

    private String groupId(String group) {
        return Randoms.digest(page.id() + group).substring(0, 12);
    }
}
