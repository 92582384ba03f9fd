package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

/** Pauses, and edits of the period, the schedule and the grace. */
class PauseAndEditTest extends HeartbeatTimeline {
    @Test
    void aMissOutlivesARestartAPauseAndAnEdit() {
        succeeds("00:00");
        expectChange("03:30", "up", "down");

        off("04:00", "04:01");
        state = state.withSettings(null, at("05:00"), expected, at("05:00"));
        expected = cron("0 0 1 * *", Duration.ofDays(1));
        state = state.withSettings(null, at("05:00"), expected, at("06:00"));

        assertThat(stateAt("06:00")).isEqualTo("down");
        assertThat(message()).contains("No signal arrived by 2027-01-05 03:30:00");
    }

    @Test
    void aRunInProgressOutlivesAPauseAndAnEdit() {
        succeeds("02:31");
        starts("09:00", "");
        expected = cron("30 4 * * 0", Duration.ofHours(1));
        state = state.withSettings(null, at("09:20"), expected, at("09:20"));

        expectChange("10:00", "up", "down");
    }

    @Test
    void aSignalThatFellDueDuringAPauseIsNotHeldAgainstTheJob() {
        succeeds("00:00");
        state = state.withSettings(null, at("12:00"), expected, at("12:00"));

        assertThat(message()).contains("since it was resumed");
        expectChange("27:30", "pending", "down");
    }

    @Test
    void aShorterPeriodDoesNotMakeItOverdueAtOnce() {
        succeeds("00:00");
        expected = HOURLY;
        state = state.withSettings(null, MIDNIGHT, expected, at("02:00"));

        expectChange("03:10", "up", "down");
    }

    @Test
    void aLongerPeriodCountsFromTheLastSignal() {
        every(HOURLY);
        succeeds("00:10");
        expected = new Expectation(Duration.ofHours(3), null, ZoneOffset.UTC, Duration.ofMinutes(10));
        state = state.withSettings(null, MIDNIGHT, expected, at("00:50"));
        expectChange("03:20", "up", "down");
    }

    @Test
    void aPauseThatEndsBeforeTheSignalIsDueChangesNothing() {
        succeeds("00:00");
        state = state.withSettings(null, at("01:00"), expected, at("01:00"));
        expectChange("03:30", "up", "down");
    }

    @Test
    void aShortPauseDoesNotExcuseAJobThatIsLate() {
        succeeds("00:00");
        pause("02:59:55", "03:00");

        expectChange("03:30:05", "up", "down");
    }

    @Test
    void aFailureOutlivesAPause() {
        fails("02:31", 3);
        pause("03:00", "99:00");

        assertThat(stateAt("99:00")).isEqualTo("down");
        assertThat(message()).contains("exit status 3");
    }

    @Test
    void aRunThatHangsThroughAPauseIsDownAtTheResumption() {
        starts("02:30", "");
        pause("02:35", "12:00");

        assertThat(stateAt("12:00")).isEqualTo("down");
    }

    @Test
    void aRunThatHungDuringAPauseIsNotHeldAgainstALaterSuccess() {
        starts("02:30", "hung");
        starts("26:30", "good");
        signal(Signal.Type.END, "26:31", "good");
        pause("02:35", "30:00");

        expectChange("51:30", "up", "down");
    }

    @Test
    void unknownOutlivesAPause() {
        succeeds("00:00");
        off("02:29", "02:31");
        expectChange("03:32", "up", "unknown");
        pause("04:00", "05:00");

        expectChange("27:30", "unknown", "down");
    }

    @Test
    void aJobThatHasNeverSignalledCountsFromTheResumption() {
        every(HOURLY);
        pause("00:10", "00:30");

        expectChange("01:40", "pending", "down");
    }

    @Test
    void anEditDoesNotExcuseAJobThatIsLateByBothSchedules() {
        succeeds("00:00");
        edit("03:00", cron("35 2 * * *", Duration.ofHours(1)));

        expectChange("03:30", "up", "down");
    }

    @Test
    void anEditToATimeThatHasPassedDoesNotMakeAPunctualJobLate() {
        succeeds("02:31");
        edit("03:00", cron("50 2 * * *", Duration.ofHours(1)));

        expectChange("27:50", "up", "down");
    }

    @Test
    void anEditOfTheGraceMovesTheDeadlineOfASignal() {
        succeeds("00:00");
        edit("02:35", cron("30 2 * * *", Duration.ofMinutes(10)));

        expectChange("02:40", "up", "down");
    }

    @Test
    void anEditOfTheGraceMovesTheDeadlineOfARun() {
        succeeds("02:31");
        starts("09:00", "");
        edit("09:30", cron("30 2 * * *", Duration.ofHours(3)));

        expectChange("12:00", "up", "down");
    }

    @Test
    void aShortPauseAcrossTheDeadlineMovesItOnlyByItsLength() {
        succeeds("00:00");
        pause("03:29:58", "03:30:03");
        expectChange("03:30:05", "pending", "down");
    }

    @Test
    void aShortPauseOverAWholeShortGraceExcusesNoRun() {
        every(cron("30 2 1,5 * *", Duration.ofSeconds(5)));
        succeeds("00:00");
        pause("02:29:58", "02:30:08");
        expectChange("02:30:13", "pending", "down");
    }

    @Test
    void aShortPauseDoesNotExcuseAJobThatHasNeverSignalled() {
        pause("02:26", "02:26:03");
        pause("03:00", "03:00:03");
        expectChange("03:30:03", "pending", "down");
    }

    @Test
    void theGraceDoesNotRunDuringAPause() {
        succeeds("00:00");
        pause("02:00", "03:29:59");
        expectChange("04:29:59", "up", "down");
    }

    @Test
    void aPauseOverALaterRunExcusesAJobThatWasLate() {
        succeeds("00:00");
        pause("02:31", "36:00");
        expectChange("51:30", "pending", "down");
    }

    @Test
    void aPauseIsCountedOnceThoughTheMonitorIsEditedDuringIt() {
        succeeds("00:00");
        pause("03:00", "03:10");
        pause("03:00", "03:20");
        expectChange("03:50", "up", "down");
    }

    @Test
    void aShortRemovalAcrossTheDeadlineLeadsToUnknown() {
        succeeds("00:00");
        pause("03:29:58", "03:30:03");
        off("03:29:58", "03:30:03");
        expectChange("03:30:05", "pending", "unknown");
    }
}
