package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

/** Signals that are sent again, or that arrive out of order. */
class RecentRunsTest extends HeartbeatTimeline {
    private static final Expectation EACH_MINUTE =
            new Expectation(Duration.ofMinutes(1), null, ZoneOffset.UTC, Duration.ofSeconds(10));

    @Test
    void aResentSuccessClearsNoFailure() {
        pings("02:30", "/0?rid=a");
        pings("02:31", "/1?rid=b");
        pings("02:32", "/0?rid=a");
        assertThat(stateAt("02:32")).isEqualTo("down");
        assertThat(runs).hasSize(2);
    }

    @Test
    void aResentFailureOpensNoSecondOutage() {
        pings("02:30", "/1?rid=a");
        pings("02:31", "/0?rid=b");
        pings("02:32", "/1?rid=a");
        assertThat(stateAt("02:32")).isEqualTo("up");
        assertThat(runs).hasSize(2);
    }

    @Test
    void aResentSuccessClearsNoMiss() {
        every(EACH_MINUTE);
        pings("00:00", "/0?rid=a");
        assertThat(stateAt("00:02")).isEqualTo("down");
        pings("00:02", "/0?rid=a");
        assertThat(stateAt("00:02")).isEqualTo("down");
    }

    @Test
    void aResultWithTheJobsTimeIsARepeatEvenWhenTheNextRunIsDue() {
        every(EACH_MINUTE);
        pings("00:00", "/0?rid=a&started=5");
        pings("00:01", "/0?rid=a&started=5");
        expectChange("00:01:10", "up", "down");
        assertThat(runs).hasSize(1);
    }

    @Test
    void aStartThatArrivesAfterItsEndOpensNoRun() {
        pings("02:30", "/0?rid=a");
        pings("02:31", "/start?rid=a");
        pings("02:32", "/0?rid=b&started=5");
        pings("02:33", "/start?rid=b&started=5");
        expectChange("27:30", "up", "down");
    }

    @Test
    void aFailureIsNeverARepeatOfASuccess() {
        pings("02:30", "/0?rid=a&started=5");
        pings("02:30", "/1?rid=a&started=5");
        assertThat(stateAt("02:30")).isEqualTo("down");
    }

    @Test
    void aFixedIdMayFailAndRecoverAtAnyPace() {
        pings("02:30", "/0?rid=x");
        pings("02:30", "/1?rid=x");
        assertThat(stateAt("02:30")).isEqualTo("down");
        pings("02:30", "/0?rid=x");
        assertThat(stateAt("02:30")).isEqualTo("up");
        assertThat(runs).hasSize(3);
    }

    @Test
    void aFixedIdCountsForEachRunAndEndsAMiss() {
        every(EACH_MINUTE);
        pings("00:00", "/0?rid=x");
        pings("00:01", "/0?rid=x");
        expectChange("00:02:10", "up", "down");
        pings("00:03", "/0?rid=x");
        assertThat(stateAt("00:03")).isEqualTo("up");
    }

    @Test
    void aRunWithAFixedIdMayHangJustAfterAnother() {
        pings("02:30", "/start?rid=x");
        pings("02:31", "/0?rid=x");
        pings("02:32", "/start?rid=x");
        expectChange("03:32", "up", "down");
    }

    @Test
    void aFixedIdEndsARunThatStartedWithoutOne() {
        pings("02:30", "/start");
        pings("02:30", "/0?rid=x");
        pings("02:31", "/start");
        pings("02:31", "/0?rid=x");
        expectChange("27:30", "up", "down");
    }

    @Test
    void aRunByHandDoesNotHideTheScheduledRunWithTheSameId() {
        pings("02:20", "/0?rid=x");
        pings("02:30", "/0?rid=x");
        expectChange("27:30", "up", "down");
    }

    @Test
    void theSuccessOfARunThatStartedEarlierClearsNoFailure() {
        pings("02:30", "/start?rid=a");
        pings("02:31", "/start?rid=b");
        pings("02:32", "/7?rid=b");
        pings("03:00", "/0?rid=a");
        assertThat(stateAt("03:00")).isEqualTo("down");
        assertThat(message()).contains("exit status 7");
        assertThat(runs).hasSize(2);
    }

    @Test
    void theSuccessOfARunThatStartedLaterClearsAFailure() {
        pings("02:30", "/start?rid=a");
        pings("02:31", "/start?rid=b");
        pings("02:32", "/7?rid=a");
        pings("02:33", "/0?rid=b");
        assertThat(stateAt("02:33")).isEqualTo("up");
    }

    @Test
    void theJobsClockOutranksTheOrderOfArrival() {
        pings("02:30", "/start?rid=b&started=5.2");
        pings("02:31", "/7?rid=b&started=5.2");
        pings("02:32", "/start?rid=a&started=5.15");
        pings("02:33", "/0?rid=a&started=5.15");
        assertThat(stateAt("02:33")).isEqualTo("down");
    }

    @Test
    void aSuccessMustFollowEveryFailureThatItClears() {
        pings("02:30", "/1?rid=c&started=3");
        pings("02:30", "/1?rid=a&started=1");
        pings("02:30", "/0?rid=b&started=2");
        assertThat(stateAt("02:30")).isEqualTo("down");
    }

    @Test
    void aWrongClockOfTheJobDoesNotProlongAnOutage() {
        pings("02:30", "/1?rid=a&started=900");
        pings("03:30", "/start?rid=b&started=5");
        pings("03:31", "/0?rid=b&started=5");
        assertThat(stateAt("03:31")).isEqualTo("up");
    }

    @Test
    void aFailureDatedInTheFutureIsClearedByTheNextSuccess() {
        pings("02:30", "/1?rid=a&started=9999999999999");
        pings("02:31", "/0?rid=b&started=5");
        assertThat(stateAt("02:31")).isEqualTo("up");
    }

    @Test
    void aWrongClockDoesNotProlongTheOutageOfAJobThatSendsNoStart() {
        pings("02:30", "/1?rid=a&started=900");
        pings("02:50", "/0?rid=b&started=5");
        assertThat(stateAt("02:50")).isEqualTo("up");
    }

    @Test
    void aFixedIdLosesOnlyOneSuccessAfterAMiss() {
        every(EACH_MINUTE);
        pings("00:00", "/0?rid=x");
        assertThat(stateAt("00:02")).isEqualTo("down");
        pings("00:02", "/0?rid=x");
        pings("00:03", "/0?rid=x");
        assertThat(stateAt("00:03")).isEqualTo("up");
    }

    @Test
    void aStepBackOfTheClockKeepsTheOrderOfRuns() {
        pings("02:30", "/start?rid=a");
        pings("02:31", "/1?rid=a");
        stepClock("02:32", "01:32");
        pings("01:33", "/start?rid=b");
        pings("01:34", "/0?rid=b");
        assertThat(stateAt("01:34")).isEqualTo("up");
    }
}
