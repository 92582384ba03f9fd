package com.vitrinaengine.web.incidents;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.alerting.Channels;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.definitions.Stored;
import com.vitrinaengine.maintenance.Maintenance;
import com.vitrinaengine.maintenance.Window;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.store.JsonObject;
import com.vitrinaengine.web.Editor;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.Formats;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The list of maintenance windows, the soonest first, and a window's form. */
public record MaintenancePages(Maintenance maintenance, MonitorQueries queries, Channels channels) {
    private static final DateTimeFormatter LOCAL = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm", Locale.ROOT);

    /** @param next the current or next period; null once the window is over */
    public record WindowRow(Stored<Window> window, @Nullable Period next, String covers) {}

    public record MaintenanceView(PageRequest request, List<WindowRow> rows) {}

    public void register(PageRouter router) {
        router.get("/maintenance", Role.VIEWER, this::list);
        new Editor<Window>(
                        "/maintenance",
                        "incidents/window",
                        maintenance,
                        queries,
                        channels,
                        this::blank,
                        MaintenancePages::filled,
                        MaintenancePages::input,
                        window -> "/maintenance")
                .register(router);
    }

    private void list(PageRequest request) {
        List<Stored<Window>> windows = maintenance.all(request.workspace());
        Map<String, String> labels = queries.namesById(
                request.workspace(),
                windows.stream()
                        .flatMap(it -> it.spec().monitorIds().stream())
                        .distinct()
                        .toList());
        request.render(
                "incidents/maintenance",
                new MaintenanceView(
                        request,
                        Lists.reverse(windows).stream()
                                .map(window -> new WindowRow(
                                        window,
                                        window.spec().endingAfter(request.now()).orElse(null),
                                        Formats.scope(window.spec().scope(), labels)))
                                .sorted(Comparator.comparing(row -> row.next() == null
                                        ? Instant.MAX
                                        : row.next().from()))
                                .toList()));
    }

    private Map<String, @Nullable Object> blank(PageRequest request) {
        List<String> named = List.of(Text.clean(Strings.nullToEmpty(request.query("monitor")), 100));
        return new JsonObject()
                .with("when", "now")
                .with("duration", "30m")
                .with(
                        "time_zone",
                        request.currentWorkspace().preferences().zone().getId())
                .with(
                        "monitors",
                        List.copyOf(queries.choices(
                                        request.workspace(),
                                        queries.namesById(request.workspace(), named)
                                                .keySet())
                                .values()));
    }

    private static Map<String, @Nullable Object> filled(Window window, Map<String, String> labels) {
        Map<String, @Nullable Object> values = window.document(labels::get);
        values.put("when", window.recurs() ? "recurring" : "once");
        values.put(
                "starts_at",
                window.startsAt() == null
                        ? null
                        : LOCAL.format(window.startsAt().atZone(window.zone())));
        return values;
    }

    private static Map<String, @Nullable Object> input(Form form) {
        boolean recurs = form.value("when").equals("recurring");
        Map<String, @Nullable Object> input = form.pick("name", "duration", "time_zone", "note");
        input.putAll(new JsonObject()
                .with("monitors", form.monitors("monitors"))
                .with("tags", form.lines("tags"))
                .with("starts_at", form.value("when").equals("once") ? form.value("starts_at") : null)
                .with("days", recurs ? form.lines("days") : null)
                .with("at", recurs ? Strings.emptyToNull(form.value("at")) : null));
        return input;
    }
}
