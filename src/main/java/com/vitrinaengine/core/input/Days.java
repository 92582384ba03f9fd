package com.vitrinaengine.core.input;

import com.google.common.collect.Sets;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads a calendar day as people and spreadsheets write one. */
public final class Days {
    private static final Pattern TIME_OF_DAY = Pattern.compile("(?i)[T ]\\d{1,2}:\\d\\d.*");
    private static final Pattern PART = Pattern.compile("\\d+|\\p{L}+");
    private static final List<Locale> LANGUAGES = List.of(
            Locale.ENGLISH, Locale.FRENCH, Locale.GERMAN, Locale.forLanguageTag("es"), Locale.forLanguageTag("nl"));
    private static final LocalDate SPREADSHEET_EPOCH = LocalDate.of(1899, 12, 30);

    /** How a date of numbers alone is read when its year comes last. */
    public enum Order {
        DAY_FIRST,
        MONTH_FIRST
    }

    private Days() {}

    /** @param orders the orders in which the date may be written; if both fit and give different days, it is refused */
    public static LocalDate parse(String typed, Set<Order> orders) {
        List<LocalDate> candidates = orders.stream()
                .flatMap(order -> read(typed, order).stream())
                .distinct()
                .toList();
        if (candidates.size() != 1) {
            throw candidates.isEmpty()
                    ? InvalidInput.of("{0} is not a date. Write the year first, like 2027-03-01.", Text.quote(typed))
                    : InvalidInput.of(
                            "{0} could have its day or its month first. Write the year first, like 2027-03-01.",
                            Text.quote(typed));
        }
        return candidates.get(0);
    }

    /** The orders that fit every date in a column. Both orders, if the dates disagree. */
    public static Set<Order> ordersOf(List<String> column) {
        Set<Order> orders = EnumSet.allOf(Order.class);
        for (String cell : column) {
            Set<Order> fitting = Sets.filter(
                    EnumSet.allOf(Order.class), order -> read(cell, order).isPresent());
            if (!fitting.isEmpty()) {
                orders.retainAll(fitting);
            }
        }
        return orders.isEmpty() ? EnumSet.allOf(Order.class) : orders;
    }

    private static Optional<LocalDate> read(String typed, Order order) {
        String text =
                typed.length() > 60 ? "" : TIME_OF_DAY.matcher(typed.strip()).replaceFirst("");
        if (text.matches("[4-7]\\d{4}")) {
            return Optional.of(SPREADSHEET_EPOCH.plusDays(Integer.parseInt(text)));
        }
        List<String> parts = PART.matcher(text.replaceFirst("^(20\\d\\d)(\\d\\d)(\\d\\d)$", "$1-$2-$3"))
                .results()
                .map(MatchResult::group)
                .toList();
        List<Integer> numbers = parts.stream()
                .filter(it -> it.matches("\\d{1,4}"))
                .map(Integer::valueOf)
                .toList();
        Optional<Integer> namedMonth =
                parts.stream().flatMap(word -> month(word).stream()).reduce((first, last) -> last);
        try {
            if (namedMonth.isPresent() && numbers.size() == 2) {
                int year = numbers.get(0) > 31 ? 0 : 1;
                return Optional.of(day(numbers.get(year), namedMonth.get(), numbers.get(1 - year)));
            }
            if (numbers.size() != 3 || parts.size() != 3) {
                return Optional.empty();
            }
            if (numbers.get(0) > 999) {
                return Optional.of(day(numbers.get(0), numbers.get(1), numbers.get(2)));
            }
            // Nobody who puts the month first writes a date with dots.
            int month = order == Order.DAY_FIRST || text.contains(".") ? 1 : 0;
            return Optional.of(day(numbers.get(2), numbers.get(month), numbers.get(1 - month)));
        } catch (DateTimeException noSuchDay) {
            return Optional.empty();
        }
    }

    private static LocalDate day(int year, int month, int day) {
        return LocalDate.of(year < 100 ? 2000 + year : year, month, day);
    }

    private static Optional<Integer> month(String word) {
        String start = word.toLowerCase(Locale.ROOT);
        List<Month> candidates = Arrays.stream(Month.values())
                .filter(month -> start.length() >= 3
                        && LANGUAGES.stream()
                                .anyMatch(it -> month.getDisplayName(TextStyle.FULL, it)
                                        .toLowerCase(Locale.ROOT)
                                        .startsWith(start)))
                .toList();
        return candidates.size() == 1 ? Optional.of(candidates.get(0).getValue()) : Optional.empty();
    }
}
