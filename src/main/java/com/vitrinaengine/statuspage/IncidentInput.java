package com.vitrinaengine.statuspage;

import static com.vitrinaengine.text.Words.t;

import com.google.common.base.Ascii;
import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Choices;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.state.Severity;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.definitions.Stored;
import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.monitors.Scope;
import com.vitrinaengine.statuspage.PublicIncident.Impact;
import com.vitrinaengine.statuspage.PublicIncident.Stage;
import com.vitrinaengine.statuspage.WrittenIncident.Update;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Randoms;
import com.vitrinaengine.text.Units;
import com.vitrinaengine.text.Words;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;

/** Reads what the team writes into an incident: a new one, an update, or a correction. */
record IncidentInput(Handle handle, PageHistory history, List<Stored<StatusPage>> pages, Fields fields) {
    static final List<String> UPDATE_KEYS =
            List.of("title", "message", "status", "impact", "services", "at", "notify", "pages", "all_pages");
    static final List<String> OPENING_KEYS = List.of(
            "title",
            "message",
            "status",
            "impact",
            "services",
            "outage",
            "started_at",
            "resolved_at",
            "notify",
            "pages",
            "all_pages");
    static final List<String> CORRECTION_KEYS =
            List.of("title", "impact", "started_at", "resolved_at", "pages", "all_pages", "notify");
    static final List<String> UPDATE_CORRECTION_KEYS = List.of("message", "status", "services", "at", "notify");

    private static final int MAX_UPDATES = 200;
    private static final Function<String, String> MESSAGE = Fields.prose(5000);

    /** A new incident. Unless a start is given, it begins with the detected outage that it takes over. */
    WrittenIncident open() {
        Optional<DetectedIncident> takenOver = fields.optional(
                "outage",
                typed -> history.detected().stream()
                        .filter(it -> it.includes(typed.strip()))
                        .reduce((earlier, later) -> later)
                        .orElseThrow(() -> new InvalidInput(
                                "This page shows no such outage. Someone may have taken it over already.")));
        String title = fields.required(
                "title", Fields::name, takenOver.map(DetectedIncident::title).orElse(null));
        Impact impact =
                impact(takenOver.map(it -> it.impact(history.services().size())).orElse(Impact.MINOR));
        Map<String, Severity> services = new LinkedHashMap<>();
        takenOver.ifPresent(it -> it.monitors().forEach(monitor -> services.put(monitor, Severity.AS_CHECKED)));
        services.putAll(services(Set.of(), Map.of(), impact));
        Optional<Instant> start = time("started_at");
        Optional<Instant> end = time("resolved_at");
        if (end.isPresent() && !start.map(end.get()::isAfter).orElse(false)) {
            throw fields.invalid("started_at", "An incident that has ended needs a start before its end.");
        }
        Optional<DetectedIncident> outage = start.isPresent()
                ? Optional.empty()
                : takenOver.or(() -> history.detected().stream()
                        .filter(it -> it.endedAt() == null && !Collections.disjoint(it.monitors(), services.keySet()))
                        .findFirst());
        boolean outageEnded = outage.map(it -> it.endedAt() != null).orElse(false);
        Stage stage = stage(outageEnded ? Stage.RESOLVED : Stage.INVESTIGATING);
        if (stage == Stage.RESOLVED && start.isPresent() && end.isEmpty()) {
            throw fields.invalid("resolved_at", "Give the time at which the incident ended.");
        }
        List<Update> updates = new ArrayList<>();
        outage.ifPresent(it -> updates.addAll(automaticUpdates(it, services.keySet(), stage)));
        updates.add(update(
                start.orElse(history.now()),
                end.isPresent() && stage == Stage.RESOLVED ? Stage.IDENTIFIED : stage,
                fields.required("message", MESSAGE, null),
                services));
        end.ifPresent(at -> {
            String message = inPageLanguage(() -> t("It lasted {0}.", Units.between(start.orElseThrow(), at)));
            updates.add(update(at, Stage.RESOLVED, message, services));
        });
        return onChosenPages(new WrittenIncident(
                Randoms.id("sti"), title, impact, null, Map.of(history.page().serial(), Optional.empty()), updates));
    }

    /** The updates of a detected outage, with which the incident that takes it over begins. */
    private List<Update> automaticUpdates(DetectedIncident outage, Set<String> named, Stage stage) {
        Map<String, Severity> services =
                Maps.toMap(Sets.filter(named, outage.monitors()::contains), monitor -> Severity.AS_CHECKED);
        return inPageLanguage(() -> outage.updates(history.now())).stream()
                .filter(it -> it.stage() != Stage.RESOLVED || stage == Stage.RESOLVED)
                .map(it -> update(
                        it.at(),
                        it.stage() == Stage.RESOLVED ? Stage.RESOLVED : Stage.INVESTIGATING,
                        it.message(),
                        services))
                .toList();
    }

    /** Adds an update. Lowering the impact also lowers the services' severities, from this update on. */
    WrittenIncident append(WrittenIncident before) {
        if (before.updates().size() >= MAX_UPDATES) {
            throw InvalidInput.of("An incident can have at most {0} updates.", MAX_UPDATES);
        }
        Impact impact = impact(before.impact());
        List<Update> updates = new ArrayList<>(before.updates());
        updates.add(update(
                time("at").orElse(Comparators.max(history.now(), before.latest().at())),
                stage(before.latest().stage()),
                fields.required("message", MESSAGE, null),
                services(before.monitors(), lowered(before.latest().services(), before.impact(), impact), impact)));
        String title = fields.required("title", Fields::name, before.title());
        Instant editedAt = title.equals(before.title()) ? before.editedAt() : history.now();
        return onChosenPages(before.revised(title, impact, editedAt, inOrder("at", updates)));
    }

    /** Corrects the incident itself. Lowering the impact also lowers the services' severities in every update. */
    WrittenIncident correct(WrittenIncident before) {
        Impact impact = impact(before.impact());
        Optional<Instant> start = time("started_at");
        Optional<Instant> end = time("resolved_at");
        if (end.isPresent() && before.resolvedAt() == null) {
            throw fields.invalid("resolved_at", "The incident is not resolved. Post an update that resolves it.");
        }
        List<Update> updates = new ArrayList<>();
        for (Update it : before.updates()) {
            Optional<Instant> moved = it.resolves() && it.at().equals(before.resolvedAt()) && end.isPresent()
                    ? end
                    : updates.isEmpty() ? start : Optional.empty();
            Map<String, Severity> services = lowered(it.services(), before.impact(), impact);
            updates.add(edited(it, moved.orElse(it.at()), it.stage(), it.message(), services));
        }
        String title = fields.required("title", Fields::name, before.title());
        boolean same = title.equals(before.title()) && impact == before.impact() && updates.equals(before.updates());
        List<Update> ordered = inOrder(end.isPresent() ? "resolved_at" : "started_at", updates);
        return onChosenPages(before.revised(title, impact, same ? before.editedAt() : history.now(), ordered));
    }

    WrittenIncident correct(WrittenIncident before, Update update) {
        Update after = edited(
                update,
                time("at").orElse(update.at()),
                stage(update.stage()),
                fields.required("message", MESSAGE, update.message()),
                services(before.monitors(), update.services(), before.impact()));
        List<Update> updates = List.copyOf(Lists.transform(before.updates(), it -> it.equals(update) ? after : it));
        return before.revised(before.title(), before.impact(), before.editedAt(), inOrder("at", updates));
    }

    boolean notifies(boolean byDefault) {
        return fields.optional("notify", Fields::flag).orElse(byDefault);
    }

    private Update edited(Update before, Instant at, Stage stage, String message, Map<String, Severity> services) {
        return new Update(before.id(), at, stage, message, services, before.editedAt()).equals(before)
                ? before
                : new Update(before.id(), at, stage, message, services, history.now());
    }

    /** Puts the incident on the page through which it is edited, and on the pages that the input chooses. */
    private WrittenIncident onChosenPages(WrittenIncident incident) {
        Set<Long> serials = new LinkedHashSet<>(List.of(history.page().serial()));
        serials.addAll(fields.list(
                "pages",
                typed -> pages.stream()
                        .filter(it -> it.id().equals(typed)
                                || Ascii.equalsIgnoreCase(it.spec().slug(), typed.strip()))
                        .map(Stored::serial)
                        .findAny()
                        .orElseThrow(() -> InvalidInput.of("There is no status page {0}.", Text.quote(typed))),
                pages.size(),
                List.copyOf(incident.pages().keySet())));
        if (fields.optional("all_pages", Fields::flag).orElse(false)) {
            if (incident.monitors().isEmpty()) {
                throw fields.invalid("all_pages", "Name a service first.");
            }
            List<String> ids = List.copyOf(incident.monitors());
            List<MonitorWithStatus> named =
                    new Scope(ids, List.of()).find(handle, history.page().workspace(), ids.size());
            pages.stream().filter(page -> page.spec().showsAny(named)).forEach(page -> serials.add(page.serial()));
        }
        return incident.onPages(serials);
    }

    /** A service without a severity gets that of the impact, or AS_CHECKED if its monitor is down. */
    private Map<String, Severity> services(Set<String> known, Map<String, Severity> current, Impact impact) {
        if (!fields.has("services")) {
            return current;
        }

        Map<String, Severity> services = new LinkedHashMap<>();
        for (Node item : StatusPage.serviceItems(fields)) {
            Fields serviceFields = new Fields(
                    item instanceof Node.Scalar name ? Node.of(Json.object("monitor", name.text())) : item,
                    "A service",
                    List.of("monitor", "severity"));
            String typed = serviceFields.required("monitor", Fields::name, null);
            List<ShownService> named = history.services().stream()
                    .filter(it -> typed.equals(it.monitorId())
                            || typed.equalsIgnoreCase(it.name())
                            || typed.equalsIgnoreCase(it.monitor().spec().name()))
                    .toList();
            if (named.size() != 1 && !known.contains(typed)) {
                throw named.isEmpty()
                        ? fields.invalid("services", "The page has no service {0}.", Text.quote(typed))
                        : fields.invalid(
                                "services",
                                "Several services are named {0}. Give the monitor's id.",
                                Text.quote(typed));
            }
            boolean down = named.stream().anyMatch(it -> it.status().state(history.now()) == State.DOWN)
                    && !fields.has("resolved_at");
            Severity severity = serviceFields
                    .optional("severity", text -> Choices.oneOf(Severity.class, text))
                    .orElse(down ? Severity.AS_CHECKED : impact.severity);
            services.put(named.size() == 1 ? named.get(0).monitorId() : typed, severity);
        }
        return services;
    }

    private static Map<String, Severity> lowered(Map<String, Severity> services, Impact before, Impact after) {
        return after.compareTo(before) < 0
                ? ImmutableMap.copyOf(Maps.transformValues(services, it -> Comparators.min(it, after.severity)))
                : services;
    }

    private List<Update> inOrder(String key, List<Update> updates) {
        if (!Comparators.isInOrder(updates, Comparator.comparing(Update::at))) {
            throw fields.invalid(key, "That would change the order of the updates. Move the others first.");
        }
        return updates;
    }

    private Optional<Instant> time(String key) {
        return fields.optional(key, typed -> {
            Instant at = Choices.instant(typed, history.zone()).truncatedTo(ChronoUnit.MILLIS);
            // A script's clock may be a little ahead.
            if (at.isAfter(history.now().plusSeconds(60))) {
                throw new InvalidInput("That is in the future. For work that is to come, plan maintenance.");
            }
            return Comparators.min(at, history.now());
        });
    }

    private Impact impact(Impact current) {
        return fields.required("impact", typed -> Choices.oneOf(Impact.class, typed), current);
    }

    private Stage stage(Stage current) {
        return fields.required("status", typed -> Choices.oneOf(Stage.class, typed), current);
    }

    private <T> T inPageLanguage(Supplier<T> words) {
        return Words.in(history.page().spec().preferences().language(), words);
    }

    private static Update update(Instant at, Stage stage, String message, Map<String, Severity> services) {
        return new Update(Randoms.id("stu"), at, stage, message, services, null);
    }
}
