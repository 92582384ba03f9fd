package com.vitrinaengine.importer.csv;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import com.vitrinaengine.config.InputBudget;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.importer.translation.ImportPlan;
import com.vitrinaengine.importer.translation.Translation;
import com.vitrinaengine.monitors.spec.MonitorDefaults;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * Finds the table in a CSV file, whatever its separator and whatever lines stand above it. A file without a table is read as a
 * list of URLs.
 */
public final class Spreadsheet {
    private static final int MAX_LINES_ABOVE = 200;
    private static final int MAX_HEADER = 20_000;
    private static final int MAX_COLUMNS = 1000;
    private static final CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.anyOf("\u200B\uFEFF"));
    private static final String SEPARATORS = ",;\t|";

    /** A lone word would pass for a host, but is likelier a title. */
    private static final Pattern ADDRESS = Pattern.compile(
            "(?is)[a-z][a-z0-9+]{1,15}://.*|(dns|domain):\\S+|(localhost|\\[[\\da-f:.]+]|[^\\s/,;]{1,253}(\\.[^\\s/,;.]{1,63}\\.?|:\\d{1,5}))([/:?#]\\S*)?");

    /** @param known how many of its cells are known headings */
    private record Header(int line, char separator, List<String> cells, long known) {
        boolean beats(Header other) {
            return known > other.known || (known == 1 && other.known == 1 && filled(cells) > filled(other.cells));
        }
    }

    private Spreadsheet() {}

    /** @param defaults their starting values fill in the keys that the text does not give */
    public static ImportPlan read(String text, MonitorDefaults defaults) {
        Header header = header(text);
        return header == null || header.cells().size() == 1
                ? UrlList.read(text, header == null ? 0 : header.line(), new Translation(defaults, true))
                : table(text, header, new Translation(defaults, false));
    }

    static boolean isAddress(String cell) {
        return cell.length() <= MAX_HEADER && ADDRESS.matcher(cell).matches();
    }

    /** The header is the line above the first address that has the most known headings, one of which must be for the URL. */
    private static @Nullable Header header(String text) {
        Header best = null;
        int number = 0;
        for (String line : text.lines().limit(MAX_LINES_ABOVE).toList()) {
            number++;
            if (best != null && best.known() > 1 && line.contains("://")) {
                break;
            }
            if (line.length() > MAX_HEADER || line.contains("://")) {
                continue;
            }
            for (char separator : Lists.charactersOf(SEPARATORS)) {
                List<String> cells = cells(line, separator);
                List<Column> known = cells.stream()
                        .flatMap(cell -> Column.headed(cell).stream())
                        .toList();
                Header candidate = new Header(number, separator, cells, known.size());
                if ((known.contains(Column.URL) || known.contains(Column.SITE))
                        && cells.stream().noneMatch(Spreadsheet::isAddress)
                        && (best == null || candidate.beats(best))) {
                    best = candidate;
                }
            }
        }
        return best;
    }

    private static long filled(List<String> cells) {
        return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }

    private static List<String> cells(String line, char separator) {
        try (CSVParser parser = CSVParser.parse(line, format(separator))) {
            return parser.stream().findFirst().map(Spreadsheet::cells).orElse(List.of());
        } catch (IOException | UncheckedIOException notCsv) {
            return List.of();
        }
    }

    private static List<String> cells(CSVRecord record) {
        return record.stream().map(PADDING::trimFrom).toList();
    }

    private static CSVFormat format(char separator) {
        return CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(true)
                .get();
    }

    private static ImportPlan table(String text, Header header, Translation translation) {
        new InputBudget().countValues(CharMatcher.is(header.separator()).countIn(text));
        List<SpreadsheetImport.TableRow> rows = new ArrayList<>();
        long line = header.line() + 1L;
        try (CSVParser parser = CSVParser.parse(below(header, text), format(header.separator()))) {
            for (CSVRecord record : parser) {
                List<String> cells = record.size() == 1 && record.get(0).isEmpty() ? List.of() : cells(record);
                if (!cells.isEmpty() && filled(cells) > 0 && !cells.equals(header.cells())) {
                    rows.add(new SpreadsheetImport.TableRow(line, cells));
                    Translation.requireFew(rows.size());
                }
                line = header.line() + parser.getCurrentLineNumber() + 1;
            }
        } catch (IOException | UncheckedIOException e) {
            throw InvalidInput.of("A quotation mark on line {0} is never closed.", line);
        }
        if (header.cells().stream().skip(MAX_COLUMNS).anyMatch(cell -> !cell.isEmpty())) {
            throw InvalidInput.of("The table has more than the limit of {0}.", Phrase.count(MAX_COLUMNS, "column"));
        }
        List<String> headings = header.cells().stream().limit(MAX_COLUMNS).toList();
        return new SpreadsheetImport(headings, rows, translation).translate();
    }

    /**
     * The text below the header, with \n as its line end. The lines are not collected first: each would take 50 bytes, and
     * there may be millions.
     */
    private static String below(Header header, String text) {
        StringBuilder rest = new StringBuilder(text.length());
        text.lines().skip(header.line()).forEach(line -> rest.append(line).append('\n'));
        return rest.toString();
    }
}
