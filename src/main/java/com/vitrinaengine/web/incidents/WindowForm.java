package com.vitrinaengine.web.incidents;

import com.google.common.collect.ImmutableSet;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Choices;
import com.vitrinaengine.core.schedule.Recurrence;
import com.vitrinaengine.maintenance.Window;
import com.vitrinaengine.monitors.Scope;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.JsonObject;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.LocalTimes;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Converts between a maintenance window and its form. In the API, a window without a time starts now and a window without
 * monitors covers all. The form asks for both, so that an empty field never silences every alert.
 */
public final class WindowForm {
    /** Followed by a weekday or by {@link #LAST}, this names the tick box of that day. */
    public static final String DAY = "day:";

    public static final String LAST = "last";
    public static final List<String> WEEKDAYS = Arrays.stream(DayOfWeek.values())
            .map(day -> Recurrence.parseDay(day.name()))
            .toList();

    private WindowForm() {}

    /** @param monitors the picker's text for each monitor that is chosen from the start */
    static Map<String, @Nullable Object> blank(ZoneId zone, Collection<String> monitors) {
        return new JsonObject()
                .with("covers", "chosen")
                .with("monitors", List.copyOf(monitors))
                .with("when", "now")
                .with("duration", "30m")
                .with("time_zone", zone.getId());
    }

    static Map<String, @Nullable Object> filled(Window window, Map<String, String> labels) {
        Map<String, @Nullable Object> values = window.document(labels::get);
        values.put("covers", window.scope().equals(Scope.ALL) ? "all" : "chosen");
        values.put("when", window.recurs() ? "recurring" : "once");
        values.put("starts_at", LocalTimes.show(window.startsAt(), window.zone()));
        Set<String> days = spelledOut(window.days());
        WEEKDAYS.forEach(day -> values.put(DAY + day, days.contains(day)));
        values.put(DAY + LAST, days.contains(LAST));
        values.put(
                "days",
                String.join(
                        ", ", days.stream().filter(day -> day.matches("\\d+")).toList()));
        return values;
    }

    /** The window's keys and values. The fields that the form hides, such as the days of a single window, are left out. */
    static Map<String, @Nullable Object> input(Form form, @Nullable Window stored) {
        return new JsonObject()
                .withAll(form.pick("name", "duration", "note"))
                .withAll(scope(form))
                .withAll(Json.object("starts_at", null, "days", null, "at", null))
                .withAll(
                        switch (form.value("when")) {
                            case "now" -> Json.object();
                            case "once" -> once(form, stored);
                            case "recurring" -> recurring(form, stored);
                            default -> throw new InvalidInput("when", "Choose when the window runs.");
                        });
    }

    private static Map<String, @Nullable Object> scope(Form form) {
        Scope scope = form.value("covers").equals("all") ? Scope.ALL : chosen(form);
        return Json.object("monitors", scope.monitors(), "tags", scope.tags());
    }

    private static Scope chosen(Form form) {
        Scope scope = new Scope(form.monitors("monitors"), form.lines("tags"));
        if (scope.equals(Scope.ALL)) {
            throw new InvalidInput("monitors", "Pick at least one monitor or tag, or choose “All monitors”.");
        }
        return scope;
    }

    private static Map<String, @Nullable Object> once(Form form, @Nullable Window stored) {
        ZoneId zone = zone(form);
        Instant start = form.parse(
                "starts_at", typed -> LocalTimes.read(typed, zone, stored == null ? null : stored.startsAt()));
        return Json.object("starts_at", start.toString(), "time_zone", zone.getId());
    }

    private static Map<String, @Nullable Object> recurring(Form form, @Nullable Window stored) {
        List<String> days = days(form);
        if (form.value("at").isBlank()) {
            throw new InvalidInput("at", "Choose the time of day at which the window starts.");
        }
        boolean unchanged = stored != null && spelledOut(stored.days()).equals(spelledOut(days));
        return Json.object(
                "days",
                stored != null && unchanged ? stored.days() : days,
                "at",
                form.value("at"),
                "time_zone",
                zone(form).getId());
    }

    private static List<String> days(Form form) {
        List<String> days = new ArrayList<>(
                WEEKDAYS.stream().filter(day -> form.isTicked(DAY + day)).toList());
        if (!form.value("days").isBlank()) {
            days.addAll(daysOfMonth(form));
        }
        if (form.isTicked(DAY + LAST)) {
            days.add(LAST);
        }
        if (days.isEmpty()) {
            throw new InvalidInput("days", "Tick a day of the week, or give a day of the month.");
        }
        return days.containsAll(WEEKDAYS) ? List.of(Recurrence.DAILY) : days;
    }

    /** The parser's own advice is for the config file, where days are English words. The form has tick boxes for those. */
    private static List<String> daysOfMonth(Form form) {
        try {
            return Recurrence.parseDays(form.value("days"));
        } catch (InvalidInput e) {
            throw InvalidInput.about(
                    "days",
                    "{0} is not a list of days of the month. Give numbers from 1 to 31, like 1, 15. For a day of the week or the last day of the month, tick its box.",
                    Text.quote(form.value("days")));
        }
    }

    private static ZoneId zone(Form form) {
        return form.parse("time_zone", Choices::zone);
    }

    /** The days, with the seven weekdays in place of "daily". */
    private static Set<String> spelledOut(List<String> days) {
        return ImmutableSet.copyOf(days.contains(Recurrence.DAILY) ? WEEKDAYS : days);
    }
}
