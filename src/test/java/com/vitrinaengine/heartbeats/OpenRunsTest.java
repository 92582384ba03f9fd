package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.vitrinaengine.core.check.Reason;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs that signal their start: their deadlines, their lengths and how they are listed. */
class OpenRunsTest extends HeartbeatTimeline {
    @Test
    void aFailureIsDownAtOnceAndKeepsItsRunTime() {
        starts("02:30:00", "");
        fails("02:30:02", 3);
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
        receive(Signal.ofPush("token", Map.of("ping", "7")::get, at("02:40")));
        assertThat(shownMillis()).isEqualTo(7);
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
        assertThat(state.openRuns().byId()).containsOnlyKeys("slow");
    }

    @Test
    void anEndWithoutAnIdEndsOnlyTheOldestRun() {
        starts("02:30", "a");
        starts("02:35", "b");
        succeeds("02:40");
        expectChange("03:35", "up", "down");
    }

    @Test
    void anEndWithoutAnIdPrefersTheRunWithoutOne() {
        starts("02:30", "hung");
        starts("02:35", "");
        succeeds("02:40");
        expectChange("03:30", "up", "down");
    }

    @Test
    void anEndWithAnIdOfItsOwnLeavesARunWithoutOneOpen() {
        starts("02:30", "");
        starts("02:35", "b");
        signal(Signal.Type.END, "02:40", "b");
        expectChange("03:30", "up", "down");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a"})
    void aRunThatKeepsStartingAgainIsDownAtItsFirstDeadline(String id) {
        succeeds("02:31");
        Stream.of("09:00", "09:25", "09:50").forEach(time -> starts(time, id));
        expectChange("10:00", "up", "down");
    }

    @Test
    void overlappingRunsAreEachListedWithTheirOwnLengthAndExitStatus() {
        starts("02:30", "a");
        starts("02:35", "b");
        pings("02:36", "/3?rid=b");
        pings("02:50", "/0?rid=a");

        assertThat(runs)
                .extracting(Run::outcome, Run::startedAt, Run::length, Run::exitStatus)
                .containsExactly(
                        tuple(Run.Outcome.FAILED, at("02:35"), Duration.ofMinutes(1), 3),
                        tuple(Run.Outcome.SUCCEEDED, at("02:30"), Duration.ofMinutes(20), 0));
    }

    @Test
    void aRunWithoutAStartHasNoLength() {
        succeeds("02:31");
        assertThat(runs).containsExactly(new Run(Run.Outcome.SUCCEEDED, null, at("02:31"), null, null, null));
        assertThat(shownMillis()).isNull();
    }

    @Test
    void aRunWithoutAnIdIsListedAsUnfinishedWhenAnotherStarts() {
        starts("02:30", "");
        starts("02:35", "");
        succeeds("02:36");
        assertThat(runs)
                .extracting(Run::outcome, Run::length)
                .containsExactly(
                        tuple(Run.Outcome.UNFINISHED, null), tuple(Run.Outcome.SUCCEEDED, Duration.ofMinutes(1)));
    }

    @Test
    void aStartThatIsSentTwiceWithItsIdIsOneRun() {
        starts("02:30:00", "a");
        starts("02:30:01", "a");
        signal(Signal.Type.END, "02:31", "a");
        assertThat(runs).hasSize(1);
    }

    @Test
    void aRunThatWasGivenUpOnStillGetsItsLengthFromALateEnd() {
        starts("02:30", "a");
        off("02:40", "02:41");
        expectChange("03:31", "pending", "unknown");
        signal(Signal.Type.END, "05:30", "a");
        assertThat(runs).extracting(Run::length).containsExactly(Duration.ofHours(3));
    }

    @Test
    void aRunBeyondTheHundredthIsNotKeptOpen() {
        starts("02:29", "first");
        IntStream.rangeClosed(1, 100).forEach(run -> starts("02:30", "run" + run));
        assertThat(state.openRuns().byId()).hasSize(100).containsKey("first");
    }

    @Test
    void anOverdueRunMakesRoomForANewRun() {
        IntStream.rangeClosed(1, 100).forEach(run -> starts("02:30", "run" + run));
        starts("09:00", "new");
        assertThat(state.openRuns().byId()).hasSize(100).containsKey("new");
    }
}
