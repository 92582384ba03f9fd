package com.vitrinaengine.heartbeats;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Choices;
import java.time.DayOfWeek;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads and writes a schedule as the OnCalendar of a systemd timer has it: weekdays, date, time and zone, each optional. */
final class OnCalendar {
    private static final Map<String, String> SHORTHANDS = Map.of(
            "minutely", "*:*",
            "hourly", "*:00",
            "daily", "00:00",
            "weekly", "mon",
            "monthly", "*-01",
            "quarterly", "1/3-01",
            "semiannually", "1/6-01",
            "yearly", "01-01",
            "annually", "01-01");

    private static final Pattern DATE = Pattern.compile("(?:([^-~]+)-)?([^-~]+)([-~])([^-~]+)");
    private static final Pattern ITEM = Pattern.compile("\\d+(\\.\\.\\d+)?(/\\d+)?");
    private static final Pattern DAYS_FROM_END = Pattern.compile("(\\d{1,2})/0*([1-9]\\d?)");
    private static final CharMatcher LETTER = CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('A', 'Z'));

    private OnCalendar() {}

    /** Whether the text is meant as an OnCalendar. A crontab's schedule has no colon, begins with no letter, and has five parts. */
    static boolean isMeant(String text) {
        return text.contains(":") || beginsWithLetter(text) || text.matches("[^ ]*[-~][^ ]*( [A-Za-z][^ ]*)?");
    }

    /** @param text with single spaces */
    static Cron parse(String text) {
        Deque<String> words = new ArrayDeque<>(Splitter.on(' ').splitToList(text));
        String first = Ascii.toLowerCase(words.removeFirst());
        words.addFirst(SHORTHANDS.getOrDefault(first, first));
        if (SHORTHANDS.containsKey(first) && words.size() > 1 && !beginsWithLetter(words.getLast())) {
            throw malformed();
        }
        if (words.size() > 1
                && beginsWithLetter(words.getLast())
                && beginsWithLetter(words.getFirst())
                && weekday(first.replaceFirst("[,.-].*", "")).isEmpty()) {
            throw InvalidInput.of(
                    "{0} is not a schedule. Write it as in a crontab, like 30 2 * * *, or as systemd's OnCalendar, like daily or Mon..Fri 02:30.",
                    Text.quote(text));
        }
        String zone = words.size() > 1 && beginsWithLetter(words.getLast()) ? words.removeLast() : null;
        long weekdays = beginsWithLetter(words.getFirst()) ? weekdays(words.removeFirst()) : CronField.WEEKDAY.all();
        Matcher date = DATE.matcher(words.isEmpty() || words.getFirst().contains(":") ? "*-*" : words.removeFirst());
        List<String> time = Splitter.on(':').splitToList(words.isEmpty() ? "0:0" : words.removeFirst());
        if (!words.isEmpty() || !date.matches() || time.size() < 2 || time.size() > 3) {
            throw malformed();
        }
        if (date.group(1) != null && !date.group(1).equals("*")) {
            throw new InvalidInput("A heartbeat's schedule must go on for ever, so write * for the year.");
        }
        boolean fromEnd = date.group(3).equals("~") && !date.group(4).equals("*");
        return new Cron(
                values(CronField.SECOND, time.size() == 3 ? time.get(2) : "0", false),
                values(CronField.MINUTE, time.get(1), false),
                values(CronField.HOUR, time.get(0), false),
                values(CronField.DAY, date.group(4), fromEnd),
                values(CronField.MONTH, date.group(2), false),
                weekdays,
                fromEnd ? Cron.DayRule.BOTH_FROM_END : Cron.DayRule.BOTH,
                Cron.AtClockChange.RUNS_AT_MOST_ONCE,
                zone == null ? null : Choices.zone(zone));
    }

    /** The values of OnCalendar that make up the schedule. It takes two if either the day or the weekday is enough. */
    static List<String> write(Cron schedule, ZoneId zone) {
        String weekdays = schedule.isOnEveryWeekday()
                ? ""
                : Arrays.stream(DayOfWeek.values())
                        .filter(day -> CronField.has(schedule.weekdays(), day.getValue()))
                        .map(day -> day.name().charAt(0)
                                + Ascii.toLowerCase(day.name().substring(1, 3)))
                        .collect(Collectors.joining(",", "", " "));
        String month = "*-" + write(CronField.MONTH, schedule.months());
        String day = schedule.dayRule() == Cron.DayRule.BOTH_FROM_END
                ? "~" + CronField.DAY.list(schedule.days(), "..", 2)
                : "-" + write(CronField.DAY, schedule.days());
        String time = " " + write(CronField.HOUR, schedule.hours()) + ":" + write(CronField.MINUTE, schedule.minutes())
                + ":" + write(CronField.SECOND, schedule.seconds()) + " " + zone.getId();
        return schedule.dayRule() == Cron.DayRule.EITHER
                ? List.of(month + day + time, weekdays + month + "-*" + time)
                : List.of(weekdays + month + day + time);
    }

    private static String write(CronField field, long values) {
        int step = field.step(values);
        return step == 0
                ? field.list(values, "..", 2)
                : step == 1 ? "*" : "0" + Long.numberOfTrailingZeros(values) + "/" + step;
    }

    private static long values(CronField field, String text, boolean fromEnd) {
        if (text.equals("*")) {
            return field.all();
        }
        long values = 0;
        for (String item : Splitter.on(',').split(text)) {
            if (item.startsWith("*/")) {
                throw InvalidInput.of(
                        "In OnCalendar a repetition begins with a number: write {0} for {1}.",
                        Text.quote(Long.numberOfTrailingZeros(field.all()) + item.substring(1)), Text.quote(item));
            }
            if (!ITEM.matcher(item).matches()) {
                throw field.invalid(item);
            }
            Matcher repeated = DAYS_FROM_END.matcher(item);
            values |= fromEnd && repeated.matches()
                    ? towardsTheEnd(repeated.group(1), Integer.parseInt(repeated.group(2)))
                    : field.parseItem(item.replace("..", "-"), item);
        }
        return values;
    }

    /** In ~07/1 the repetition runs from the seventh last day to the last. */
    private static long towardsTheEnd(String first, int step) {
        long values = 0;
        for (long day = CronField.DAY.parse(first); day > 1; day = step < Long.SIZE ? day >> step : 0) {
            values |= day;
        }
        return values;
    }

    /** @param text in lower case */
    private static long weekdays(String text) {
        long values = 0;
        for (String item : Splitter.on(',').omitEmptyStrings().split(text)) {
            List<String> ends = new ArrayList<>();
            for (String name : Splitter.on('-').split(item.replace("..", "-"))) {
                ends.add(weekday(name)
                        .orElseThrow(() -> InvalidInput.of(
                                "{0} is not a day of the week, like Mon, nor a word like daily.", Text.quote(name))));
            }
            values |= CronField.WEEKDAY.parseItem(String.join("-", ends), item);
        }
        return values;
    }

    /** The day's number, from 1 for Monday. */
    private static Optional<String> weekday(String name) {
        return Arrays.stream(DayOfWeek.values())
                .filter(day -> Ascii.equalsIgnoreCase(name, day.name())
                        || Ascii.equalsIgnoreCase(name, day.name().substring(0, 3)))
                .findAny()
                .map(day -> String.valueOf(day.getValue()));
    }

    private static boolean beginsWithLetter(String text) {
        return !text.isEmpty() && LETTER.matches(text.charAt(0));
    }

    private static InvalidInput malformed() {
        return new InvalidInput(
                "Give one OnCalendar, like Mon..Fri *-*-* 02:30:00: days of the week, date, time and zone, in that order.");
    }
}
