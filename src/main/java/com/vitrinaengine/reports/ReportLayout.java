package com.vitrinaengine.reports;

import static com.vitrinaengine.text.Words.n;
import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.check.Expiry;
import com.vitrinaengine.core.state.Uptime;
import com.vitrinaengine.history.Summary;
import com.vitrinaengine.text.Units;
import com.vitrinaengine.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A report in the client's words, which the page, the PDF and the mail each lay out.
 *
 * @param met null if nothing was observed
 */
public record ReportLayout(
        String language,
        String kind,
        String title,
        String period,
        String range,
        ReportSenders.Sender sender,
        String issued,
        String verdict,
        @Nullable Boolean met,
        List<Figure> figures,
        UptimeChart chart,
        List<Table> tables,
        String rulesTitle,
        List<String> rules) {
    public record Figure(String label, String value, String note) {}

    /** @param width relative to the others' */
    public record Column(String title, int width, boolean numeric) {}

    /** @param alarming whether the row is highlighted; its cells say why */
    public record TableRow(List<String> cells, boolean alarming) {}

    /** @param whenEmpty shown instead of the table if it has no rows */
    public record Table(String title, List<Column> columns, List<TableRow> rows, String whenEmpty) {}

    public static ReportLayout of(Report report) {
        return Words.in(report.language(), () -> {
            ZoneId zone = report.zone();
            Instant end = report.end();
            String period = report.month()
                    .map(Units::month)
                    .orElse(Units.day(LocalDate.ofInstant(report.range().from(), zone)) + " – "
                            + Units.day(LocalDate.ofInstant(end.minusMillis(1), zone)));
            return new ReportLayout(
                    Words.language(),
                    report.reportSpec().isInternal()
                            ? t("Availability report, internal version")
                            : t("Availability report"),
                    report.title(),
                    end.isBefore(report.range().to()) ? t("{0}, so far", period) : period,
                    t("From {0} to {1}.", Units.local(report.range().from(), zone), Units.local(end, zone)) + " "
                            + t("Time zone: {0}.", zone.getId()),
                    report.sender(),
                    t("Issued on {0}", Units.day(LocalDate.ofInstant(report.madeAt(), zone))),
                    verdict(report),
                    report.total().met(),
                    figures(report),
                    UptimeChart.of(report),
                    List.of(monitors(report), outages(report), expiries(report)),
                    t("How this is counted"),
                    countingRules());
        });
    }

    /** Whether the target was met, and then what qualifies that. */
    private static String verdict(Report report) {
        StringJoiner sentences = new StringJoiner(" ");
        Boolean met = report.total().met();
        String target = Units.percent(report.reportSpec().target());
        sentences.add(
                met == null
                        ? t("Nothing was observed in this period.")
                        : met ? t("The target of {0} was met.", target) : t("The target of {0} was missed.", target));
        long missed = report.monitors().stream()
                .filter(line -> Boolean.FALSE.equals(line.met()))
                .count();
        if (missed > 0 && report.monitors().size() > 1) {
            sentences.add(n(missed, "{0} service fell short of it.", "{0} services fell short of it."));
        }
        Uptime uptime = report.total().uptime();
        if (!uptime.partial().isZero()) {
            sentences.add(t(
                    "Of the time up, {0} was a partial outage, in which some checks failed.",
                    Units.length(uptime.partial())));
        }
        if (!uptime.redirected().isZero()) {
            String names = report.monitors().stream()
                    .filter(line -> !line.uptime().redirected().isZero())
                    .map(Report.Line::name)
                    .collect(Collectors.joining(", "));
            sentences.add(t(
                    "For {0}, checks saw only a redirect and not the page, which counts as not observed: {1}.",
                    Units.length(uptime.redirected()), Text.clean(names, 200)));
        }
        if (report.importedUntil() != null) {
            sentences.add(t(
                    "Uptime and incidents before {0} were imported from another tool.",
                    Units.local(report.importedUntil(), report.zone())));
        }
        return sentences.toString();
    }

    private static List<Figure> figures(Report report) {
        Report.Line total = report.total();
        Uptime uptime = total.uptime();
        Duration left = total.budget().minus(uptime.down());
        Summary latency = total.latency();
        int counted = total.counted().size();
        int uncounted = total.outages().size() - counted;
        String summed = report.monitors().size() > 1
                ? t("summed over {0} services", report.monitors().size())
                : "";
        return List.of(
                new Figure(
                        t("Uptime"),
                        Units.percent(uptime, 3),
                        t("target {0}", Units.percent(report.reportSpec().target()))),
                new Figure(t("Downtime"), Units.exactly(uptime.down()), summed),
                new Figure(
                        left.isNegative() ? t("Error budget exceeded by") : t("Error budget left"),
                        Units.exactly(left.abs()),
                        t("the target allows {0}", Units.exactly(total.budget()))),
                new Figure(
                        t("Incidents"),
                        String.valueOf(counted),
                        uncounted > 0 ? t("and {0} not counted", uncounted) : ""),
                new Figure(
                        t("Mean time to recover"),
                        length(total.meanRecovery()),
                        total.longestRecovery() == null ? "" : t("longest {0}", length(total.longestRecovery()))),
                new Figure(
                        t("Median latency"),
                        Units.millis(latency.percentile(50)),
                        "p95 " + Units.millis(latency.percentile(95)) + " · p99 "
                                + Units.millis(latency.percentile(99))),
                new Figure(t("In maintenance"), Units.length(uptime.maintenance()), summed),
                new Figure(t("Not observed"), Units.length(notObserved(uptime)), summed));
    }

    private static Table monitors(Report report) {
        return new Table(
                t("Services"),
                List.of(
                        new Column(t("Service"), 22, false),
                        new Column(t("Uptime"), 13, true),
                        new Column(t("Target"), 10, true),
                        new Column(t("Downtime"), 17, true),
                        new Column("p50", 9, true),
                        new Column("p95", 9, true),
                        new Column("p99", 9, true),
                        new Column(t("Maintenance"), 14, true),
                        new Column(t("Not observed"), 14, true)),
                report.monitors().stream()
                        .map(line -> new TableRow(
                                List.of(
                                        line.name(),
                                        Units.percent(line.uptime(), 3),
                                        line.met() == null ? Units.NONE : line.met() ? t("Met") : t("Missed"),
                                        Units.exactly(line.uptime().down()),
                                        Units.millis(line.latency().percentile(50)),
                                        Units.millis(line.latency().percentile(95)),
                                        Units.millis(line.latency().percentile(99)),
                                        Units.length(line.uptime().maintenance()),
                                        Units.length(notObserved(line.uptime()))),
                                Boolean.FALSE.equals(line.met())))
                        .toList(),
                "");
    }

    private static Table outages(Report report) {
        return new Table(
                t("Incidents"),
                List.of(
                        new Column(t("Start"), 20, false),
                        new Column(t("Service"), 18, false),
                        new Column(t("Cause"), 42, false),
                        new Column(t("Length"), 17, true),
                        new Column(t("Counted as down"), 17, true)),
                report.outages().stream()
                        .map(it -> new TableRow(
                                List.of(
                                        Units.local(it.startedAt(), report.zone()),
                                        it.name(),
                                        t(it.cause()) + (it.note() == null ? "" : " " + t(it.note())),
                                        it.endedAt() == null
                                                ? t("{0}, so far", Units.exactly(it.length()))
                                                : Units.exactly(it.length()),
                                        Units.exactly(it.down())),
                                false))
                        .toList(),
                t("There was no incident."));
    }

    private static Table expiries(Report report) {
        return new Table(
                t("Coming expiries"),
                List.of(
                        new Column(t("Service"), 40, false),
                        new Column(t("What expires"), 26, false),
                        new Column(t("Date"), 17, true),
                        new Column(t("Time left"), 17, true)),
                report.expiries().stream()
                        .map(it -> new TableRow(
                                List.of(
                                        it.name(),
                                        it.subject() == Expiry.Subject.DOMAIN ? t("Domain name") : t("Certificate"),
                                        Units.day(LocalDate.ofInstant(it.at(), report.zone())),
                                        it.unconfirmed() ? t("Unconfirmed") : Units.expiry(it.at(), report.madeAt())),
                                it.at().isBefore(report.madeAt())))
                        .toList(),
                t(
                        "No certificate or domain name that is monitored expires in the next {0} days.",
                        Report.EXPIRING_WITHIN.toDays()));
    }

    private static List<String> countingRules() {
        return List.of(
                t(
                        "Uptime is time up, over time up plus time down. It is rounded down. For several services, their times are added."),
                t(
                        "An incident runs from its first failed check to the next successful one. A failure that further checks do not confirm counts as up."),
                t("An outage that the team reported on a status page counts as down too."),
                t(
                        "Maintenance is neither up nor down. That includes outages reclassified afterwards, which are listed with the reason."),
                t(
                        "Time not observed is neither up nor down: checks were paused, refused by the site, redirected or not made, or the records are no longer kept."),
                t("The error budget is the downtime that the target allows, of the time that was up or down."),
                t("Time to recover is the whole length of the counted incidents that have ended."),
                t(
                        "Latency is that of successful checks, to within 2%, over whole hours; or over whole UTC days, where hourly figures are no longer kept."));
    }

    private static Duration notObserved(Uptime uptime) {
        return uptime.notObserved().plus(uptime.paused()).plus(uptime.blocked()).plus(uptime.redirected());
    }

    private static String length(@Nullable Duration duration) {
        return duration == null ? Units.NONE : Units.exactly(duration);
    }
}
