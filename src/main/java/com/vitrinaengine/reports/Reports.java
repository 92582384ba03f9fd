package com.vitrinaengine.reports;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.check.ActiveKind;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Names;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.core.state.Uptime;
import com.vitrinaengine.core.state.UptimeHistory;
import com.vitrinaengine.definitions.Stored;
import com.vitrinaengine.history.ImportedHistory;
import com.vitrinaengine.history.Summary;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.MonitorHistory;
import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.monitors.Scope;
import com.vitrinaengine.statuspage.StatusPages;
import com.vitrinaengine.store.Database;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out reports, each from one snapshot of the database. */
public record Reports(Database database, StatusPages statusPages, Time time) {
    static final List<String> KEYS =
            Stream.concat(ReportRange.KEYS.stream(), ReportSpec.KEYS.stream()).toList();

    private static final int MAX_MONITORS = 5000;
    private static final int MAX_INCIDENTS = 50_000;
    private static final int BATCH = 100;
    private static final int MAX_DAYS_CHARTED = 93;

    /**
     * JSON is for programs, so it defaults to the internal version. Other formats default to the client's.
     *
     * @param parameters as a query or a command line gives them; an empty value counts as absent
     */
    public Report make(long workspace, Map<String, List<String>> parameters, ReportFormat format) {
        Map<String, Object> keys = new HashMap<>();
        parameters.forEach((name, values) -> {
            List<String> given =
                    values.stream().filter(value -> !value.isBlank()).toList();
            if (!given.isEmpty()) {
                keys.put(name.matches("monitor|tag") ? name + "s" : name, given.size() == 1 ? given.get(0) : given);
            }
        });
        if (format == ReportFormat.JSON) {
            keys.putIfAbsent("version", "internal");
        }
        Fields fields = new Fields(Node.of(keys), "A report", KEYS);
        ReportSpec reportSpec = database.read(handle -> {
            ReportSpec asked = ReportSpec.read(
                    fields, null, Workspaces.bySerial(handle, workspace).preferences());
            return asked.withScope(asked.scope().resolve(handle, workspace, Scope.ALL, false));
        });
        return make(workspace, reportSpec, ReportRange.read(fields, reportSpec.zone(), time.now()));
    }

    Report make(long workspace, ReportSpec reportSpec, Period range) {
        return database.read(handle -> {
            Instant now = time.nowAsStored();
            List<MonitorWithStatus> found = reportSpec.scope().find(handle, workspace, MAX_MONITORS + 1);
            List<Monitor> monitors = Lists.transform(found, MonitorWithStatus::monitor);
            if (monitors.isEmpty()) {
                throw InvalidInput.of("There is no monitor to report on.");
            }
            if (monitors.size() > MAX_MONITORS) {
                throw InvalidInput.of(
                        "A report covers at most {0}. Narrow it by a tag.", Phrase.count(MAX_MONITORS, "monitor"));
            }
            Map<Long, String> names = reportSpec.isInternal()
                    ? monitors.stream()
                            .collect(Collectors.toMap(
                                    Monitor::serial, it -> it.spec().name()))
                    : ClientWording.names(monitors, Lists.transform(statusPages.all(handle, workspace), Stored::spec));
            Period elapsed = new Period(range.from(), Comparators.min(range.to(), now));
            List<Report.DayOrMonth> steps = steps(elapsed, reportSpec.zone());
            List<Report.Line> lines = new ArrayList<>();
            List<Report.Outage> outages = new ArrayList<>();
            Summary latency = new Summary();
            for (List<Monitor> batch : Lists.partition(monitors, BATCH)) {
                Map<Long, UptimeHistory> histories = MonitorHistory.histories(handle, batch, elapsed, now);
                histories.values().forEach(history -> steps.replaceAll(step -> step.plus(history)));
                List<Report.Line> next = new ReportLines(reportSpec, names, elapsed, now).of(handle, batch, histories);
                next.forEach(line -> outages.addAll(line.outages()));
                lines.addAll(next);
                // A job's run time is not latency, and an hour's backup would swamp the sites' percentiles.
                IntStream.range(0, batch.size())
                        .filter(i -> batch.get(i).spec().kind() instanceof ActiveKind)
                        .forEach(i -> latency.merge(next.get(i).latency()));
                if (outages.size() > MAX_INCIDENTS) {
                    throw InvalidInput.of(
                            "A report lists at most {0}. Shorten the range, or narrow it by a tag.",
                            Phrase.count(MAX_INCIDENTS, "incident"));
                }
            }
            outages.sort(Comparator.comparing(Report.Outage::startedAt));
            // Services that have only a number come last, in the order of their numbers.
            lines.sort(Comparator.comparing(
                    line -> ClientWording.isNumbered(line.name()) ? null : line.name(),
                    Comparator.nullsLast(Names.ORDER)));
            Uptime uptime = lines.stream().map(Report.Line::uptime).reduce(Uptime.NONE, Uptime::plus);
            Scope scope = reportSpec.scope();
            String title = requireNonNullElse(
                    reportSpec.title(),
                    scope.monitors().isEmpty() && !scope.tags().isEmpty()
                            ? String.join(", ", scope.tags())
                            : !scope.equals(Scope.ALL) && monitors.size() == 1
                                    ? lines.get(0).name()
                                    : Workspaces.bySerial(handle, workspace).name());
            return new Report(
                    title,
                    reportSpec,
                    range,
                    now,
                    ReportSenders.of(handle, workspace),
                    new Report.Line(title, uptime, reportSpec.budget(uptime.observed()), latency, outages),
                    lines,
                    outages,
                    steps,
                    expiries(found, names, reportSpec.zone(), now),
                    reportSpec.isInternal() ? List.of() : ClientWording.unnamed(monitors, names),
                    ImportedHistory.until(handle, Lists.transform(monitors, Monitor::serial))
                            .filter(range.from()::isBefore)
                            .orElse(null));
        });
    }

    private static List<Report.DayOrMonth> steps(Period range, ZoneId zone) {
        LocalDate first = LocalDate.ofInstant(range.from(), zone);
        LocalDate end = LocalDate.ofInstant(range.to().minusMillis(1), zone).plusDays(1);
        boolean byMonth = first.plusDays(MAX_DAYS_CHARTED).isBefore(end);
        List<Report.DayOrMonth> steps = new ArrayList<>();
        LocalDate day = byMonth ? first.withDayOfMonth(1) : first;
        while (day.isBefore(end)) {
            LocalDate next = byMonth ? day.plusMonths(1) : day.plusDays(1);
            Instant from = Comparators.max(range.from(), day.atStartOfDay(zone).toInstant());
            Instant to = Comparators.min(range.to(), next.atStartOfDay(zone).toInstant());
            steps.add(new Report.DayOrMonth(day, byMonth, new Period(from, to), Uptime.NONE));
            day = next;
        }
        return steps;
    }

    private static List<Report.Expiring> expiries(
            List<MonitorWithStatus> monitors, Map<Long, String> names, ZoneId zone, Instant now) {
        return monitors.stream()
                .flatMap(it -> Stream.ofNullable(it.status().currentExpiry())
                        .map(expiry -> new Report.Expiring(
                                requireNonNull(names.get(it.monitor().serial())),
                                expiry.subject(),
                                expiry.endIn(zone),
                                it.status().hasOutlivedItsExpiry())))
                .filter(it -> it.at().isBefore(now.plus(Report.EXPIRING_WITHIN)))
                .sorted(Comparator.comparing(Report.Expiring::at))
                .toList();
    }
}
