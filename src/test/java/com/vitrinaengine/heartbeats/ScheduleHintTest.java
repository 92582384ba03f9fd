package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the message of a miss suggests. */
class ScheduleHintTest extends HeartbeatTimeline {
    @ParameterizedTest
    @CsvSource({"30 2 * * *, PT1H, 02:23, 7m", "30 2 * * *, PT1H, 02:15, 15m", "* * * * *, PT5S, 02:29:40, 20s"})
    void aRunAFewMinutesTooEarlySuggestsTheClock(String schedule, Duration grace, String time, String early) {
        assertThat(missAfter(schedule, grace, time))
                .contains(early + " early", "clock")
                .doesNotContain("zone");
    }

    @ParameterizedTest
    @CsvSource({
        "30 2 * * *, 01:30:02, 1h early",
        "30 2 * * *, 00:31, 2h early",
        "30 2 * * *, 21:00:05, 5h30m early",
        "30 2 * * *, 07:32, 5h late",
        "0 * * * *, 04:30:01, 30m late",
        "30 2 * * 3, 17:30, 9h early"
    })
    void aRunWholeOrHalfHoursFromItsTimeSuggestsTheZone(String schedule, String time, String offset) {
        assertThat(missAfter(schedule, Duration.ofMinutes(10), time))
                .contains("about " + offset, "time zone")
                .doesNotContain("clock");
    }

    @ParameterizedTest
    @CsvSource({
        "30 2 * * *, PT1H, 02:30:05",
        "30 2 * * *, PT1H, 02:27",
        "30 2 * * *, PT1H, 03:00",
        "30 2 * * *, PT1H, 02:10",
        "30 2 * * *, PT1H, 05:47",
        "0 * * * *, PT10M, 04:00:01",
        "*/10 * * * *, PT1M, 04:03",
        "30 2 * * 0, PT1H, 02:30"
    })
    void aRunOnTimeOrAtAnyOtherTimeSuggestsNeither(String schedule, Duration grace, String time) {
        assertThat(missAfter(schedule, grace, time))
                .contains("the last one came at " + expected.format(at(time)), "Check that the job ran")
                .doesNotContain("clock", "zone");
    }

    @Test
    void aPeriodHasNoClockOrZoneToBlame() {
        every(HOURLY);
        succeeds("00:30");
        assertThat(miss()).doesNotContain("clock", "zone");
    }

    @Test
    void aLongRunIsPlacedByItsStart() {
        starts("04:30", "");
        succeeds("04:47");
        assertThat(miss()).contains("about 2h late");
    }

    @Test
    void aRunThatStartedOnTimeAndEndedHoursLaterSuggestsNothing() {
        starts("02:30", "");
        succeeds("04:30");
        assertThat(miss()).doesNotContain("zone");
    }

    @Test
    void aRunFromBeforeAnEditOfTheScheduleSuggestsNothing() {
        succeeds("02:30");
        edit("03:00", cron("30 4 * * *", Duration.ofHours(1)));
        assertThat(miss()).doesNotContain("zone");
    }

    private String missAfter(String schedule, Duration grace, String time) {
        every(cron(schedule, grace));
        succeeds(time);
        return miss();
    }

    private String miss() {
        assertThat(stateAt("999:00")).isEqualTo("down");
        return message();
    }
}
