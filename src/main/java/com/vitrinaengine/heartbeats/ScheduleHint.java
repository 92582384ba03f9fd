package com.vitrinaengine.heartbeats;

import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.Phrase;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.stream.IntStream;

/** Suggests a wrong clock or a wrong time zone, where the time of a job's last run looks like one. */
final class ScheduleHint {
    private static final Duration MAX_CLOCK_ERROR = Duration.ofMinutes(15);
    private static final Duration HALF_HOUR = Duration.ofMinutes(30);
    private static final int MAX_HALF_HOURS = 28;

    // A signal this close to a run that a time zone has shifted is taken to be that run's.
    private static final Duration MAX_EARLY = Duration.ofMinutes(1);
    private static final Duration MAX_LATE = Duration.ofMinutes(3);

    private ScheduleHint() {}

    /** {@link Phrase#NONE} for a period, for a run that was on time, and for a time that suggests neither cause. */
    static Phrase after(SignalWait wait, Expectation expected) {
        Instant ranAt = wait.ranAt();
        if (expected.schedule() == null
                || ranAt == null
                || isOnTime(ranAt, expected)
                || isOnTime(wait.from(), expected)) {
            return Phrase.NONE;
        }
        Instant next = expected.runAfter(ranAt);
        Duration early = Duration.between(ranAt, next);
        if (early.compareTo(MAX_CLOCK_ERROR) <= 0 && !hasRunWithin(ranAt.minus(early), ranAt, expected)) {
            return Phrase.of(
                    "The last run came {0} early, too soon to count. The clock of the job's machine may be fast.",
                    Durations.format(early.plusMillis(500).truncatedTo(ChronoUnit.SECONDS)));
        }
        if (fitsSchedule(ranAt, expected)) {
            return Phrase.NONE;
        }
        return IntStream.rangeClosed(1, MAX_HALF_HOURS)
                .flatMap(count -> IntStream.of(count, -count))
                .mapToObj(HALF_HOUR::multipliedBy)
                .filter(late -> fitsSchedule(ranAt.minus(late), expected))
                .findFirst()
                .map(late -> suggestZone(late, expected))
                .orElse(Phrase.NONE);
    }

    private static Phrase suggestZone(Duration late, Expectation expected) {
        String length = Durations.format(late.abs());
        return late.isNegative()
                ? Phrase.of(
                        "The last run came about {0} early. The job's machine may be in another time zone than {1}.",
                        length, expected.zone())
                : Phrase.of(
                        "The last run came about {0} late. The job's machine may be in another time zone than {1}.",
                        length, expected.zone());
    }

    private static boolean fitsSchedule(Instant ranAt, Expectation expected) {
        return hasRunWithin(ranAt.minus(MAX_LATE), ranAt.plus(MAX_EARLY), expected);
    }

    private static boolean isOnTime(Instant signal, Expectation expected) {
        Instant run = expected.firstRunFrom(signal.minus(expected.grace(signal)));
        return !signal.isBefore(expected.expectedFrom(run));
    }

    private static boolean hasRunWithin(Instant from, Instant to, Expectation expected) {
        return !expected.firstRunFrom(from).isAfter(to);
    }
}
