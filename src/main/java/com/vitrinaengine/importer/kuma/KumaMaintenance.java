package com.vitrinaengine.importer.kuma;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.schedule.Recurrence;
import com.vitrinaengine.importer.translation.Draft;
import com.vitrinaengine.importer.translation.Item;
import com.vitrinaengine.importer.translation.MonitorDraft;
import java.time.DayOfWeek;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One of Uptime Kuma's maintenance windows. */
final class KumaMaintenance {
    private static final Pattern PLAIN_CRON =
            Pattern.compile("(\\d{1,2}) +(\\d{1,2}) +(\\*|[\\dL,]+) +\\* +(\\*|[0-7,-]+)");

    private KumaMaintenance() {}

    /** @param serverZone for a window that has none of its own */
    static void read(Item window, List<String> monitors, String serverZone, Draft draft) {
        if (!window.flag("active", true)) {
            throw new InvalidInput("It is switched off.");
        }
        if (monitors.isEmpty()) {
            throw new InvalidInput("It covers no monitor that was brought over.");
        }
        draft.set("monitors", monitors);
        draft.set(
                "time_zone", window.text("timezone").matches("|SAME_AS_SERVER") ? serverZone : window.text("timezone"));
        // A window's note is public, and Kuma's description was public only if the window named status pages.
        if (window.has("pages")) {
            draft.copy("note", window, "description");
        }
        switch (window.text("strategy")) {
            case "single" -> {
                draft.copy("starts_at", window, "start_date");
                draft.copy("ends_at", window, "end_date");
            }
            case "manual" ->
                throw new InvalidInput(
                        "It lasts until it is switched off, and a window here has an end. Pause its monitors instead.");
            default -> recurring(window, draft);
        }
    }

    private static void recurring(Item window, Draft draft) {
        // Without its last day it would hold back alerts for ever.
        if (window.has("end_date")) {
            throw new InvalidInput("It recurs only until a date, and a window here recurs until it is deleted.");
        }
        Matcher cron = PLAIN_CRON.matcher(window.text("cron"));
        boolean skipsDays =
                window.text("strategy").equals("recurring-interval") && window.number("interval_day", 1) != 1;
        if (window.text("strategy").equals("recurring-interval") && !skipsDays) {
            draft.set("days", Recurrence.DAILY);
            draft.copy("at", window, "start_time");
        } else if (cron.matches() && !skipsDays) {
            List<String> days = Stream.concat(
                            Splitter.on(',')
                                    .splitToStream(cron.group(3))
                                    .filter(day -> !day.equals("*"))
                                    .map(day -> day.replace("L", "last")),
                            Splitter.on(',')
                                    .splitToStream(cron.group(4))
                                    .filter(day -> !day.equals("*"))
                                    .flatMap(KumaMaintenance::weekdays))
                    .toList();
            draft.set("days", days.isEmpty() ? List.of(Recurrence.DAILY) : days);
            draft.set("at", cron.group(2) + ":" + Strings.padStart(cron.group(1), 2, '0'));
        } else {
            throw new InvalidInput(
                    "Its schedule cannot be kept. A window here recurs at one time of day, on days of the week or of the month.");
        }
        draft.set("duration", MonitorDraft.seconds(window.number("duration", 0)));
    }

    /** The weekdays of a number or a range in a crontab, in which 0 and 7 are both Sunday. */
    private static Stream<String> weekdays(String item) {
        if (!item.matches("\\d(-\\d)?")) {
            throw new InvalidInput(
                    "Its schedule cannot be kept. A window here recurs at one time of day, on days of the week or of the month.");
        }
        return IntStream.rangeClosed(item.charAt(0) - '0', item.charAt(item.length() - 1) - '0')
                .mapToObj(day -> Text.code(DayOfWeek.SUNDAY.plus(day)));
    }
}
