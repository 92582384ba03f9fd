package com.vitrinaengine.heartbeats;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A part of a schedule. A set of its values is a number with a bit for each. */
enum CronField {
    SECOND(Phrase.of("a second"), 0, 59, ""),
    MINUTE(Phrase.of("a minute"), 0, 59, ""),
    HOUR(Phrase.of("an hour"), 0, 23, ""),
    DAY(Phrase.of("a day of the month"), 1, 31, ""),
    MONTH(Phrase.of("a month"), 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"),
    /** Sunday may be written as 0, and is looked up as 7. */
    WEEKDAY(Phrase.of("a day of the week"), 0, 7, "sun mon tue wed thu fri sat");

    private static final Pattern ITEM = Pattern.compile("(?:\\*|(\\w+)(?:-(\\w+))?)(?:/0*([1-9]\\d{0,5}))?");

    @SuppressWarnings("ImmutableEnumChecker") // A phrase without arguments cannot change.
    private final Phrase noun;

    private final int min;
    private final int max;
    private final String names;

    CronField(Phrase noun, int min, int max, String names) {
        this.noun = noun;
        this.min = min;
        this.max = max;
        this.names = names;
    }

    static boolean has(long values, int value) {
        return (values >> value & 1) != 0;
    }

    long all() {
        return range(min, max, 1);
    }

    /** Reads a list as a crontab has it, like 1,10-20/2. */
    long parse(String text) {
        long values = 0;
        for (String item : Splitter.on(',').split(text)) {
            values |= parseItem(item, item);
        }
        return values;
    }

    /** @param typed the item as an error quotes it */
    long parseItem(String item, String typed) {
        Matcher parts = ITEM.matcher(item);
        if (!parts.matches()) {
            throw invalid(typed);
        }
        String first = parts.group(1);
        String last = parts.group(2);
        String step = parts.group(3);
        int from = first == null ? min : value(first);
        int to = last != null ? value(last) : first == null || step != null ? max : from;
        if (this == WEEKDAY && to == 0 && from > 0) {
            to = 7; // as in mon-sun
        }
        if (to < from) {
            throw InvalidInput.of("The range {0} runs backwards.", Text.quote(typed));
        }
        long values = range(from, to, step == null ? 1 : Integer.parseInt(step));
        return this == WEEKDAY && has(values, 0) ? values | 1 << 7 : values;
    }

    /** The step with which the values run through the whole field from its start, or 0 if they do not. */
    int step(long values) {
        for (int step = 1; step <= (max - min + 1) / 2; step++) {
            if (values == range(min, max, step)) {
                return step;
            }
        }
        return 0;
    }

    /** The values with commas between them. Three or more in a row are written as a range, with {@code dash}. */
    String list(long values, String dash, int digits) {
        List<String> items = new ArrayList<>();
        int from = this == WEEKDAY ? 1 : min;
        while (from <= max) {
            int to = from;
            if (has(values, from)) {
                while (has(values, from + 2) && has(values, to + 1)) {
                    to++;
                }
                items.add(Strings.padStart(String.valueOf(from), digits, '0')
                        + (to > from ? dash + Strings.padStart(String.valueOf(to), digits, '0') : ""));
            }
            from = to + 1;
        }
        return String.join(",", items);
    }

    InvalidInput invalid(String text) {
        return InvalidInput.of("{0} is not {1}, which is from {2} to {3}.", Text.quote(text), noun, min, max);
    }

    private int value(String word) {
        int named = Splitter.on(' ').splitToList(names).indexOf(word);
        int value = named >= 0 ? min + named : requireNonNullElse(Ints.tryParse(word), -1);
        if (value < min || value > max) {
            throw invalid(word);
        }
        return value;
    }

    private static long range(int from, int to, int step) {
        long values = 0;
        for (int value = from; value <= to; value += step) {
            values |= 1L << value;
        }
        return values;
    }
}
