package com.vitrinaengine.monitors.spec;

import static java.util.Objects.requireNonNullElse;

import com.vitrinaengine.check.CheckKind;
import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.probes.Location;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How often and from where a monitor is checked, and when it counts as down or slow. Only monitors that probes check can choose
 * these.
 *
 * @param chosenConfirmAfter null for the default, which follows the interval
 * @param locations the names of the probes that the monitor is pinned to; empty for any probe
 */
public record CheckSchedule(
        int intervalMinutes,
        @Nullable Integer chosenConfirmAfter,
        @Nullable Duration slowAfter,
        List<String> locations) {
    public static final int MAX_INTERVAL_MINUTES = 24 * 60;
    public static final int MAX_CONFIRM_AFTER = 100;

    static final List<String> KEYS = List.of(
            MonitorKey.INTERVAL.key(),
            MonitorKey.CONFIRM_AFTER.key(),
            MonitorKey.SLOW_AFTER.key(),
            MonitorKey.LOCATIONS.key());

    /** Up to this interval, a second failure is worth waiting for. */
    private static final int CONFIRMED_UP_TO_MINUTES = 5;

    static CheckSchedule standard(CheckKind kind) {
        return new CheckSchedule(kind.standardMinutes(), null, null, List.of());
    }

    /** The only schedule of a kind that no probe checks. */
    static CheckSchedule fixed(CheckKind kind) {
        return new CheckSchedule(kind.standardMinutes(), 1, null, List.of());
    }

    /** The number of failed checks in a row after which a monitor is down. */
    public static int confirmAfter(@Nullable Integer chosen, int intervalMinutes) {
        return requireNonNullElse(chosen, intervalMinutes <= CONFIRMED_UP_TO_MINUTES ? 2 : 1);
    }

    CheckSchedule edit(CheckKind kind, Fields fields) {
        return new CheckSchedule(
                fields.value(
                        MonitorKey.INTERVAL.key(),
                        CheckSchedule::parseInterval,
                        intervalMinutes,
                        kind.standardMinutes()),
                fields.valueOrNull(
                        MonitorKey.CONFIRM_AFTER.key(), Fields.integer(1, MAX_CONFIRM_AFTER), chosenConfirmAfter),
                fields.valueOrNull(
                        MonitorKey.SLOW_AFTER.key(),
                        Fields.duration(Duration.ofMillis(1), Duration.ofSeconds(45)),
                        slowAfter),
                fields.list(MonitorKey.LOCATIONS.key(), Location::parseName, MonitorSpec.MAX_LIST, locations));
    }

    /** The first key whose value is not that of the kind's {@link #fixed} schedule. */
    Optional<MonitorKey> firstDifferenceFromFixed(CheckKind kind) {
        if (intervalMinutes != kind.standardMinutes()) {
            return Optional.of(MonitorKey.INTERVAL);
        }
        if (requireNonNullElse(chosenConfirmAfter, 1) != 1) {
            return Optional.of(MonitorKey.CONFIRM_AFTER);
        }
        if (slowAfter != null) {
            return Optional.of(MonitorKey.SLOW_AFTER);
        }
        return locations.isEmpty() ? Optional.empty() : Optional.of(MonitorKey.LOCATIONS);
    }

    private static int parseInterval(String text) {
        Duration interval = Durations.parse(text);
        if (interval.toMinutes() < 1) {
            throw InvalidInput.of(
                    "The interval must be at least 1m, not {0}: Vitrina asks a URL at most once a minute.",
                    Durations.format(interval));
        }
        if (interval.toMillis() % 60_000 != 0 || interval.toMinutes() > MAX_INTERVAL_MINUTES) {
            throw InvalidInput.of(
                    "The interval must be whole minutes, from 1m to 24h, not {0}.", Durations.format(interval));
        }
        return (int) interval.toMinutes();
    }
}
