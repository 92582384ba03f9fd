package com.vitrinaengine.web.incidents;

import static com.vitrinaengine.text.Words.t;
import static java.util.Objects.requireNonNull;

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
import com.vitrinaengine.text.Units;
import com.vitrinaengine.web.Editor;
import com.vitrinaengine.web.FieldGroup;
import com.vitrinaengine.web.Formats;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The list of maintenance windows, the soonest first, and a window's form. */
public record MaintenancePages(Maintenance maintenance, MonitorQueries queries, Channels channels) {
    /** @param next the current or next period; null once the window is over */
    public record WindowRow(Stored<Window> window, @Nullable Period next, String covers) {}

    public record MaintenanceView(PageRequest request, List<WindowRow> rows) {}

    public void register(PageRouter router) {
        PageRouter.ForRole viewer = router.forRole(Role.VIEWER);
        viewer.page("/maintenance", "incidents/maintenance", this::list);
        new Editor<Window>(
                        "/maintenance",
                        "incidents/window",
                        maintenance,
                        queries,
                        channels,
                        this::blank,
                        WindowForm::filled,
                        this::groups,
                        WindowForm::input,
                        this::saved,
                        window -> t(
                                "The maintenance window “{0}” was removed, and holds back no more alerts.",
                                window.name()),
                        "/maintenance")
                .register(router);
    }

    private MaintenanceView list(PageRequest request) {
        List<Stored<Window>> windows = maintenance.all(request.workspace());
        Map<String, String> labels = queries.namesById(
                request.workspace(),
                windows.stream()
                        .flatMap(it -> it.spec().monitorIds().stream())
                        .distinct()
                        .toList());
        List<WindowRow> rows = Lists.reverse(windows).stream()
                .map(it -> new WindowRow(
                        it,
                        it.spec().endingAfter(request.now()).orElse(null),
                        Formats.scope(it.spec().scope(), labels)))
                .sorted(Comparator.comparing(
                        row -> row.next() == null ? Instant.MAX : row.next().from()))
                .toList();
        return new MaintenanceView(request, rows);
    }

    private Map<String, @Nullable Object> blank(PageRequest request) {
        List<String> named = List.of(Text.clean(Strings.nullToEmpty(request.query("monitor")), 100));
        Set<String> existing = queries.namesById(request.workspace(), named).keySet();
        Map<String, String> choices = queries.choices(request.workspace(), existing);
        return WindowForm.blank(request.preferences().zone(), choices.values());
    }

    private List<FieldGroup> groups(PageRequest request, Window window) {
        String start = window.recurs()
                ? days(window) + " " + window.at()
                : Units.local(requireNonNull(window.startsAt()), window.zone());
        String times = start + " (" + window.zone().getId() + "), " + Units.length(window.duration());
        return List.of(
                FieldGroup.describedAs(
                        times,
                        FieldGroup.named("when", "starts_at", "days", WindowForm.DAY, "at", "time_zone", "duration")),
                FieldGroup.describedAs(covers(request, window), FieldGroup.named("covers", "monitors", "tags")));
    }

    private String covers(PageRequest request, Window window) {
        return Formats.scope(window.scope(), queries.namesById(request.workspace(), window.monitorIds()));
    }

    private static String days(Window window) {
        return String.join(", ", Lists.transform(window.days(), Formats::dayOfWindow));
    }

    /** Says when the window runs, and for which monitors. */
    private String saved(PageRequest request, Window window) {

        StringJoiner answer = new StringJoiner(" ");
        answer.add(
                t("The maintenance window “{0}” was saved. It covers: {1}.", window.name(), covers(request, window)));
        if (window.recurs()) {
            answer.add(t(
                    "It recurs at {0} ({1}), on these days: {2}.",
                    requireNonNull(window.at()), window.zone().getId(), days(window)));
        }
        return answer.add(window.endingAfter(request.now())
                        .map(next -> when(next, window.zone(), request.now()))
                        .orElse(t("It is already over.")))
                .toString();
    }

    private static String when(Period next, ZoneId zone, Instant now) {
        String end = Units.moment(next.to(), zone);
        return next.contains(now)
                ? t("It is under way, until {0}.", end)
                : t("It will run from {0} to {1}.", Units.moment(next.from(), zone), end);
    }
}
