package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.heartbeats.ListeningGap.Mark;
import com.vitrinaengine.store.Coordination;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Times are in milliseconds after this process last wrote its mark. */
class ListeningGapTest {
    private static final Instant MARKED = Instant.parse("2027-01-05T00:00:00Z");
    private static final Mark OWN = new Mark(MARKED, 5000);
    private static final Coordination ALONE = Coordination.LONE_SERVER;
    private static final Coordination WITH_PEERS = Coordination.SHARED_POSTGRESQL;

    @Test
    void aRunningServerIsOffOnlyAfterTenSecondsWithoutAMark() {
        assertThat(ListeningGap.since(MARKED, OWN, clocks(10_000, 10_000), ALONE))
                .isEmpty();
        assertThat(ListeningGap.since(MARKED, OWN, clocks(10_001, 10_001), ALONE))
                .contains(gap(0, 0, 10_001));
    }

    @Test
    void aLoneServerThatStartsWasOffSinceTheStoredMark() {
        assertThat(ListeningGap.since(MARKED, null, clocks(1, 1), ALONE)).contains(gap(0, 0, 1));
    }

    @Test
    void aServerThatStartsBesideOthersTrustsTheirFreshMark() {
        assertThat(ListeningGap.since(MARKED, null, clocks(2500, 0), WITH_PEERS))
                .isEmpty();
        assertThat(ListeningGap.since(MARKED, null, clocks(2501, 0), WITH_PEERS))
                .contains(gap(0, 0, 2501));
    }

    @ParameterizedTest
    @ValueSource(longs = {2000, -2000, 3_600_000})
    void aStepOfTheClockIsNotTimeOff(long step) {
        assertThat(ListeningGap.since(MARKED, OWN, clocks(1000 + step, 1000), ALONE))
                .contains(gap(step, 1000 + step, 1000 + step));
    }

    @ParameterizedTest
    @ValueSource(longs = {1999, -1999})
    void aDifferenceUnderTwoSecondsIsNoStep(long difference) {
        assertThat(ListeningGap.since(MARKED, OWN, clocks(1000 + difference, 1000), ALONE))
                .isEmpty();
    }

    @Test
    void timeOffAroundAStepIsGivenByTheClockAsItIsNow() {
        assertThat(ListeningGap.since(MARKED, OWN, clocks(-40_000, 20_000), ALONE))
                .contains(gap(-60_000, -60_000, -40_000));
    }

    @Test
    void aServerThatStartsBeforeTheStoredMarkSeesAStepBackAndAMomentOff() {
        assertThat(ListeningGap.since(MARKED, null, clocks(-60_000, 0), ALONE))
                .contains(gap(-60_000, -60_001, -60_000));
    }

    @Test
    void anotherServersClockBeingAheadIsNoStep() {
        assertThat(ListeningGap.since(MARKED.plusSeconds(30), OWN, clocks(1000, 1000), WITH_PEERS))
                .isEmpty();
    }

    @Test
    void anotherServersClockBeingBehindIsNoTimeOff() {
        assertThat(ListeningGap.since(MARKED.minusSeconds(30), OWN, clocks(1000, 1000), WITH_PEERS))
                .isEmpty();
    }

    @Test
    void aStepForwardSinceAnotherServersMarkIsAStep() {
        assertThat(ListeningGap.since(MARKED.plusSeconds(2), OWN, clocks(63_000, 3000), WITH_PEERS))
                .contains(gap(60_000, 63_000, 63_000));
    }

    @Test
    void aStepForwardThatAnotherServerHasAppliedIsNotAppliedAgain() {
        assertThat(ListeningGap.since(MARKED.plusSeconds(62), OWN, clocks(63_000, 3000), WITH_PEERS))
                .isEmpty();
    }

    @Test
    void aStepBackThatAnotherServerHasAppliedIsNotAppliedAgain() {
        assertThat(ListeningGap.since(MARKED.minusSeconds(60), OWN, clocks(-59_000, 1000), WITH_PEERS))
                .isEmpty();
    }

    @Test
    void aGapMovesADeadlineByItsStepAndByItsTimeOff() {
        Expectation minutely = new Expectation(Duration.ofMinutes(1), null, ZoneOffset.UTC, Duration.ofSeconds(20));
        HeartbeatState state = HeartbeatState.fresh(MARKED, minutely);
        assertThat(gap(-5000, 0, 0).applyTo(state, minutely).deadline(minutely)).isEqualTo(MARKED.plusSeconds(75));
        assertThat(gap(0, 50_000, 65_000).applyTo(state, minutely).deadline(minutely))
                .isEqualTo(MARKED.plusSeconds(95));
    }

    private static Mark clocks(long wall, long steady) {
        return new Mark(MARKED.plusMillis(wall), OWN.steadyMillis() + steady);
    }

    private static ListeningGap gap(long step, long offFrom, long offTo) {
        return new ListeningGap(
                Duration.ofMillis(step), new Period(MARKED.plusMillis(offFrom), MARKED.plusMillis(offTo)));
    }
}
