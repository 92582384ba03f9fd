package com.vitrinaengine.maintenance;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Preconditions;
import com.vitrinaengine.accounts.Preferences;
import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.input.Choices;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.schedule.Recurrence;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.definitions.Definition;
import com.vitrinaengine.definitions.DefinitionKind;
import com.vitrinaengine.definitions.StoredKeys;
import com.vitrinaengine.monitors.Scope;
import com.vitrinaengine.store.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A maintenance window as a user describes it.
 *
 * @param startsAt of a window that happens once; null means now, until the window is resolved
 * @param endsAt set only until the window is resolved, and only if an end was typed without a start
 * @param days of a window that recurs
 * @param note what status pages say of it; its name stays private
 */
public record Window(
        String name,
        Scope scope,
        @Nullable Instant startsAt,
        @Nullable Instant endsAt,
        Duration duration,
        List<String> days,
        @Nullable LocalTime at,
        ZoneId zone,
        @Nullable String note)
        implements Definition {
    public static final DefinitionKind<Window> KIND = new DefinitionKind<>(
            "maintenance window",
            "maintenance",
            "maintenance_windows",
            "mnt",
            5000,
            List.of("name", "monitors", "tags", "starts_at", "ends_at", "duration", "days", "at", "time_zone", "note"),
            Window::read);

    private static final Duration LONGEST = Duration.ofDays(366);
    private static final Duration LONGEST_RECURRING = Duration.ofDays(7);

    private static Window read(Fields fields, @Nullable Window before, Preferences defaults) {
        Window kept = requireNonNullElse(before, once("Maintenance", Scope.ALL, null, Duration.ZERO, defaults.zone()));
        ZoneId zone = fields.value("time_zone", Choices::zone, kept.zone, defaults.zone());
        Function<String, Instant> moment = text -> Choices.instant(text, zone).truncatedTo(ChronoUnit.MILLIS);
        Instant start = fields.valueOrNull("starts_at", moment, kept.startsAt);
        Instant end = fields.optional("ends_at", moment).orElse(null);
        Optional<Duration> length = fields.optional("duration", Fields.duration(Duration.ofSeconds(1), LONGEST));
        if (end != null && length.isPresent()) {
            throw fields.invalid("ends_at", "Give either an end or a duration.");
        }
        Window window = new Window(
                fields.value("name", Fields::name, kept.name, "Maintenance"),
                Scope.read(fields, kept.scope),
                start,
                end,
                length.orElse(kept.duration),
                fields.list("days", Recurrence::parseDays, 40, List.of(kept.days)).stream()
                        .flatMap(List::stream)
                        .distinct()
                        .toList(),
                fields.valueOrNull("at", Recurrence::parseTime, kept.at),
                zone,
                fields.valueOrNull("note", Fields.prose(1000), kept.note));
        window.validate(fields);
        return start == null ? window : window.startingAt(start);
    }

    static Window once(String name, Scope scope, @Nullable Instant startsAt, Duration duration, ZoneId zone) {
        return new Window(name, scope, startsAt, null, duration, List.of(), null, zone, null);
    }

    static Window decode(StoredKeys keys) {
        Window window = new Window(
                keys.text("name"),
                keys.scope(),
                keys.optional("starts_at").map(Instant::parse).orElse(null),
                null,
                Durations.parse(keys.text("duration")),
                keys.texts("days").stream().map(Recurrence::parseDay).toList(),
                keys.optional("at").map(LocalTime::parse).orElse(null),
                keys.zone(),
                keys.textOrNull("note"));
        // With neither a start nor a day, the search for its next occurrence would never end.
        Preconditions.checkArgument(window.recurs() == (window.startsAt == null), "It has no time");
        return window;
    }

    public boolean recurs() {
        return !days.isEmpty();
    }

    /** The occurrence that is under way, or else the next. */
    public Optional<Period> endingAfter(Instant moment) {
        return new Recurrence(startsAt, days, requireNonNullElse(at, LocalTime.MIDNIGHT), duration, zone)
                .endingAfter(moment);
    }

    @Override
    public Map<String, @Nullable Object> document(Function<String, @Nullable String> label) {
        return new JsonObject()
                .with("name", name)
                .withAll(scope.document(label))
                .with("starts_at", startsAt)
                .with("duration", Durations.format(duration))
                .with("days", days)
                .with("at", at == null ? null : at.toString())
                .with("time_zone", zone.getId())
                .with("note", note);
    }

    @Override
    public List<String> monitorIds() {
        return scope.monitors();
    }

    @Override
    public void requireFitForConfig(Fields fields) {
        if (!recurs() && startsAt == null) {
            throw fields.invalid("starts_at", "A window in the config file needs starts_at, or days and at.");
        }
    }

    Window resolved(Scope resolvedScope, Instant now) {
        Window timed = recurs() || startsAt != null ? this : startingAt(now.truncatedTo(ChronoUnit.SECONDS));
        return new Window(name, resolvedScope, timed.startsAt, null, timed.duration, days, at, zone, note);
    }

    private Window startingAt(Instant start) {
        Duration length = endsAt == null ? duration : Duration.between(start, endsAt);
        if (length.toSeconds() < 1 || length.compareTo(LONGEST) > 0) {
            throw new InvalidInput("ends_at", "It must end after it starts, and within a year.");
        }
        return new Window(name, scope, start, null, length, days, at, zone, note);
    }

    private void validate(Fields fields) {
        if (recurs() == (at == null)) {
            throw fields.invalid(recurs() ? "at" : "days", "A window that recurs needs both days and a time of day.");
        }
        if (recurs() && (startsAt != null || endsAt != null)) {
            String key = startsAt != null ? "starts_at" : "ends_at";
            throw fields.invalid(key, "A window that recurs has a time of day and a duration, and no start or end.");
        }
        if (endsAt == null && duration.isZero()) {
            throw fields.invalid("duration", "Say how long it lasts, like 30m.");
        }
        if (recurs() && duration.compareTo(LONGEST_RECURRING) > 0) {
            throw fields.invalid("duration", "A window that recurs lasts at most 7d.");
        }
    }
}
