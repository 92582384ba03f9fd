package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Steps of the clock. */
class ClockStepTest extends HeartbeatTimeline {
    @Test
    void aStepForwardRightAfterASignalLeavesNothingInDoubt() {
        every(HOURLY);
        succeeds("00:00");
        stepClock("00:00", "05:00");

        expectChange("06:10", "up", "down");
    }

    @Test
    void aStepBackLeavesAPeriodsWaitAsLongAsItWas() {
        every(HOURLY);
        succeeds("05:00");
        stepClock("05:20", "02:20");

        expectChange("03:10", "up", "down");
    }

    @Test
    void aStepBackLeavesARunsWaitAsLongAsItWas() {
        succeeds("02:31");
        starts("09:00", "");
        stepClock("09:20", "08:20");

        expectChange("09:00", "up", "down");
    }

    @Test
    void afterAStepBackAFrequentScheduleIsDueAtItsNextRun() {
        every(cron("*/5 * * * *", Duration.ofMinutes(1)));
        succeeds("05:00");
        stepClock("05:01", "04:01");

        expectChange("04:06", "up", "down");
    }

    @Test
    void aStepForwardLeavesAPeriodsWaitAsLongAsItWas() {
        every(HOURLY);
        succeeds("00:00");
        stepClock("00:10", "00:40");

        expectChange("01:40", "up", "down");
    }

    @Test
    void aStepForwardOverTheExpectedTimeMayHaveBeenASuspendedMachine() {
        every(HOURLY);
        succeeds("00:00");
        stepClock("00:10", "05:10");

        expectChange("06:10", "up", "unknown");
    }

    @Test
    void aRunThatIsOpenDuringAStepForwardMayHaveLostItsEnd() {
        succeeds("02:31");
        starts("09:00", "");
        stepClock("09:20", "11:20");
        expectChange("12:00", "up", "unknown");
    }

    @Test
    void afterAStepBackADeadDailyJobIsUnknownAsSoonAsItWouldHaveBeenDown() {
        succeeds("02:31");
        stepClock("02:45", "00:45");

        expectChange("25:30", "up", "unknown");
        assertThat(message()).contains("clock jumped").doesNotContain("was off");
        expectChange("27:30", "unknown", "down");
    }

    @Test
    void afterAStepBackAJobThatWasLateAlreadyIsDownNoLater() {
        succeeds("26:31");
        stepClock("51:00", "39:00");

        expectChange("39:30", "up", "down");
    }

    @Test
    void aStepBackDoesNotShortenTheDefaultGrace() {
        every(cron("30 2 * * *", null));
        succeeds("02:31");
        stepClock("09:00:05", "09:00:00");

        expectChange("27:29:55", "up", "unknown");
    }

    @Test
    void aStepBackAfterTimeOffLengthensNeitherDeadline() {
        every(HOURLY);
        succeeds("05:00");
        off("05:59", "06:01");
        stepClock("06:10", "03:10");

        expectChange("03:12", "up", "unknown");
        expectChange("04:12", "unknown", "down");
    }

    @Test
    void aScheduleFollowsAStepForward() {
        succeeds("02:31");
        stepClock("09:00", "12:00");

        expectChange("27:30", "up", "down");
        assertThat(message()).doesNotContain("was off");
    }

    @Test
    void aStepForwardOverAScheduledRunLeavesNoMoreThanTheExpectedTimeToWait() {
        succeeds("00:00");
        stepClock("02:00", "09:00");

        expectChange("10:05", "up", "unknown");
        expectChange("27:30", "unknown", "down");
    }
}
