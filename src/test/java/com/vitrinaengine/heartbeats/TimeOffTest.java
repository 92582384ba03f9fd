package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Time in which Vitrina could not have received a signal. */
class TimeOffTest extends HeartbeatTimeline {
    @Test
    void timeOffBeforeTheSignalIsExpectedMovesNoDeadlineAndIsInTheMessage() {
        succeeds("00:00");
        off("01:00", "02:25");

        expectChange("03:30", "up", "down");
        assertThat(message()).contains("Vitrina was off for part of the wait, until 2027-01-05 02:25:00");
    }

    @Test
    void timeOffWhileTheSignalIsExpectedMovesTheDeadlineAndLeadsToUnknownAndThenDown() {
        succeeds("00:00");
        off("02:29", "02:31");

        expectChange("03:32", "up", "unknown");
        assertThat(message()).contains("may have been lost", "2027-01-06 03:30:00");
        expectChange("27:30", "unknown", "down");
    }

    @Test
    void aPeriodsNextDeadlineIsAPeriodAfterTheOneInDoubt() {
        every(HOURLY);
        succeeds("00:00");
        off("00:59", "01:01");

        expectChange("01:12", "up", "unknown");
        expectChange("02:12", "unknown", "down");
    }

    @Test
    void daysOffLeaveNoMoreThanTheExpectedTimeToWait() {
        succeeds("00:00");
        off("01:00", "60:00");

        expectChange("61:05", "up", "unknown");
        expectChange("75:30", "unknown", "down");
    }

    @Test
    void aJobWhoseSignalsAreLostTwiceIsNotCalledDown() {
        succeeds("00:00");
        off("02:29", "02:31");
        expectChange("03:32", "up", "unknown");
        off("26:29", "26:31");

        expectChange("51:30", "unknown", "down");
    }

    @Test
    void aSignalEndsUnknownAndTheMemoryOfTimeOff() {
        off("02:29", "02:31");
        expectChange("03:32", "pending", "unknown");
        succeeds("04:00");

        expectChange("27:30", "up", "down");
        assertThat(message()).doesNotContain("was off");
    }

    @Test
    void restartsBetweenRunsDoNotMakeAHealthyJobUnknown() {
        succeeds("02:31");
        off("09:00", "09:01");
        off("15:00", "15:01");

        assertThat(stateAt("26:31")).isEqualTo("up");
    }

    @Test
    void twoSignalsASecondApartAndARestartDoNotHideADeadJob() {
        every(HOURLY);
        succeeds("00:00:00");
        succeeds("00:00:01");
        off("00:01", "00:02");

        expectChange("01:10:01", "up", "down");
    }

    @Test
    void aRunThatHangsAcrossARestartIsNotForgotten() {
        succeeds("00:00");
        starts("02:30", "");
        off("02:40:00", "02:40:09");

        expectChange("03:30:09", "up", "unknown");
        expectChange("27:30", "unknown", "down");
    }

    @Test
    void aRunThatStartsAfterTimeOffAndHangsIsDown() {
        succeeds("02:31");
        off("08:00", "08:01");
        starts("09:00", "");

        expectChange("10:00", "up", "down");
        assertThat(message()).contains("had not ended");
    }

    @Test
    void anEndAfterARestartIsPairedWithItsStart() {
        starts("02:30", "a");
        off("02:40", "02:41");
        signal(Signal.Type.END, "02:50", "a");

        assertThat(state.lastEnd().runTime()).isEqualTo(Duration.ofMinutes(20));
        expectChange("27:30", "up", "down");
    }

    @Test
    void onlyTheOverdueRunIsGivenUpOnWhenItsEndMayHaveBeenLost() {
        succeeds("02:31");
        starts("09:00", "early");
        off("09:10", "09:11");
        starts("09:30", "late");
        expectChange("10:01", "up", "unknown");
        expectChange("10:30", "unknown", "down");
    }

    @Test
    void timeOffAfterARunsDeadlineDoesNotExcuseTheRun() {
        succeeds("02:31");
        starts("09:00", "");
        off("10:01", "10:30");
        expectChange("10:00", "up", "down");
    }

    @Test
    void timeOffBeforeTheLastSignalIsNotMentioned() {
        succeeds("02:31");
        off("01:00", "02:31");
        expectChange("27:30", "up", "down");
        assertThat(message()).doesNotContain("was off");
    }

    @Test
    void aSignalLostLateInItsGraceLeavesTheNextSignalItsWholeGrace() {
        every(HOURLY);
        succeeds("00:00");
        off("01:08", "01:09");

        expectChange("01:11", "up", "unknown");
        expectChange("02:19", "unknown", "down");
    }

    @Test
    void afterTimeOffAFrequentScheduleWithALongGraceIsDownAtItsNextRunsDeadline() {
        every(cron("*/5 * * * *", Duration.ofHours(1)));
        succeeds("01:55");
        off("02:00", "02:01");

        expectChange("03:01", "up", "unknown");
        expectChange("03:05", "unknown", "down");
    }

    @Test
    void restartsThatGoOnCannotKeepADeadJobUp() {
        every(HOURLY);
        succeeds("00:00");
        IntStream.range(0, 30).forEach(i -> off("00:" + (55 + 2 * i), "00:" + (56 + 2 * i)));

        assertThat(stateAt("01:26")).isEqualTo("unknown");
    }

    @Test
    void theMissAfterARestartThatHidAHungRunGivesItsStartAsTheLastSignal() {
        starts("02:30", "");
        off("02:40", "02:41");
        expectChange("03:31", "pending", "unknown");
        assertThat(message()).contains("The job started at 2027-01-05 02:30:00", "may have been lost");

        expectChange("27:30", "unknown", "down");
        assertThat(message()).contains("the last one came at 2027-01-05 02:30:00", "was off");
    }

    @Test
    void aRunThatStartsAgainAfterItsEndMayHaveBeenLostHasANewDeadline() {
        succeeds("02:31");
        starts("09:00", "");
        off("09:10", "09:15");
        starts("09:50", "");
        expectChange("10:50", "up", "down");
    }
}
