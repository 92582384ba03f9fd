package com.vitrinaengine.web;

import static com.vitrinaengine.text.Words.t;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.alerting.Channels;
import com.vitrinaengine.alerting.catalog.AlertChannel;
import com.vitrinaengine.core.schedule.Recurrence;
import com.vitrinaengine.monitors.Filter;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.MonitorOrder;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.probes.Location;
import com.vitrinaengine.probes.Probes;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Page;
import java.time.DayOfWeek;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The JSON routes that the pickers in forms search: tags, channels, probes, days and monitors. */
public record ChoicePages(MonitorQueries queries, Channels channels, Probes probes) {
    private static final int SHOWN = 50;

    /** @param value the text that goes into the form's field when this choice is picked */
    record Choice(String value, String label, String hint) {
        static Choice of(String name) {
            return new Choice(name, name, "");
        }
    }

    public void register(PageRouter router) {
        PageRouter.ForRole viewer = router.forRole(Role.VIEWER);
        PageRouter.ForRole editor = router.forRole(Role.EDITOR);
        viewer.get("/choices/tags", request -> search(request, tags(request)));
        viewer.get("/choices/channels", request -> search(request, channels(request)));
        editor.get("/choices/probes", request -> search(request, probes(request)));
        viewer.get("/choices/days", request -> search(request, days()));
        viewer.get("/choices/monitors", request -> send(request, monitors(request)));
    }

    private Stream<Choice> tags(PageRequest request) {
        return queries.tagsInUse(request.workspace()).stream()
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .map(Choice::of);
    }

    private Stream<Choice> channels(PageRequest request) {
        return channels.all(request.workspace()).stream()
                .map(AlertChannel::spec)
                .map(it -> new Choice(it.name(), it.name(), t(it.type().title())));
    }

    private Stream<Choice> probes(PageRequest request) {
        return Stream.concat(Stream.of(Location.LOCAL.name()), probes.namesFor(request.actor()).stream())
                .map(Choice::of);
    }

    private static Stream<Choice> days() {
        return Streams.concat(
                        Stream.of(Recurrence.DAILY, "weekdays", "weekends"),
                        Arrays.stream(DayOfWeek.values()).map(day -> Recurrence.parseDay(day.name())),
                        IntStream.rangeClosed(1, 31).mapToObj(String::valueOf),
                        Stream.of("last"))
                .map(day -> new Choice(day, Formats.dayOfWindow(day), ""));
    }

    private List<Choice> monitors(PageRequest request) {
        Filter filter = Filter.read(name -> name.equals("q") ? request.query(name) : null);
        Page<MonitorWithStatus> page = queries.sorted(request.workspace(), filter, MonitorOrder.NAME, null);
        List<Monitor> found = Lists.transform(page.first(SHOWN), MonitorWithStatus::monitor);
        Map<String, String> values = queries.choices(request.workspace(), Lists.transform(found, Monitor::id));
        return found.stream()
                .map(it -> new Choice(
                        values.getOrDefault(it.id(), it.id()), it.spec().name(), Formats.target(it.spec())))
                .toList();
    }

    /** Answers with the choices that contain the text that was typed, an exact match first. */
    private static void search(PageRequest request, Stream<Choice> all) {
        String wanted = Strings.nullToEmpty(request.query("q")).strip().toLowerCase(Locale.ROOT);
        List<Choice> found = all.filter(it -> (it.label() + "\n" + it.value())
                        .toLowerCase(Locale.ROOT)
                        .contains(wanted))
                .distinct()
                .sorted(Comparator.comparing(it -> !it.label().equalsIgnoreCase(wanted)))
                .limit(SHOWN)
                .toList();
        send(request, found);
    }

    private static void send(PageRequest request, List<Choice> choices) {
        request.context().contentType("application/json").result(Json.MAPPER.writeValueAsBytes(choices));
    }
}
