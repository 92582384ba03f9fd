package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.results.PassiveMonitors.PassiveVerdict;
import com.vitrinaengine.store.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Timelines of one heartbeat. Unless a test says otherwise, its job runs at 02:30 and has an hour of grace. */
class HeartbeatStateTest {
    private static final Instant MIDNIGHT = Instant.parse("2027-01-05T00:00:00Z");
    private static final Expectation HOURLY =
            new Expectation(Duration.ofHours(1), null, ZoneOffset.UTC, Duration.ofMinutes(10));

    private Expectation expected = cron("30 2 * * *", Duration.ofHours(1));
    private HeartbeatState state = HeartbeatState.fresh(MIDNIGHT, expected);

    @Test
    void aMissIsDownAtItsDeadline() {
        succeeds("00:00");

        expectChange("03:30", "up", "down");
        assertThat(message())
                .contains("the last one came at 2027-01-05 00:00:00")
                .doesNotContain("was off");
    }

    @Test
    void aSignalShortlyBeforeARunCountsForThatRun() {
        succeeds("02:25");

        expectChange("27:30", "up", "down");
    }

    @Test
    void anEarlierSignalDoesNotCountForTheRun() {
        succeeds("02:24:59");

        expectChange("03:30", "up", "down");
    }

    @ParameterizedTest
    @CsvSource({"30 2 * * *, PT1H, 02:25:00", "30 2 * * *, PT20S, 02:29:40", "*/2 * * * *, PT1H, 02:29:00"})
    void shortlyIsTheLeastOfTheGraceFiveMinutesAndHalfTheTimeBetweenRuns(String schedule, Duration grace, String from) {
        assertThat(cron(schedule, grace).expectedFrom(at("02:30"))).isEqualTo(at(from));
    }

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
    void afterAStepBackADailyRunIsNotExpectedASecondTime() {
        succeeds("02:31");
        stepClock("02:45", "01:45");

        expectChange("27:30", "up", "down");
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
    void aStateStoredByAnEarlierReleaseKeepsItsDeadline() {
        expected = HOURLY;
        state = Json.STORED.readValue("""
                {"since": "2027-01-05T00:00:00Z", "runs": "PT1H", "standing": "SUCCEEDED", "trouble": null, "starts": {},
                 "last": {"at": "2027-01-05T01:00:00Z", "gap": "PT1H", "took": null},
                 "count": {"from": "2027-01-05T01:00:00Z", "extension": "PT0S", "excused": 0}}""", HeartbeatState.class);

        expectChange("02:10", "up", "down");
    }

    @Test
    void aJobThatNeverSignalsIsPendingAndThenDown() {
        assertThat(message()).contains("No signal has arrived yet", "2027-01-05 03:30:00");
        expectChange("03:30", "pending", "down");
        assertThat(message()).contains("No signal has ever arrived");
        assertThat(state.verdict(expected).reason()).isEqualTo(Reason.HEARTBEAT_MISSED);
    }

    @Test
    void aFailureIsDownAtOnceAndKeepsItsRunTime() {
        starts("02:30:00", "");
        state = state.after(Signal.ofPing("token", "3", null, at("02:30:02")).orElseThrow(), expected);
        assertThat(state.verdict(expected).reason()).isEqualTo(Reason.HEARTBEAT_FAILED);
        assertThat(message()).contains("exit status 3");
        assertThat(shownMillis()).isEqualTo(2000);
    }

    @Test
    void aMissDoesNotShowTheRunTimeOfTheRunBefore() {
        starts("02:30:00", "");
        succeeds("02:30:02");
        assertThat(shownMillis()).isEqualTo(2000);
        expectChange("27:30", "up", "down");
        assertThat(shownMillis()).isNull();
    }

    @Test
    void theRunTimeThatAJobGivesIsPreferredToTheMeasuredOne() {
        starts("02:30", "");
        state = state.after(
                new Signal("token", Signal.Type.END, "", null, Duration.ofMillis(7), at("02:40")), expected);
        assertThat(shownMillis()).isEqualTo(7);
    }

    @Test
    void aLogSignalChangesNothing() {
        HeartbeatState before = state;
        signal(Signal.Type.LOG, "02:30", "");
        assertThat(state).isEqualTo(before);
    }

    @Test
    void anEndWithAnIdLeavesOtherRunsOpen() {
        starts("02:30", "a");
        starts("02:35", "b");
        assertThat(state.runningSince()).contains(at("02:30"));
        signal(Signal.Type.END, "02:40", "a");
        expectChange("03:35", "up", "down");
        assertThat(state.status()).isEqualTo(HeartbeatState.JobStatus.UNFINISHED);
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
    void anEndWithoutAnIdEndsEveryRun() {
        starts("02:30", "a");
        starts("02:35", "b");
        succeeds("02:40");
        assertThat(state.runningSince()).isEmpty();
    }

    @Test
    void anEndWithAnIdEndsARunThatStartedWithoutOne() {
        starts("02:30", "");
        signal(Signal.Type.END, "02:40", "a");
        assertThat(state.runningSince()).isEmpty();
        assertThat(state.lastEnd().runTime()).isEqualTo(Duration.ofMinutes(10));
    }

    @Test
    void aHungRunTakesTheMonitorDownOnlyOnce() {
        starts("02:30", "hung");
        expectChange("03:30", "pending", "down");
        starts("03:40", "slow");
        signal(Signal.Type.END, "04:00", "quick");
        assertThat(stateAt("04:00")).isEqualTo("up");
        assertThat(state.starts()).containsOnlyKeys("slow");
    }

    @Test
    void atMostAHundredRunsAreOpenAndEachMayStartAgain() {
        IntStream.rangeClosed(1, 101).forEach(run -> starts("02:30", "run" + run));
        starts("02:31", "run1");
        assertThat(state.starts()).hasSize(100).containsEntry("run1", at("02:31"));
    }

    @Test
    void aRunThatStartsAgainLosesItsTimeOffAndOtherRunsKeepTheirs() {
        starts("02:30", "a");
        starts("02:30", "b");
        off("02:40", "02:45");
        starts("02:50", "a");
        assertThat(state.timeOffByRun()).isEqualTo(Map.of("b", Duration.ofMinutes(5)));
    }

    @Test
    void timeOffAfterARunsDeadlineDoesNotExcuseTheRun() {
        succeeds("02:31");
        starts("09:00", "");
        off("10:01", "10:30");
        expectChange("10:00", "up", "down");
    }

    @Test
    void aRunThatIsOpenDuringAStepForwardMayHaveLostItsEnd() {
        succeeds("02:31");
        starts("09:00", "");
        stepClock("09:20", "11:20");
        expectChange("12:00", "up", "unknown");
    }

    @Test
    void timeOffBeforeTheLastSignalIsNotMentioned() {
        succeeds("02:31");
        off("01:00", "02:31");
        expectChange("27:30", "up", "down");
        assertThat(message()).doesNotContain("was off");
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
    void theStoredFormKeepsTheNamesThatReleasesWrote() {
        starts("02:30", "");
        succeeds("02:31");
        JsonNode stored = Json.STORED.valueToTree(state);
        assertThat(stored.propertyNames()).contains("since", "runs", "standing", "last", "count", "starts");
        assertThat(stored.path("last").propertyNames()).containsExactlyInAnyOrder("at", "took");
    }

    @Test
    void aStoredStateThatLacksAPartIsRefused() {
        assertThatThrownBy(() -> Json.STORED.readValue("{\"since\": \"2027-01-05T00:00:00Z\"}", HeartbeatState.class))
                .hasRootCauseInstanceOf(NullPointerException.class);
    }

    private Double shownMillis() {
        return Timings.toMillis(state.verdict(expected).timings().total());
    }

    private void every(Expectation other) {
        expected = other;
        state = HeartbeatState.fresh(MIDNIGHT, expected);
    }

    private void succeeds(String time) {
        signal(Signal.Type.END, time, "");
    }

    private void starts(String time, String run) {
        signal(Signal.Type.START, time, run);
    }

    private void signal(Signal.Type type, String time, String run) {
        state = state.after(new Signal("token", type, run, null, null, at(time)), expected);
    }

    private void off(String from, String to) {
        state = state.afterTimeOff(new Period(at(from), at(to)), expected);
    }

    private void stepClock(String from, String to) {
        state = state.afterClockStep(Duration.between(at(from), at(to)), at(to), expected);
    }

    private void expectChange(String time, String before, String after) {
        assertThat(stateAt(at(time).minusMillis(1))).as("just before %s", time).isEqualTo(before);
        assertThat(stateAt(time)).as("at %s", time).isEqualTo(after);
    }

    private String stateAt(String time) {
        return stateAt(at(time));
    }

    /** The state goes through its stored form, as it does between any two evaluations. */
    private String stateAt(Instant now) {
        state = Json.STORED
                .readValue(Json.STORED.writeValueAsString(state), HeartbeatState.class)
                .evaluatedAt(now, expected);
        PassiveVerdict verdict = state.verdict(expected);
        return verdict.pending()
                ? "pending"
                : verdict.reason() == null ? "up" : Text.code(verdict.reason().outcome());
    }

    private String message() {
        return state.verdict(expected).message().toString();
    }

    private static Expectation cron(String schedule, Duration grace) {
        return new Expectation(null, Cron.parse(schedule), ZoneOffset.UTC, grace);
    }

    /** Hours, minutes and perhaps seconds since the first midnight, so that 27:30 is 03:30 on the next day. */
    private static Instant at(String time) {
        int[] parts = Splitter.on(':')
                .splitToStream(time + ":0")
                .mapToInt(Integer::parseInt)
                .toArray();
        return MIDNIGHT.plusSeconds(parts[0] * 3600L + parts[1] * 60L + parts[2]);
    }
}
