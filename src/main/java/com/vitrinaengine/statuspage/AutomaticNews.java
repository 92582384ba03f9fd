package com.vitrinaengine.statuspage;

import static com.vitrinaengine.text.Words.t;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.vitrinaengine.alerting.channels.types.Email;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.text.Units;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Decides which mail a page's subscribers are due without the team writing any: that services are down or up again, and
 * that maintenance is planned, moved or called off. What was announced is kept as words of the form KEY:AT:START.
 */
final class AutomaticNews {
    /** Begins the key of a maintenance window. A service's key is hexadecimal. */
    private static final String WINDOW = "w";

    /** A window that recurs is announced this long ahead, and at most weekly. */
    private static final Duration RECURRING_AHEAD = Duration.ofDays(3);

    private static final Duration RECURRING_APART = Duration.ofDays(6);

    final String stateBefore;
    final List<Mailing> mailings = new ArrayList<>();

    private final Map<String, Announced> announced = new TreeMap<>();
    private final PageHistory history;
    private final Instant now;

    /** @param start of the outage or the maintenance */
    private record Announced(Instant at, Instant start) {}

    record Mailing(Instant subscribedBy, Supplier<Subscribers.News> news) {}

    AutomaticNews(String stateBefore, PageHistory history, List<Snapshot.Planned> maintenance) {
        this.stateBefore = stateBefore;
        this.history = history;
        now = history.now();
        // A damaged word is dropped: subscribers may then be mailed an outage twice, rather than not at all.
        Splitter.on(' ')
                .splitToStream(stateBefore)
                .filter(word -> word.matches("[^:]+(:\\d{1,15}){2}"))
                .map(Splitter.on(':')::splitToList)
                .forEach(parts ->
                        announced.put(parts.get(0), new Announced(instant(parts.get(1)), instant(parts.get(2)))));
        announceRecoveries();
        history.detected().forEach(this::announceOutages);
        announceCancellations(maintenance);
        maintenance.forEach(this::announceMaintenance);
    }

    String stateAfter() {
        return announced.entrySet().stream()
                .map(it -> it.getKey() + ":" + it.getValue().at().toEpochMilli() + ":"
                        + it.getValue().start().toEpochMilli())
                .collect(Collectors.joining(" "));
    }

    private void announceOutages(DetectedIncident incident) {
        List<DetectedIncident.Outage> down = incident.outages().stream()
                .filter(it -> it.isOpen()
                        && !it.isPartial()
                        && it.service().level(now) == Level.OUTAGE
                        && !announced.containsKey(it.service().key()))
                .toList();
        if (!down.isEmpty()
                && !down.get(0).period().from().plus(PageHistory.MIN_OUTAGE).isAfter(now)) {
            down.forEach(it -> announced.put(
                    it.service().key(), new Announced(now, it.period().from())));
            mail(
                    now,
                    "/" + incident.path(history.zone()),
                    down,
                    it -> t("{0} is down", it.service().name()),
                    it -> t(
                            "{0} has been down since {1}.",
                            it.service().name(), moment(it.period().from())));
        }
    }

    /** A recovery goes to the subscribers who were mailed the outage, unless a written incident has mailed its resolution. */
    private void announceRecoveries() {
        Set<String> shown = history.services().stream().map(ShownService::key).collect(Collectors.toSet());
        announced.keySet().removeIf(key -> !key.startsWith(WINDOW) && !shown.contains(key));
        ListMultimap<Instant, ShownService> recovered = ArrayListMultimap.create();
        for (ShownService service : history.services()) {
            Announced outage = announced.get(service.key());
            if (outage == null) {
                continue;
            }
            List<WrittenIncident> covering = history.written().stream()
                    .filter(it -> covers(it, service, outage))
                    .toList();
            if (covering.stream().anyMatch(it -> it.resolvedAt() == null)) {
                continue;
            }
            if (covering.stream().anyMatch(this::hasMailedResolution)) {
                announced.remove(service.key());
            } else if (service.level(now).isUp()) {
                announced.remove(service.key());
                recovered.put(outage.at(), service);
            }
        }
        Multimaps.asMap(recovered)
                .forEach((mailedAt, services) -> mail(
                        mailedAt,
                        "",
                        services,
                        it -> t("{0} is up again", it.name()),
                        it -> t(
                                "{0} has been up since {1}.",
                                it.name(),
                                moment(it.status().monitorState().health().since()))));
    }

    private boolean covers(WrittenIncident incident, ShownService service, Announced outage) {
        Period untilMailed = new Period(outage.start(), outage.at().plusMillis(1));
        return incident.covers(service.monitorId(), untilMailed)
                || history.covered().get(incident.id()).stream()
                        .anyMatch(it -> it.service().equals(service)
                                && it.period().from().equals(outage.start()));
    }

    private boolean hasMailedResolution(WrittenIncident incident) {
        return requireNonNull(incident.pages().get(history.page().serial()))
                .filter(WrittenIncident.Mailing::includedResolution)
                .isPresent();
    }

    private void announceCancellations(List<Snapshot.Planned> maintenance) {
        Set<String> shown = maintenance.stream().map(it -> WINDOW + it.window()).collect(Collectors.toSet());
        Map<String, Announced> gone = Maps.filterKeys(announced, key -> key.startsWith(WINDOW) && !shown.contains(key));
        gone.values().stream()
                .filter(window -> window.start().isAfter(now))
                .forEach(window -> mail(
                        window.at(),
                        "",
                        List.of(window.start()),
                        start -> t("Maintenance called off"),
                        start -> t("The maintenance that was planned for {0} will not take place.", moment(start))));
        gone.clear();
    }

    /** A window that begins as it is made is not announced, since nobody could prepare for it. */
    private void announceMaintenance(Snapshot.Planned planned) {
        Instant start = planned.period().from();
        Announced earlier = announced.get(WINDOW + planned.window());
        boolean moved = earlier != null
                && earlier.start().isAfter(now)
                && !earlier.start().equals(start);
        boolean due = (!planned.recurs() || start.isBefore(now.plus(RECURRING_AHEAD)))
                && (earlier == null
                        || start.isAfter(earlier.start().plus(planned.recurs() ? RECURRING_APART : Duration.ZERO)));
        if (moved || (due && start.isAfter(now))) {
            announced.put(WINDOW + planned.window(), new Announced(now, start));
            Supplier<String> kind = () -> moved ? t("Maintenance moved") : t("Planned maintenance");
            mail(now, "", List.of(planned), it -> t("{0}: {1}", kind.get(), moment(start)), this::describe);
        }
    }

    private String describe(Snapshot.Planned planned) {
        String names = history.services().stream()
                .filter(service -> planned.services().contains(service.key()))
                .map(ShownService::name)
                .collect(Collectors.joining(", "));
        Period period = planned.period();
        return t("From {0} to {1}.", moment(period.from()), moment(period.to())) + "\n"
                + t("{0}: {1}", t("Services"), Text.clean(names, 300))
                + (planned.note() == null ? "" : "\n" + planned.note());
    }

    /**
     * Adds one mail, with a headline and a line of text for each item. The functions are called later, in the page's
     * language.
     */
    private <T> void mail(
            Instant subscribedBy, String path, List<T> items, Function<T, String> headline, Function<T, String> line) {
        mailings.add(new Mailing(
                subscribedBy,
                () -> new Subscribers.News(
                        Text.clean(items.stream().map(headline).collect(Collectors.joining(", ")), 120),
                        Email.TextAndHtml.of(items.stream().map(line).collect(Collectors.joining("\n"))),
                        path)));
    }

    private String moment(Instant at) {
        return Units.moment(at, history.zone());
    }

    private static Instant instant(String epochMillis) {
        return Instant.ofEpochMilli(Long.parseLong(epochMillis));
    }
}
