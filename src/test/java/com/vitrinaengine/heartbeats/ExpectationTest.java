package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.check.CheckSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpectationTest {
    private static final Instant NOON = Instant.parse("2027-01-05T12:00:00Z");

    @ParameterizedTest
    @CsvSource({"1m, PT1M", "20m, PT5M", "1d, PT1H"})
    void theDefaultGraceIsAQuarterOfThePeriodFromAMinuteToAnHour(String period, Duration grace) {
        assertThat(of(Map.of("period", period)).grace(NOON)).isEqualTo(grace);
    }

    @Test
    void aChosenGraceReplacesTheDefault() {
        assertThat(of(Map.of("period", "1d", "grace", "5s")).grace(NOON)).isEqualTo(Duration.ofSeconds(5));
    }

    @Test
    void aPeriodCountsFromTheLastSignal() {
        assertThat(of(Map.of("period", "90m")).dueAfter(NOON)).isEqualTo("2027-01-05T13:30:00Z");
    }

    @Test
    void aScheduleIsReadAndShownInItsTimeZone() {
        Expectation paris = of(Map.of("schedule", "30 2 * * *", "time_zone", "Europe/Paris"));
        assertThat(paris.dueAfter(NOON)).isEqualTo("2027-01-06T01:30:00Z");
        assertThat(paris.format(NOON)).isEqualTo("2027-01-05 13:00:00 CET");
    }

    @Test
    void theZoneThatAnOnCalendarNamesOutranksTheSetting() {
        assertThat(of(Map.of("schedule", "02:30 Asia/Tokyo", "time_zone", "Europe/Paris"))
                        .dueAfter(NOON))
                .isEqualTo("2027-01-05T17:30:00Z");
    }

    @Test
    void theScheduleKeyChangesWithTheTimesOfTheRuns() {
        assertThat(List.of(
                        of(Map.of("period", "1h")),
                        of(Map.of("period", "2h")),
                        of(Map.of("schedule", "0 * * * *")),
                        of(Map.of("schedule", "1 * * * *")),
                        of(Map.of("schedule", "*:00:30")),
                        of(Map.of("schedule", "0 * * * *", "time_zone", "Asia/Kolkata"))))
                .extracting(Expectation::scheduleKey)
                .doesNotHaveDuplicates();
    }

    @Test
    void theScheduleKeyIgnoresTheGraceAndTheSpellingOfTheSchedule() {
        assertThat(of(Map.of("schedule", "@hourly", "grace", "5m")).scheduleKey())
                .isEqualTo(of(Map.of("schedule", "0 * * * *")).scheduleKey());
    }

    private static Expectation of(Map<String, Object> settings) {
        return Expectation.of(CheckSettings.restore(new HeartbeatCheck(), settings));
    }
}
