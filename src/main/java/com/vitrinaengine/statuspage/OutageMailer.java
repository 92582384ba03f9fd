package com.vitrinaengine.statuspage;

import static com.vitrinaengine.text.Words.t;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.vitrinaengine.alerting.channels.email.Email;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.Turns;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.definitions.Stored;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Isolation;
import com.vitrinaengine.text.Units;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells subscribers what the team has not: that services are down or back, and that maintenance is planned or called off. */
public record OutageMailer(
        Database database, StatusPages pages, Subscribers subscribers, Publisher publisher, Time time) {
    private static final Logger LOG = LoggerFactory.getLogger(OutageMailer.class);

    private static final String WINDOW = "w";

    /** A window that recurs is announced so long ahead, and at most weekly. */
    private static final Duration RECURRING_AHEAD = Duration.ofDays(3);

    private static final Duration RECURRING_APART = Duration.ofDays(6);

    /** @param start of the outage or the maintenance */
    private record Told(Instant at, Instant start) {}

    private record Mailing(Instant subscribedBy, Supplier<Subscribers.News> news) {}

    public void follow() {
        Set<Long> followed = subscribers.tidy();
        List<Stored<StatusPage>> due = pages.listed().stream()
                .map(StatusPages.Listed::page)
                .filter(page -> followed.contains(page.serial()) && page.spec().published())
                .toList();
        Isolation.each(
                Turns.interleave(due, Stored::workspace),
                this::follow,
                (page, cause) -> LOG.error(
                        "The subscribers of the status page {} could not be written to",
                        page.spec().slug(),
                        cause));
    }

    private void follow(Stored<StatusPage> page) {
        Map<String, Told> told = new TreeMap<>();
        List<Mailing> mailings = new ArrayList<>();
        String before = database.read(handle -> {
            String stored = handle.select("SELECT told FROM status_pages WHERE serial = ?", page.serial())
                    .mapTo(String.class)
                    .findOne()
                    .orElse("");
            Splitter.on(' ')
                    .omitEmptyStrings()
                    .splitToStream(stored)
                    // A word that is damaged is dropped: subscribers may then hear of an outage twice, rather than of
                    // none.
                    .filter(word -> word.matches("[^:]+(:\\d{1,15}){2}"))
                    .map(Splitter.on(':')::splitToList)
                    .forEach(it -> told.put(
                            it.get(0),
                            new Told(
                                    Instant.ofEpochMilli(Long.parseLong(it.get(1))),
                                    Instant.ofEpochMilli(Long.parseLong(it.get(2))))));
            PageHistory history = PageHistory.recent(handle, page, time.now().truncatedTo(ChronoUnit.MILLIS));
            mailings.addAll(recoveries(history, told));
            mailings.addAll(outages(history, told));
            mailings.addAll(maintenance(history, publisher.planned(handle, history), told));
            return stored;
        });
        String after = told.entrySet().stream()
                .map(it -> it.getKey() + ":" + it.getValue().at().toEpochMilli() + ":"
                        + it.getValue().start().toEpochMilli())
                .collect(Collectors.joining(" "));
        if (!after.equals(before)) {
            database.update(handle -> {
                if (handle.execute(
                                "UPDATE status_pages SET told = ? WHERE serial = ? AND told = ?",
                                after,
                                page.serial(),
                                before)
                        > 0) {
                    mailings.forEach(it -> subscribers.tell(handle, page, it.subscribedBy(), it.news()));
                }
            });
        }
    }

    private static List<Mailing> outages(PageHistory history, Map<String, Told> told) {
        ZoneId zone = history.page().spec().preferences().zone();
        List<Mailing> mailings = new ArrayList<>();
        for (DetectedIncident incident : history.detected()) {
            List<DetectedIncident.Outage> fallen = incident.outages().stream()
                    .filter(it -> it.isOpen()
                            && !it.isPartial()
                            && it.service().level(history.now()) == Level.OUTAGE
                            && !told.containsKey(it.service().key()))
                    .toList();
            if (!fallen.isEmpty()
                    && !fallen.get(0).period().from().plus(PageHistory.NOTABLE).isAfter(history.now())) {
                fallen.forEach(it -> told.put(
                        it.service().key(), new Told(history.now(), it.period().from())));
                mailings.add(new Mailing(
                        history.now(),
                        () -> news(
                                Lists.transform(
                                        fallen,
                                        it -> t("{0} is down", it.service().name())),
                                Lists.transform(
                                        fallen,
                                        it -> t(
                                                "{0} has been down since {1}.",
                                                it.service().name(),
                                                Units.moment(it.period().from(), zone))),
                                "/" + incident.path(zone))));
            }
        }
        return mailings;
    }

    /** To those who heard of the outage. If the team has taken it over, the end is theirs to tell. */
    private static List<Mailing> recoveries(PageHistory history, Map<String, Told> told) {
        ZoneId zone = history.page().spec().preferences().zone();
        Set<String> shown = history.services().stream().map(ShownService::key).collect(Collectors.toSet());
        told.keySet().removeIf(key -> !key.startsWith(WINDOW) && !shown.contains(key));
        ListMultimap<Instant, ShownService> back = ArrayListMultimap.create();
        for (ShownService service : history.services()) {
            Told heard = told.get(service.key());
            if (heard == null) {
                continue;
            }
            List<WrittenIncident> taken = history.written().stream()
                    .filter(it -> it.covers(
                                    service.monitorId(),
                                    new Period(heard.start(), heard.at().plusMillis(1)))
                            || history.covered().get(it.id()).stream()
                                    .anyMatch(outage -> outage.service().equals(service)
                                            && outage.period().from().equals(heard.start())))
                    .toList();
            if (taken.stream().anyMatch(it -> it.resolvedAt() == null)) {
                continue;
            }
            if (taken.stream()
                    .anyMatch(it -> requireNonNull(it.pages().get(history.page().serial()))
                            .filter(WrittenIncident.Mailing::ofEnd)
                            .isPresent())) {
                told.remove(service.key());
            } else if (service.level(history.now()).isUp()) {
                told.remove(service.key());
                back.put(heard.at(), service);
            }
        }
        return Multimaps.asMap(back).entrySet().stream()
                .map(group -> new Mailing(
                        group.getKey(),
                        () -> news(
                                Lists.transform(group.getValue(), it -> t("{0} is up again", it.name())),
                                Lists.transform(
                                        group.getValue(),
                                        it -> t(
                                                "{0} has been up since {1}.",
                                                it.name(),
                                                Units.moment(
                                                        it.watched()
                                                                .status()
                                                                .monitorState()
                                                                .health()
                                                                .since(),
                                                        zone))),
                                "")))
                .toList();
    }

    /** A window that begins as it is made is not announced, since nobody could prepare for it. */
    private static List<Mailing> maintenance(
            PageHistory history, List<Snapshot.Planned> planned, Map<String, Told> told) {
        ZoneId zone = history.page().spec().preferences().zone();
        Instant now = history.now();
        List<Mailing> mailings = new ArrayList<>();
        Set<String> shown = planned.stream().map(it -> WINDOW + it.window()).collect(Collectors.toSet());
        ImmutableMap.copyOf(Maps.filterKeys(told, key -> key.startsWith(WINDOW) && !shown.contains(key)))
                .forEach((key, heard) -> {
                    told.remove(key);
                    if (heard.start().isAfter(now)) {
                        mailings.add(new Mailing(
                                heard.at(),
                                () -> news(
                                        List.of(t("Maintenance called off")),
                                        List.of(t(
                                                "The maintenance that was planned for {0} will not take place.",
                                                Units.moment(heard.start(), zone))),
                                        "")));
                    }
                });
        for (Snapshot.Planned it : planned) {
            Instant start = it.period().from();
            Told heard = told.get(WINDOW + it.window());
            boolean moved = heard != null
                    && heard.start().isAfter(now)
                    && !heard.start().equals(start);
            boolean due = (!it.recurs() || start.isBefore(now.plus(RECURRING_AHEAD)))
                    && (heard == null
                            || start.isAfter(heard.start().plus(it.recurs() ? RECURRING_APART : Duration.ZERO)));
            if (moved || (due && start.isAfter(now))) {
                told.put(WINDOW + it.window(), new Told(now, start));
                String names = Text.clean(
                        history.services().stream()
                                .filter(service -> it.services().contains(service.key()))
                                .map(ShownService::name)
                                .collect(Collectors.joining(", ")),
                        300);
                mailings.add(new Mailing(
                        now,
                        () -> news(
                                List.of(t(
                                        "{0}: {1}",
                                        moved ? t("Maintenance moved") : t("Planned maintenance"),
                                        Units.moment(start, zone))),
                                Stream.concat(
                                                Stream.of(
                                                        t(
                                                                "From {0} to {1}.",
                                                                Units.moment(start, zone),
                                                                Units.moment(
                                                                        it.period()
                                                                                .to(),
                                                                        zone)),
                                                        t("{0}: {1}", t("Services"), names)),
                                                Stream.ofNullable(it.note()))
                                        .toList(),
                                "")));
            }
        }
        return mailings;
    }

    private static Subscribers.News news(List<String> headlines, List<String> lines, String path) {
        return new Subscribers.News(
                Text.clean(String.join(", ", headlines), 120), Email.Body.of(String.join("\n", lines)), path);
    }
}
