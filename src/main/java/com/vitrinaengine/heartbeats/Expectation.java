package com.vitrinaengine.heartbeats;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.core.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** When a heartbeat's signals are due. It has a period or a schedule. */
record Expectation(
        @Nullable Duration period,
        @Nullable Cron schedule,
        ZoneId zone,
        @Nullable Duration chosenGrace) {
    private static final Duration MAX_EARLINESS = Duration.ofMinutes(5);

    private static final DateTimeFormatter MOMENT = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss z", Locale.ROOT);

    static Expectation of(CheckSettings settings) {
        String period = settings.text(HeartbeatCheck.PERIOD);
        String schedule = settings.text(HeartbeatCheck.SCHEDULE);
        String grace = settings.text(HeartbeatCheck.GRACE);
        Cron times = schedule == null ? null : Cron.parse(schedule);
        ZoneId ownZone = times == null ? null : times.ownZone();
        return new Expectation(
                period == null ? null : Durations.parse(period),
                times,
                ownZone != null ? ownZone : ZoneId.of(requireNonNull(settings.text(HeartbeatCheck.TIME_ZONE))),
                grace == null ? null : Durations.parse(grace));
    }

    /** When the next signal is due, after a signal at this time. A signal shortly before a scheduled run counts for that run. */
    Instant dueAfter(Instant signal) {
        Instant due = runAfter(signal);
        return schedule == null || signal.isBefore(expectedFrom(due)) ? due : runAfter(due);
    }

    /** Whether a signal follows the end of a run so closely that it is unlikely to be the next run's. */
    boolean isTooSoonForNextRun(Instant end, Instant signal) {
        Instant due = runAfter(end);
        return signal.isBefore(expectedFrom(due))
                && signal.isBefore(end.plus(timeToNextRun(due).dividedBy(2)));
    }

    /** The least of five minutes and half the time between runs. */
    Duration shortTime(Instant due) {
        return Comparators.min(MAX_EARLINESS, timeToNextRun(due).dividedBy(2));
    }

    /** The time from which the signal is expected: the least of the grace, five minutes and half the time between runs before it is due. */
    Instant expectedFrom(Instant due) {
        return due.minus(Comparators.min(grace(due), shortTime(due)));
    }

    /** How late the signal that is due at this time may be. */
    Duration grace(Instant due) {
        if (chosenGrace != null) {
            return chosenGrace;
        }
        Duration quarter = timeToNextRun(due).dividedBy(4);
        return Comparators.max(Duration.ofMinutes(1), Comparators.min(quarter, Duration.ofHours(1)));
    }

    Instant runAfter(Instant time) {
        return schedule == null ? time.plus(requireNonNull(period)) : schedule.next(time, zone);
    }

    /** The first scheduled run at or after this time. With a period, any time can be that of a run. */
    Instant firstRunFrom(Instant time) {
        return schedule == null ? time : runAfter(time.minusMillis(1));
    }

    /** A text that changes when the times of the runs change, but not when the grace does. */
    String scheduleKey() {
        return schedule == null ? String.valueOf(period) : zone + schedule.key();
    }

    String format(Instant at) {
        return MOMENT.format(at.atZone(zone));
    }

    /** A step of the clock can leave a signal due between two runs. The run after it then stands in. */
    private Duration timeToNextRun(Instant due) {
        Instant run = firstRunFrom(due);
        return Duration.between(run, runAfter(run));
    }
}
