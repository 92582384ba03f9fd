package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.store.Json;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Deadlines while nothing interferes, and the stored form of the state. */
class HeartbeatStateTest extends HeartbeatTimeline {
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
    void aLogSignalChangesNothing() {
        HeartbeatState before = state;
        signal(Signal.Type.LOG, "02:30", "");
        assertThat(state).isEqualTo(before);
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

    @Test
    void aSuccessTwentySecondsEarlyCounts() {
        succeeds("02:29:40");
        expectChange("27:30", "up", "down");
    }

    @Test
    void aJobThatHasOnlyStartedIsPendingAndSaysSo() {
        starts("01:00", "");
        assertThat(message()).contains("The job started at 2027-01-05 01:00:00", "ends by 2027-01-05 02:00:00");
    }

    @Test
    void aRunStoredByAnEarlierReleaseKeepsItsDeadline() {
        expected = HOURLY;
        state = Json.STORED.readValue("""
                {"since": "2027-01-05T00:00:00Z", "runs": "PT1H", "standing": "WAITING", "starts": {"": "2027-01-05T00:20:00Z"},
                 "count": {"from": "2027-01-05T00:00:00Z", "extension": "PT0S", "excused": 0}}""", HeartbeatState.class);

        expectChange("00:30", "pending", "down");
    }
}
