package com.vitrinaengine.statuspage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.vitrinaengine.core.state.DeclaredSpan;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.core.state.UptimeHistory;
import com.vitrinaengine.definitions.Stored;
import com.vitrinaengine.history.Incidents;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.MonitorHistory;
import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.monitors.status.Status;
import com.vitrinaengine.statuspage.DetectedIncident.Outage;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * A page's services and their incidents in a range of time. Each outage is listed once: under the written incident that
 * covers it, or else as a detected incident.
 *
 * @param covered the outages that each written incident covers, by the incident's id
 * @param detected oldest first
 */
record PageHistory(
        Stored<StatusPage> page,
        Instant now,
        List<ShownService> services,
        List<WrittenIncident> written,
        ListMultimap<String, Outage> covered,
        List<DetectedIncident> detected) {
    /** A partial outage, or the part of an outage outside its written incident, is shown only if it lasts this long. */
    static final Duration MIN_OUTAGE = Duration.ofMinutes(5);

    private static final int MAX_WRITTEN = 1000;

    /** The days that the page's bars show. */
    static PageHistory recent(Handle handle, Stored<StatusPage> page, Instant now) {
        return read(handle, page, new Period(now.minus(Duration.ofDays(Snapshot.DAYS + 1)), now.plusMillis(1)), now);
    }

    static PageHistory read(Handle handle, Stored<StatusPage> page, Period range, Instant now) {
        Map<MonitorWithStatus, StatusPage.Service> listed = ShownService.find(handle, page);
        List<Monitor> monitors =
                listed.keySet().stream().map(MonitorWithStatus::monitor).toList();
        List<Incidents.Incident> incidents =
                Incidents.within(handle, Lists.transform(monitors, Monitor::serial), range);
        // An incident that reaches out of the range is still shown whole.
        Period extended = new Period(
                incidents.stream().map(Incidents.Incident::startedAt).reduce(range.from(), Comparators::min),
                incidents.stream()
                        .map(it -> requireNonNullElse(it.endedAt(), now))
                        .reduce(range.to(), Comparators::max));
        Map<Long, UptimeHistory> histories = MonitorHistory.histories(handle, monitors, extended, now);
        List<ShownService> services = listed.entrySet().stream()
                .map(it -> new ShownService(
                        Publisher.key(page, it.getValue().monitor()),
                        it.getValue(),
                        it.getKey().monitor(),
                        it.getKey().status(),
                        requireNonNull(histories.get(it.getKey().monitor().serial()))))
                .toList();
        Map<Long, ShownService> bySerial = Maps.uniqueIndex(services, ShownService::serial);
        List<WrittenIncident> written = IncidentRows.within(handle, page, extended, MAX_WRITTEN);
        ListMultimap<String, Outage> covered = ArrayListMultimap.create();
        List<Outage> uncovered = new ArrayList<>();
        Stream.concat(
                        incidents.stream()
                                .flatMap(it -> outage(page, requireNonNull(bySerial.get(it.monitor())), it, now)),
                        services.stream().flatMap(it -> partialOutages(page, it, now)))
                .forEach(outage -> {
                    Instant from = outage.period().from();
                    for (WrittenIncident incident : Lists.reverse(written)) {
                        if (incident.covers(outage.service().monitorId(), outage.period())) {
                            covered.put(incident.id(), outage);
                            from = Comparators.max(from, requireNonNullElse(incident.resolvedAt(), DeclaredSpan.OPEN));
                        }
                    }
                    if (from.equals(outage.period().from())) {
                        uncovered.add(outage);
                    } else if (!from.plus(MIN_OUTAGE)
                            .isAfter(Comparators.min(now, outage.period().to()))) {
                        // The incident was declared resolved, but the outage went on.
                        String key = Publisher.key(page, outage.key() + from);
                        Period rest = new Period(from, outage.period().to());
                        uncovered.add(new Outage(outage.service(), key, outage.incidentId(), outage.order(), rest));
                    }
                });
        return new PageHistory(page, now, services, written, covered, DetectedIncident.group(uncovered));
    }

    /** The outage from its first moment outside maintenance, if there is one. Later maintenance does not shorten it. */
    private static Stream<Outage> outage(
            Stored<StatusPage> page, ShownService service, Incidents.Incident incident, Instant now) {
        Instant start = service.history().maintenance().stream()
                .filter(it -> it.contains(incident.startedAt()))
                .map(Period::to)
                .findAny()
                .orElse(incident.startedAt());
        if (!start.isBefore(requireNonNullElse(incident.endedAt(), now.plusMillis(1)))) {
            return Stream.empty();
        }
        Period period = new Period(start, requireNonNullElse(incident.endedAt(), DeclaredSpan.OPEN));
        String key = Publisher.key(page, incident.id());
        return Stream.of(new Outage(service, key, incident.id(), incident.serial(), period));
    }

    private static Stream<Outage> partialOutages(Stored<StatusPage> page, ShownService service, Instant now) {
        List<Period> periods = service.history().partialOutages().stream()
                .sorted(Comparator.comparing(Period::from))
                .toList();
        Status status = service.status();
        Instant openSince = status.monitorState().observed().isPartial()
                        && status.state(now) == State.UP
                        && !service.history().inMaintenance()
                ? status.monitorState().timeline().from()
                : Instant.MAX;
        return periods.stream()
                .filter(it -> it.length().compareTo(MIN_OUTAGE) >= 0)
                .map(it -> new Outage(
                        service,
                        Publisher.key(page, service.monitorId() + it.from()),
                        null,
                        it.from().toEpochMilli(),
                        it.equals(Iterables.getLast(periods)) && it.to().isAfter(openSince)
                                ? new Period(it.from(), DeclaredSpan.OPEN)
                                : it));
    }

    /** The incidents that overlap a range, newest first. Where there are more than the limit, open ones are kept first. */
    List<PublicIncident> incidents(Period range, int limit) {
        Stream<PublicIncident> found = Lists.reverse(detected).stream()
                .filter(it -> overlaps(range, it.startedAt(), it.endedAt()))
                .sorted(Comparator.comparing(it -> it.endedAt() != null))
                .limit(limit)
                .map(this::toPublic);
        return Stream.concat(
                        written.stream()
                                .map(this::toPublic)
                                .filter(it -> overlaps(range, it.startedAt(), it.resolvedAt())),
                        found)
                .sorted(Comparator.<PublicIncident, Boolean>comparing(it -> it.resolvedAt() != null)
                        .thenComparing(PublicIncident::startedAt, Comparator.reverseOrder()))
                .limit(limit)
                .sorted(Comparator.comparing(PublicIncident::startedAt).reversed())
                .toList();
    }

    ZoneId zone() {
        return page.spec().preferences().zone();
    }

    private static boolean overlaps(Period range, Instant start, @Nullable Instant end) {
        return start.isBefore(range.to()) && (end == null || !end.isBefore(range.from()));
    }

    private PublicIncident toPublic(DetectedIncident incident) {
        return new PublicIncident(
                incident.id(),
                incident.path(zone()),
                aliases(incident.outages()),
                false,
                incident.title(),
                incident.impact(services.size()),
                keys(incident.monitors()),
                incident.endedAt(),
                null,
                Lists.reverse(incident.updates(now)));
    }

    private PublicIncident toPublic(WrittenIncident incident) {
        List<Outage> outages = covered.get(incident.id());
        List<PublicIncident.Update> updates = new ArrayList<>();
        // Whatever start was written, the page does not shorten an outage that the checks saw.
        DetectedIncident.group(outages).stream()
                .limit(1)
                .filter(it -> !it.startedAt().plus(MIN_OUTAGE).isAfter(incident.startedAt()))
                .filter(it -> covered.entries().stream()
                        .noneMatch(other -> !other.getKey().equals(incident.id())
                                && it.outages().contains(other.getValue())))
                .forEach(it -> updates.add(it.updates(now).get(0)));
        incident.updates()
                .forEach(it -> updates.add(
                        new PublicIncident.Update(it.id(), it.at(), it.stage(), it.message(), it.editedAt())));
        return new PublicIncident(
                incident.id(),
                PublicIncidents.path(incident),
                aliases(outages),
                true,
                incident.title(),
                incident.impact(),
                keys(incident.monitors()),
                incident.resolvedAt(),
                incident.editedAt(),
                Lists.reverse(updates));
    }

    private Set<String> keys(Collection<String> monitors) {
        return services.stream()
                .filter(it -> monitors.contains(it.monitorId()))
                .map(ShownService::key)
                .collect(Collectors.toSet());
    }

    private static Set<String> aliases(List<Outage> outages) {
        return outages.stream().map(Outage::key).collect(Collectors.toSet());
    }
}
