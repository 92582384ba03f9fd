package com.vitrinaengine.web;

import static com.vitrinaengine.text.Words.t;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.alerting.Channels;
import com.vitrinaengine.core.schedule.Recurrence;
import com.vitrinaengine.monitors.Filter;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.MonitorOrder;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.probes.Location;
import com.vitrinaengine.probes.Probes;
import com.vitrinaengine.store.Json;
import java.time.DayOfWeek;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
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
        offer(
                router,
                "tags",
                Role.VIEWER,
                request -> queries.tagsInUse(request.workspace()).stream()
                        .sorted(String.CASE_INSENSITIVE_ORDER)
                        .map(Choice::of));
        offer(
                router,
                "channels",
                Role.VIEWER,
                request -> channels.all(request.workspace()).stream()
                        .map(it -> new Choice(
                                it.spec().name(),
                                it.spec().name(),
                                t(it.spec().type().title()))));
        offer(
                router,
                "probes",
                Role.EDITOR,
                request -> Stream.concat(Stream.of(Location.LOCAL.name()), probes.namesFor(request.actor()).stream())
                        .map(Choice::of));
        offer(
                router,
                "days",
                Role.VIEWER,
                request -> Stream.of(
                                Stream.of(Recurrence.DAILY, "weekdays", "weekends"),
                                Arrays.stream(DayOfWeek.values()).map(day -> Recurrence.parseDay(day.name())),
                                IntStream.rangeClosed(1, 31).mapToObj(String::valueOf),
                                Stream.of("last"))
                        .flatMap(days -> days)
                        .map(day -> new Choice(day, Formats.dayOfWindow(day), "")));
        router.get("/choices/monitors", Role.VIEWER, request -> send(request, monitors(request)));
    }

    private List<Choice> monitors(PageRequest request) {
        List<Monitor> found = queries
                .sorted(
                        request.workspace(),
                        Filter.read(name -> name.equals("q") ? request.query(name) : null),
                        MonitorOrder.NAME,
                        null)
                .items()
                .stream()
                .limit(SHOWN)
                .map(MonitorWithStatus::monitor)
                .toList();
        Map<String, String> values = queries.choices(request.workspace(), Lists.transform(found, Monitor::id));
        return found.stream()
                .map(it -> new Choice(
                        values.getOrDefault(it.id(), it.id()), it.spec().name(), Formats.target(it.spec())))
                .toList();
    }

    private static void offer(PageRouter router, String kind, Role role, Function<PageRequest, Stream<Choice>> all) {
        router.get("/choices/" + kind, role, request -> {
            String wanted = Strings.nullToEmpty(request.query("q")).strip().toLowerCase(Locale.ROOT);
            send(
                    request,
                    all.apply(request)
                            .filter(it -> (it.label() + "\n" + it.value())
                                    .toLowerCase(Locale.ROOT)
                                    .contains(wanted))
                            .distinct()
                            .sorted(Comparator.comparing(it -> !it.label().equalsIgnoreCase(wanted)))
                            .limit(SHOWN)
                            .toList());
        });
    }

    private static void send(PageRequest request, List<Choice> choices) {
        request.context().contentType("application/json").result(Json.MAPPER.writeValueAsBytes(choices));
    }
}
