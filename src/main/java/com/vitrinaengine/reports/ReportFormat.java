package com.vitrinaengine.reports;

import static com.vitrinaengine.text.Words.t;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.JsonObject;
import com.vitrinaengine.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** The file formats of a report. JSON and CSV hold the same members, with times in seconds. */
public enum ReportFormat {
    JSON("application/json"),
    CSV("text/csv; charset=utf-8"),
    PDF("application/pdf");

    /** Matches before a character that starts a formula, wherever any spreadsheet might begin a cell. */
    private static final Pattern FORMULA = Pattern.compile("(^|[;\\t\\r\\n])(?=[\\s\"]*[=+@＝＋－＠-])");

    /** A new column goes at the end, since spreadsheets refer to the others by position. */
    private static final List<String> LAST_COLUMNS =
            List.of("length_seconds", "reason", "cause", "note", "redirected_seconds", "partial_seconds");

    private final String type;

    ReportFormat(String type) {
        this.type = type;
    }

    public String type() {
        return type;
    }

    public String fileName(Report report) {
        return report.fileName() + "." + Text.code(this);
    }

    public byte[] write(Report report) {
        return switch (this) {
            case JSON -> Json.MAPPER.writeValueAsBytes(document(report));
            case CSV -> csv(report).getBytes(UTF_8);
            case PDF -> Pdf.of(ReportLayout.of(report));
        };
    }

    private static JsonObject document(Report report) {
        return new JsonObject()
                .with("title", report.title())
                .with("time_zone", report.zone().getId())
                .with("total", line(report, report.total()))
                .with("monitors", Lists.transform(report.monitors(), line -> line(report, line)))
                .with("incidents", Lists.transform(report.outages(), outage -> outage(report, outage)))
                .with("expiries", Lists.transform(report.expiries(), it -> expiry(report, it)))
                .with("rules", ReportLayout.of(report).rules());
    }

    /** One table, whose first column says what each row is. The byte-order mark makes Excel read it as UTF-8. */
    private static String csv(Report report) {
        List<JsonObject> rows = new ArrayList<>(List.of(row("total").withAll(line(report, report.total()))));
        report.monitors().forEach(line -> rows.add(row("monitor").withAll(line(report, line))));
        report.outages().forEach(outage -> rows.add(row("incident").withAll(outage(report, outage))));
        ReportLayout.of(report).rules().forEach(rule -> rows.add(row("rule").with("note", rule)));
        List<String> columns = Stream.concat(
                        rows.get(0).keySet().stream().filter(name -> !LAST_COLUMNS.contains(name)),
                        LAST_COLUMNS.stream())
                .toList();
        StringBuilder text = new StringBuilder("\uFEFF");
        try (CSVPrinter printer = new CSVPrinter(text, CSVFormat.RFC4180)) {
            printer.printRecord(columns);
            for (JsonObject row : rows) {
                printer.printRecord(Lists.transform(columns, column -> cell(row.get(column))));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static JsonObject row(String type) {
        return new JsonObject().with("row", type);
    }

    private static String cell(@Nullable Object value) {
        return value instanceof Number number
                ? new BigDecimal(number.toString()).stripTrailingZeros().toPlainString()
                : FORMULA.matcher(Objects.toString(value, "")).replaceAll("$1'");
    }

    private static JsonObject line(Report report, Report.Line line) {
        JsonObject members = new JsonObject()
                .with("name", line.name())
                .with("from", local(report, report.range().from()))
                .with("to", local(report, report.end()))
                .with("uptime_percent", line.uptime().percent())
                .with("target_percent", report.reportSpec().target())
                .with("met", line.met());
        line.uptime().seconds().forEach((part, seconds) -> members.put(part + "_seconds", seconds));
        Duration budgetLeft = line.budget().minus(line.uptime().down());
        return members.with("error_budget_seconds", seconds(line.budget()))
                .with("error_budget_left_seconds", seconds(budgetLeft))
                .with("incidents", line.counted().size())
                .with("mean_recovery_seconds", seconds(line.meanRecovery()))
                .with("longest_recovery_seconds", seconds(line.longestRecovery()))
                .with("p50_ms", line.latency().percentile(50))
                .with("p95_ms", line.latency().percentile(95))
                .with("p99_ms", line.latency().percentile(99));
    }

    private static JsonObject outage(Report report, Report.Outage outage) {
        return Words.in(
                report.language(),
                () -> new JsonObject()
                        .with("name", outage.name())
                        .with("from", local(report, outage.startedAt()))
                        .with("to", local(report, outage.endedAt()))
                        .with("length_seconds", seconds(outage.length()))
                        .with("down_seconds", seconds(outage.down()))
                        .with("reason", outage.reason())
                        .with("cause", t(outage.cause()))
                        .with("note", outage.note() == null ? null : t(outage.note())));
    }

    private static Map<String, @Nullable Object> expiry(Report report, Report.Expiring it) {
        return Json.object("name", it.name(), "of", Text.code(it.subject()), "at", local(report, it.at()));
    }

    private static @Nullable String local(Report report, @Nullable Instant at) {
        return at == null ? null : DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(at.atZone(report.zone()));
    }

    private static @Nullable Double seconds(@Nullable Duration duration) {
        return duration == null ? null : duration.toMillis() / 1000.0;
    }
}
