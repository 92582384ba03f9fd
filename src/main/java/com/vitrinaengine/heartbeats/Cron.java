package com.vitrinaengine.heartbeats;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A schedule as Vixie cron reads it, and runs it when the clocks change: a job at a fixed time runs once even if that
 * time is repeated, and at the change if it is skipped. A job with * for its minute or hour follows the clock.
 *
 * @param minutes a bit for each value; so are the next four
 * @param eitherDay whether both the day of the month and the weekday are restricted, in which case either is enough
 */
record Cron(long minutes, long hours, long days, long months, long weekdays, boolean eitherDay, boolean fixedTime) {
    private static final Map<String, String> MACROS = Map.of(
            "@hourly", "0 * * * *",
            "@daily", "0 0 * * *",
            "@midnight", "0 0 * * *",
            "@weekly", "0 0 * * 0",
            "@monthly", "0 0 1 * *",
            "@yearly", "0 0 1 1 *",
            "@annually", "0 0 1 1 *");

    private static final Pattern ITEM = Pattern.compile("(?:\\*|(\\w+)(?:-(\\w+))?)(?:/([1-9]\\d?))?");

    /** The 29th of February on a given weekday can be this far away. */
    private static final int LONGEST_WAIT_YEARS = 41;

    private record CronField(Phrase name, int min, int max, String names) {
        long parse(String text) {
            long bits = 0;
            for (String item : Splitter.on(',').split(text)) {
                Matcher parts = ITEM.matcher(item);
                if (!parts.matches()) {
                    throw invalid(item);
                }
                String first = parts.group(1);
                String last = parts.group(2);
                String step = parts.group(3);
                int from = first == null ? min : value(first);
                int to = last != null ? value(last) : first == null || step != null ? max : from;
                if (to == 0 && max == 7 && from > 0) {
                    to = 7; // as in mon-sun
                }
                if (to < from) {
                    throw InvalidInput.of("The range {0} runs backwards.", Text.quote(item));
                }
                for (int value = from; value <= to; value += step == null ? 1 : Integer.parseInt(step)) {
                    bits |= 1L << value;
                }
            }
            return bits;
        }

        private int value(String word) {
            int named = Splitter.on(' ').splitToList(names).indexOf(word);
            int value = named >= 0 ? min + named : requireNonNullElse(Ints.tryParse(word), -1);
            if (value < min || value > max) {
                throw invalid(word);
            }
            return value;
        }

        private InvalidInput invalid(String text) {
            return InvalidInput.of("{0} is not {1}, which is from {2} to {3}.", Text.quote(text), name, min, max);
        }
    }

    /** Returns the schedule with single spaces, in lower case. */
    static String normalise(String typed) {
        String text = CharMatcher.whitespace().trimAndCollapseFrom(Ascii.toLowerCase(typed), ' ');
        if (parse(text).nextLocal(LocalDateTime.of(2000, 1, 1, 0, 0)).isEmpty()) {
            throw new InvalidInput("That day never comes.");
        }
        return text;
    }

    static Cron parse(String normal) {
        List<String> words = Splitter.on(' ').limit(6).splitToList(MACROS.getOrDefault(normal, normal));
        if (words.size() != 5 || normal.length() > 500) {
            throw new InvalidInput(
                    "A schedule has five parts, like 30 2 * * *: minute, hour, day of the month, month and day of the week.");
        }
        long weekdays =
                new CronField(Phrase.of("a day of the week"), 0, 7, "sun mon tue wed thu fri sat").parse(words.get(4));
        return new Cron(
                new CronField(Phrase.of("a minute"), 0, 59, "").parse(words.get(0)),
                new CronField(Phrase.of("an hour"), 0, 23, "").parse(words.get(1)),
                new CronField(Phrase.of("a day of the month"), 1, 31, "").parse(words.get(2)),
                new CronField(Phrase.of("a month"), 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec")
                        .parse(words.get(3)),
                weekdays | (weekdays & 1) << 7,
                !words.get(2).startsWith("*") && !words.get(4).startsWith("*"),
                !words.get(0).startsWith("*") && !words.get(1).startsWith("*"));
    }

    /** The first run that is later than {@code after}. */
    Instant next(Instant after, ZoneId zone) {
        ZoneRules rules = zone.getRules();
        Instant from = after.plusNanos(1);
        while (true) {
            ZoneOffset offset = rules.getOffset(from);
            LocalDateTime local =
                    nextLocal(LocalDateTime.ofInstant(from, offset)).orElseThrow();
            Instant run = local.toInstant(offset);
            ZoneOffsetTransition change = rules.nextTransition(from);
            if (change != null && !run.isBefore(change.getInstant())) {
                if (fixedTime && change.isGap() && local.isBefore(change.getDateTimeAfter())) {
                    return change.getInstant();
                }
                from = change.getInstant();
            } else if (fixedTime && !rules.getValidOffsets(local).get(0).equals(offset)) {
                from = run.plusNanos(1); // the second time that the clock shows this
            } else {
                return run;
            }
        }
    }

    private Optional<LocalDateTime> nextLocal(LocalDateTime from) {
        LocalDateTime at = from.minusNanos(1).truncatedTo(ChronoUnit.MINUTES).plusMinutes(1);
        while (at.getYear() <= from.getYear() + LONGEST_WAIT_YEARS) {
            if (!runsOn(at.toLocalDate())) {
                at = at.truncatedTo(ChronoUnit.DAYS).plusDays(1);
            } else if (!has(hours, at.getHour())) {
                at = at.truncatedTo(ChronoUnit.HOURS).plusHours(1);
            } else if (!has(minutes, at.getMinute())) {
                at = at.plusMinutes(1);
            } else {
                return Optional.of(at);
            }
        }
        return Optional.empty();
    }

    private boolean runsOn(LocalDate date) {
        boolean day = has(days, date.getDayOfMonth());
        boolean weekday = has(weekdays, date.getDayOfWeek().getValue());
        return has(months, date.getMonthValue()) && (eitherDay ? day || weekday : day && weekday);
    }

    private static boolean has(long bits, int value) {
        return (bits >> value & 1) != 0;
    }
}
