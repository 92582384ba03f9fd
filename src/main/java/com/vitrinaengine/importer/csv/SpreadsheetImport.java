package com.vitrinaengine.importer.csv;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Days;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.net.HostTarget;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.importer.translation.Draft;
import com.vitrinaengine.importer.translation.ImportPlan;
import com.vitrinaengine.importer.translation.Item;
import com.vitrinaengine.importer.translation.MonitorDraft;
import com.vitrinaengine.importer.translation.Translation;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.Normalizer;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows of a spreadsheet as monitors, with the columns that UptimeRobot writes or that people type. */
final class SpreadsheetImport {
    /** UptimeRobot's API numbers ping, port and heartbeat 3 to 5. Any other word is taken for the owner's own kind of site. */
    private static final Pattern OTHER_TYPE =
            Pattern.compile("(?i)([345]$|(?:ping|icmp|port|tcp|udp|heartbeat|cron|push|dns|smtp|ssh|grpc)\\b).*");

    private static final Pattern CLOCK = Pattern.compile("(\\d{1,2}):(\\d\\d):(\\d\\d)");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}(\\.\\d{1,15})?([eE][+-]?0?\\d)?");
    private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");

    /**
     * An interval without a unit is in seconds from this number up. No program offers fewer seconds, and few people choose more
     * minutes.
     */
    private static final int SURELY_SECONDS = 20;

    private final Translation translation;
    private final ListMultimap<Column, Integer> columns = ArrayListMultimap.create();
    private final List<String> headings;
    private final List<TableRow> rows;
    private final Set<Days.Order> dateOrders;

    record TableRow(long line, List<String> cells) {}

    SpreadsheetImport(List<String> headings, List<TableRow> rows, Translation translation) {
        this.translation = translation;
        this.headings = headings;
        this.rows = rows;
        for (int i = 0; i < headings.size(); i++) {
            int index = i;
            Column.headed(headings.get(i)).ifPresent(column -> columns.put(column, index));
        }
        for (int index : columns.removeAll(Column.SITE)) {
            boolean addresses = rows.stream()
                    .map(row -> Addresses.read(cell(row, index)))
                    .anyMatch(found -> !found.all().isEmpty() && !found.isGuess());
            if (addresses ? !hasHeading(Column.URL) : !columns.containsKey(Column.NAME)) {
                columns.put(addresses ? Column.URL : Column.NAME, index);
            }
        }
        columns.asMap().forEach((column, places) -> {
            if (places.size() > 1 && !column.mayRepeat()) {
                throw InvalidInput.of(
                        "Several columns could be the {0}: {1}. Remove or rename all but one.",
                        Text.code(column),
                        Draft.listed(places.stream().map(headings::get).toList()));
            }
        });
        dateOrders = Days.ordersOf(Lists.transform(rows, row -> get(row, Column.EXPIRES)));
    }

    ImportPlan translate() {
        if (!columns.containsKey(Column.URL)) {
            throw new InvalidInput("No column holds URLs. Give the column of URLs the heading \"url\".");
        }
        requireIntervalUnit();
        // A date is a domain's expiry only beside a column of domains. Beside URLs, it could be a certificate's or a
        // contract's.
        if (!headings.get(columns.get(Column.URL).get(0)).matches("(?i).*domain.*")) {
            columns.removeAll(Column.EXPIRES);
        }
        Set<Integer> known = Set.copyOf(columns.values());
        IntStream.range(0, headings.size())
                .filter(i -> !known.contains(i)
                        && rows.stream().anyMatch(row -> !cell(row, i).isEmpty()))
                .forEach(i -> translation.refuse(
                        "column",
                        headings.get(i).isEmpty() ? String.valueOf(i + 1) : headings.get(i),
                        Phrase.of("Vitrina has no such setting.")));
        rows.forEach(this::row);
        return translation.plan("CSV");
    }

    private void row(TableRow row) {
        String cell = get(row, Column.URL);
        Addresses found = Addresses.read(cell);
        String name = get(row, Column.NAME).isEmpty() ? found.before() : get(row, Column.NAME);
        String label = name.isEmpty() ? cell : name;
        Optional<Phrase> problem = ListLine.holdsCredentials(cell)
                ? Optional.of(WebUrl.credentialsRefusal().phrase())
                : found.problem();
        if (problem.isPresent() && !isHeartbeat(row)) {
            translation.refuse("monitor", label, Ints.saturatedCast(row.line()), problem.get());
            return;
        }
        for (UrlWord address : isHeartbeat(row) ? List.of(UrlWord.read("")) : found.all()) {
            translation.monitor(name, label, draft -> {
                draft.line(row.line());
                monitor(row, address.url(), draft);
                address.remarks().forEach(draft::note);
                found.doubt().ifPresent(draft::note);
                if (found.all().size() > 1) {
                    draft.note("Its cell has several URLs, and each is a monitor.");
                }
                if (!found.rest().isEmpty()) {
                    draft.note("The words after its URL are now its note.");
                }
                draft.describe(Stream.concat(
                                Stream.of(found.remark().orElse(found.rest())),
                                columns.get(Column.NOTE).stream().map(index -> cell(row, index)))
                        .filter(text -> !text.isEmpty())
                        .collect(Collectors.joining("\n")));
            });
        }
    }

    private boolean isHeartbeat(TableRow row) {
        return type(row).matches("5|heartbeat|cron|push");
    }

    private String type(TableRow row) {
        Matcher other = OTHER_TYPE.matcher(get(row, Column.TYPE));
        return other.matches() ? other.group(1).toLowerCase(Locale.ROOT) : "";
    }

    private boolean hasHeading(Column column) {
        return headings.stream().anyMatch(heading -> Column.headed(heading).equals(Optional.of(column)));
    }

    private void requireIntervalUnit() {
        for (TableRow row : rows) {
            String cell = get(row, Column.INTERVAL);
            if (number(cell).filter(it -> it.doubleValue() < SURELY_SECONDS).isPresent()
                    && unit(Column.INTERVAL).isEmpty()) {
                throw InvalidInput.of(
                        "On line {0}, the interval {1} could be seconds or minutes. Name the column \"Interval (s)\" or \"Interval (min)\".",
                        row.line(), cell);
            }
        }
    }

    private void monitor(TableRow row, String address, MonitorDraft draft) {
        if (row.cells().stream().skip(headings.size()).anyMatch(cell -> !cell.isEmpty())) {
            throw new InvalidInput("It has more cells than the header. A cell with a separator in it needs quotes.");
        }
        Optional<Duration> interval = duration(row, Column.INTERVAL, draft);
        if (isHeartbeat(row)) {
            draft.heartbeat("");
            interval.ifPresent(period -> draft.set("period", period));
        } else if (columns.containsKey(Column.EXPIRES)) {
            draft.url("domain:" + address.replaceFirst("(?i)^(domain:|https?://)?(www\\.(?=.*\\.))?", ""));
            String date = get(row, Column.EXPIRES);
            if (!date.isEmpty()) {
                draft.set("expires_on", Days.parse(date, dateOrders).toString());
            }
        } else {
            request(row, address, draft);
            rules(row, draft);
            interval.ifPresent(draft::interval);
        }
        columns.get(Column.OWNER).forEach(index -> draft.tag(cell(row, index)));
        duration(row, Column.TIMEOUT, draft).ifPresent(draft::timeout);
        columns.get(Column.TAGS)
                .forEach(index -> Splitter.on(CharMatcher.anyOf(",;|\n"))
                        .split(cell(row, index))
                        .forEach(draft::tag));
        draft.set(
                "paused",
                get(row, Column.STATUS).matches("(?i)0|paused?|disabled|inactive")
                        || flag(row, Column.PAUSED, false)
                        || !flag(row, Column.ACTIVE, true));
        if (columns.containsKey(Column.KEYWORD_TYPE) || columns.containsKey(Column.TYPE)) {
            draft.followedRedirects();
        }
    }

    private void request(TableRow row, String url, MonitorDraft draft) {
        if (!get(row, Column.CREDENTIAL).isEmpty()) {
            throw MonitorDraft.needsCredentials();
        }
        if (!get(row, Column.BODY).isEmpty()) {
            throw MonitorDraft.needsBody();
        }
        if (!get(row, Column.HEADERS).matches("|\\{}|\\[]")) {
            throw new InvalidInput("It sends headers of its own, which may be credentials.");
        }
        draft.method(get(row, Column.METHOD));
        String port = get(row, Column.PORT).replaceFirst("^0$", "");
        String host = url.replaceFirst("^\\w+://", "").replaceFirst("/.*", "");
        switch (type(row)) {
            case "" -> draft.url(url);
            case "3", "ping", "icmp" -> draft.endpoint("ping", host, "");
            case "4", "port", "tcp", "ssh" -> draft.endpoint("tcp", host, host.matches(".*[^:]:\\d+") ? "" : port);
            case "smtp" -> draft.endpoint("smtp", host, port);
            default -> throw MonitorDraft.lacksType(get(row, Column.TYPE));
        }
        if (type(row).isEmpty() && draft.target() instanceof HostTarget target && !port.matches("|" + target.port())) {
            draft.note("Its port is the URL's, not the one in the column Port.");
        }
    }

    private void rules(TableRow row, MonitorDraft draft) {
        for (Column column : List.of(
                Column.CONTAINS, Column.NOT_CONTAINS, Column.EXPECT_STATUS, Column.VERIFY_TLS, Column.CONFIRM_AFTER)) {
            if (!get(row, column).isEmpty()) {
                draft.set(Text.code(column), get(row, column));
            }
        }
        String keyword = get(row, Column.KEYWORD);
        if (keyword.isEmpty()
                || (columns.containsKey(Column.KEYWORD_TYPE)
                        && get(row, Column.TYPE).matches("(?i)1|http.*"))) {
            return;
        }
        // UptimeRobot's type says when to raise the alarm, and its API numbers "exists" 1 and "not exists" 2.
        String type = Item.fold(get(row, Column.KEYWORD_TYPE)).replaceAll("alert|when|if|keyword|does", "");
        boolean wanted = type.matches("|2|notexists?|absent|missing|notfound");
        if (!wanted && !type.matches("1|exists?|present|found")) {
            throw InvalidInput.of(
                    "Its keyword type {0} is neither \"exists\" nor \"not exists\".",
                    Text.quote(get(row, Column.KEYWORD_TYPE)));
        }
        draft.text(keyword, wanted);
        if (!type.isEmpty()) {
            draft.note(
                    wanted
                            ? Phrase.of("It is down when its keyword is missing.")
                            : Phrase.of("It is down when its keyword is present."));
        }
    }

    private Optional<Duration> duration(TableRow row, Column column, MonitorDraft draft) {
        String cell = get(row, column);
        Optional<BigDecimal> number = number(cell);
        if (number.isPresent() && column == Column.INTERVAL && unit(column).isEmpty()) {
            draft.note("Its interval was read as seconds.");
        }
        String written = number.map(it -> it.setScale(3, RoundingMode.HALF_UP).toPlainString()
                        + unit(column).orElse("s"))
                .orElseGet(() -> CLOCK.matcher(cell).replaceFirst("$1h$2m$3s"));
        try {
            return cell.isEmpty() ? Optional.empty() : Optional.of(Durations.parse(written));
        } catch (InvalidInput e) {
            throw new InvalidInput(Text.code(column), e.phrase());
        }
    }

    /** A number with a decimal point or comma. 1,800 is not read, since it means 1.8 in some countries. */
    private static Optional<BigDecimal> number(String cell) {
        String plain = CharMatcher.whitespace().removeFrom(Normalizer.normalize(cell, Normalizer.Form.NFKC));
        return Optional.of(plain.replace(',', '.'))
                .filter(it ->
                        NUMBER.matcher(it).matches() && !GROUPED.matcher(it).matches())
                .map(BigDecimal::new);
    }

    private Optional<String> unit(Column column) {
        return Column.unit(headings.get(columns.get(column).get(0)));
    }

    private boolean flag(TableRow row, Column column, boolean standard) {
        return get(row, column).isEmpty() ? standard : Fields.flag(get(row, column));
    }

    /** The first filled cell of the columns of this kind; empty if there is none. */
    private String get(TableRow row, Column column) {
        return columns.get(column).stream()
                .map(index -> cell(row, index))
                .filter(cell -> !cell.isEmpty())
                .findFirst()
                .map(Item::requireShort)
                .orElse("");
    }

    private static String cell(TableRow row, int index) {
        return index < row.cells().size() ? row.cells().get(index) : "";
    }
}
