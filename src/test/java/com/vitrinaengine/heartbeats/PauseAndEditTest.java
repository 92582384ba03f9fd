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
        state = state.withSettings(at("05:00"), expected, at("05:00"));
        expected = cron("0 0 1 * *", Duration.ofDays(1));
        state = state.withSettings(at("05:00"), expected, at("06:00"));

        assertThat(stateAt("06:00")).isEqualTo("down");
        assertThat(message()).contains("No signal arrived by 2027-01-05 03:30:00");
    }

    @Test
    void aRunInProgressOutlivesAPauseAndAnEdit() {
        succeeds("02:31");
        starts("09:00", "");
        expected = cron("30 4 * * 0", Duration.ofHours(1));
        state = state.withSettings(at("09:20"), expected, at("09:20"));

        expectChange("10:00", "up", "down");
    }

    @Test
    void aSignalThatFellDueDuringAPauseIsNotHeldAgainstTheJob() {
        succeeds("00:00");
        state = state.withSettings(at("12:00"), expected, at("12:00"));

        assertThat(message()).contains("since it was resumed");
        expectChange("27:30", "pending", "down");
    }

    @Test
    void aShorterPeriodDoesNotMakeItOverdueAtOnce() {
        succeeds("00:00");
        expected = HOURLY;
        state = state.withSettings(MIDNIGHT, expected, at("02:00"));

        expectChange("03:10", "up", "down");
    }

    @Test
    void aLongerPeriodCountsFromTheLastSignal() {
        every(HOURLY);
        succeeds("00:10");
        expected = new Expectation(Duration.ofHours(3), null, ZoneOffset.UTC, Duration.ofMinutes(10));
        state = state.withSettings(MIDNIGHT, expected, at("00:50"));
        expectChange("03:20", "up", "down");
    }

    @Test
    void aPauseThatEndsBeforeTheSignalIsDueChangesNothing() {
        succeeds("00:00");
        state = state.withSettings(at("01:00"), expected, at("01:00"));
        expectChange("03:30", "up", "down");
    }

    @Test
    void aShortPauseDoesNotExcuseAJobThatIsLate() {
        succeeds("00:00");
        resume("03:00");

        expectChange("03:30", "up", "down");
    }

    @Test
    void aFailureOutlivesAPause() {
        fails("02:31", 3);
        resume("99:00");

        assertThat(stateAt("99:00")).isEqualTo("down");
        assertThat(message()).contains("exit status 3");
    }

    @Test
    void aRunThatHangsThroughAPauseIsDownAtTheResumption() {
        starts("02:30", "");
        resume("12:00");

        assertThat(stateAt("12:00")).isEqualTo("down");
    }

    @Test
    void aRunThatHungDuringAPauseIsNotHeldAgainstALaterSuccess() {
        starts("02:30", "hung");
        starts("26:30", "good");
        signal(Signal.Type.END, "26:31", "good");
        resume("30:00");

        expectChange("51:30", "up", "down");
    }

    @Test
    void unknownOutlivesAPause() {
        succeeds("00:00");
        off("02:29", "02:31");
        expectChange("03:32", "up", "unknown");
        resume("05:00");

        expectChange("27:30", "unknown", "down");
    }

    @Test
    void aJobThatHasNeverSignalledCountsFromTheResumption() {
        every(HOURLY);
        resume("00:30");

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
}
