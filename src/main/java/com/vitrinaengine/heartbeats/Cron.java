package com.vitrinaengine.heartbeats;

import static com.vitrinaengine.heartbeats.CronField.has;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.vitrinaengine.core.InvalidInput;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A schedule, from a crontab or from systemd's {@link OnCalendar}.
 *
 * @param seconds a bit for each value; so are the next five
 * @param ownZone the zone that an OnCalendar names; null if it names none
 */
record Cron(
        long seconds,
        long minutes,
        long hours,
        long days,
        long months,
        long weekdays,
        DayRule dayRule,
        AtClockChange atClockChange,
        @Nullable ZoneId ownZone) {
    private static final Map<String, String> MACROS = Map.of(
            "@hourly", "0 * * * *",
            "@daily", "0 0 * * *",
            "@midnight", "0 0 * * *",
            "@weekly", "0 0 * * 0",
            "@monthly", "0 0 1 * *",
            "@yearly", "0 0 1 1 *",
            "@annually", "0 0 1 1 *");

    private static final int MAX_LENGTH = 500;

    /** The 29th of February on a given weekday can be this far away. */
    private static final int LONGEST_WAIT_YEARS = 41;

    /** How the day of the month and the day of the week combine. */
    enum DayRule {
        BOTH,
        /** As cron does when neither begins with a star. */
        EITHER,
        /** As {@link #BOTH}, with 1 for the month's last day. */
        BOTH_FROM_END
    }

    /** What becomes of a run whose time is skipped or repeated when the clocks change. */
    enum AtClockChange {
        /** Cron's job at a fixed time: if that time is skipped, it runs at the change. */
        RUNS_ONCE,
        /** Cron's job with a star for its minute or hour: it runs whenever the clock shows its time. */
        FOLLOWS_THE_CLOCK,
        /** A systemd timer: a skipped time is not made up for. */
        RUNS_AT_MOST_ONCE
    }

    /** Returns the schedule with single spaces. A crontab's is in lower case, and an OnCalendar keeps its own, for its zone. */
    static String normalise(String typed) {
        if (typed.length() > MAX_LENGTH) {
            throw InvalidInput.of("It must have 1 to {0} characters.", MAX_LENGTH);
        }
        String spaced = CharMatcher.whitespace().trimAndCollapseFrom(typed, ' ');
        String text = OnCalendar.isMeant(spaced) ? spaced : Ascii.toLowerCase(spaced);
        if (parse(text).nextLocal(LocalDateTime.of(2000, 1, 1, 0, 0)).isEmpty()) {
            throw new InvalidInput("That day never comes.");
        }
        return text;
    }

    static Cron parse(String normal) {
        if (OnCalendar.isMeant(normal)) {
            return OnCalendar.parse(normal);
        }
        List<String> words = Splitter.on(' ').limit(6).splitToList(MACROS.getOrDefault(normal, normal));
        if (words.size() != 5) {
            throw new InvalidInput(
                    "A schedule has five parts, like 30 2 * * *: minute, hour, day of the month, month and day of the week.");
        }
        boolean lastDay = Splitter.on(',').splitToList(words.get(2)).contains("l");
        if (lastDay && !(words.get(2).equals("l") && words.get(4).startsWith("*"))) {
            throw new InvalidInput("L, the last day of the month, cannot be combined with other days.");
        }
        DayRule usualRule =
                words.get(2).startsWith("*") || words.get(4).startsWith("*") ? DayRule.BOTH : DayRule.EITHER;
        return new Cron(
                1,
                CronField.MINUTE.parse(words.get(0)),
                CronField.HOUR.parse(words.get(1)),
                CronField.DAY.parse(lastDay ? "1" : words.get(2)),
                CronField.MONTH.parse(words.get(3)),
                CronField.WEEKDAY.parse(words.get(4)),
                lastDay ? DayRule.BOTH_FROM_END : usualRule,
                words.get(0).startsWith("*") || words.get(1).startsWith("*")
                        ? AtClockChange.FOLLOWS_THE_CLOCK
                        : AtClockChange.RUNS_ONCE,
                null);
    }

    /** A text that tells schedules apart by their times, whatever their spelling. It is stored. */
    String key() {
        return Arrays.toString(new long[] {minutes, hours, days, months, weekdays})
                + (seconds == 1 ? "" : " " + seconds)
                + (dayRule == DayRule.BOTH_FROM_END ? " from the end" : "");
    }

    boolean isOnEveryWeekday() {
        return (weekdays | 1) == CronField.WEEKDAY.all();
    }

    /** The five parts in numbers, as every cron reads them. Empty if cron cannot run a job at these times. */
    Optional<String> forCrontab() {
        boolean either = dayRule == DayRule.EITHER;
        String day = either ? CronField.DAY.list(days, "-", 1) : forCrontab(CronField.DAY, days);
        String weekday = !either && isOnEveryWeekday() ? "*" : CronField.WEEKDAY.list(weekdays, "-", 1);
        boolean combinesAsCronDoes = either || day.startsWith("*") || weekday.startsWith("*");
        if (seconds != 1 || dayRule == DayRule.BOTH_FROM_END || !combinesAsCronDoes) {
            return Optional.empty();
        }
        return Optional.of(String.join(
                " ",
                forClock(CronField.MINUTE, minutes),
                forClock(CronField.HOUR, hours),
                day,
                forCrontab(CronField.MONTH, months),
                weekday));
    }

    /** A star for the minute or the hour would change what cron does when the clocks change. */
    private String forClock(CronField field, long values) {
        return atClockChange == AtClockChange.RUNS_ONCE ? field.list(values, "-", 1) : forCrontab(field, values);
    }

    private static String forCrontab(CronField field, long values) {
        int step = field.step(values);
        return step == 0 ? field.list(values, "-", 1) : step == 1 ? "*" : "*/" + step;
    }

    /** The first run that is later than {@code after}. Throws if a change of the clocks skips every run. */
    Instant next(Instant after, ZoneId zone) {
        ZoneRules rules = zone.getRules();
        Instant from = after.plusNanos(1);
        Instant limit = after.atOffset(ZoneOffset.UTC)
                .plusYears(2L * LONGEST_WAIT_YEARS)
                .toInstant();
        while (from.isBefore(limit)) {
            ZoneOffset offset = rules.getOffset(from);
            LocalDateTime local =
                    nextLocal(LocalDateTime.ofInstant(from, offset)).orElseThrow();
            Instant run = local.toInstant(offset);
            ZoneOffsetTransition change = rules.nextTransition(from);
            if (change != null && !run.isBefore(change.getInstant())) {
                if (atClockChange == AtClockChange.RUNS_ONCE
                        && change.isGap()
                        && local.isBefore(change.getDateTimeAfter())) {
                    return change.getInstant();
                }
                from = change.getInstant();
            } else if (atClockChange != AtClockChange.FOLLOWS_THE_CLOCK
                    && !rules.getValidOffsets(local).get(0).equals(offset)) {
                from = run.plusNanos(1); // the second time that the clock shows this
            } else {
                return run;
            }
        }
        throw InvalidInput.about(
                "schedule", "That time never comes in {0}: the clocks skip it each year.", zone.getId());
    }

    private Optional<LocalDateTime> nextLocal(LocalDateTime from) {
        LocalDateTime at = from.minusNanos(1).truncatedTo(ChronoUnit.SECONDS).plusSeconds(1);
        while (at.getYear() <= from.getYear() + LONGEST_WAIT_YEARS) {
            if (!runsOn(at.toLocalDate())) {
                at = at.truncatedTo(ChronoUnit.DAYS).plusDays(1);
            } else if (!has(hours, at.getHour())) {
                at = at.truncatedTo(ChronoUnit.HOURS).plusHours(1);
            } else if (!has(minutes, at.getMinute())) {
                at = at.truncatedTo(ChronoUnit.MINUTES).plusMinutes(1);
            } else if (!has(seconds, at.getSecond())) {
                long later = seconds >> at.getSecond();
                at = at.plusSeconds(later == 0 ? 60 - at.getSecond() : Long.numberOfTrailingZeros(later));
            } else {
                return Optional.of(at);
            }
        }
        return Optional.empty();
    }

    private boolean runsOn(LocalDate date) {
        boolean day = has(
                days,
                dayRule == DayRule.BOTH_FROM_END
                        ? date.lengthOfMonth() + 1 - date.getDayOfMonth()
                        : date.getDayOfMonth());
        boolean weekday = has(weekdays, date.getDayOfWeek().getValue());
        return has(months, date.getMonthValue()) && (dayRule == DayRule.EITHER ? day || weekday : day && weekday);
    }
}
