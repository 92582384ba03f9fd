package com.vitrinaengine.core.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SlotWheelTest {
    private static final long START = 600_000;

    private final List<Long> offered = new ArrayList<>();
    private final SlotWheel<String> wheel = new SlotWheel<>(new SlotWheel.Moment(START, 0), null);

    SlotWheelTest() {
        wheel.add("site", SlotPhase.from(START + 5000));
    }

    @Test
    void anEntryIsOfferedOnceAMinuteAsSoonAsItsSlotHasCome() {
        advance(4999, 0);
        assertThat(offered).isEmpty();
        advance(5000, 0);
        assertThat(offered).containsExactly(5000L);
        advance(5000, 0);
        advance(130_000, 0);
        assertThat(offered).containsExactly(5000L, 65_000L, 125_000L);
    }

    @Test
    void aRemovedEntryIsNotOffered() {
        wheel.remove("site", SlotPhase.from(START + 5000));
        advance(60_000, 0);
        assertThat(offered).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(longs = {3_600_000, -3_600_000, 20_000, -20_000, 59_000, -59_000, 1001, -1001})
    void aClockStepBringsNoBurstAndNoPauseOfMoreThanAnExtraMinute(long step) {
        advance(5000, 0);
        long steady = 5000;
        while (offered.size() < 2 && steady < 200_000) {
            steady += 10;
            advance(steady, step);
        }
        assertThat(offered).hasSize(2);
        assertThat(steady - 5000).isBetween(60_000L, 120_000L);
    }

    @Test
    void aCorrectionWithinTheToleranceIsNoStep() {
        advance(4000, 0);
        advance(4500, 1000);
        assertThat(offered).containsExactly(5000L);
    }

    /** The previous process was last alive when the wall clock showed 1,000,000 and the steady clock 500,000. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            1010000, 510000, 0
            1011000, 510000, 0
            2000000, 510000, 50000
            2000000, 570000, 0
            2000000, 440000, 60000
            2000000, 20000,  40000
            2000000, 90000,  0
            """)
    void afterAStepOrARebootTheHandWaitsUntilAMinuteHasCertainlyPassed(long wall, long steady, long wait) {
        SlotWheel<String> restarted =
                new SlotWheel<>(new SlotWheel.Moment(wall, steady), new SlotWheel.Moment(1_000_000, 500_000));
        assertThat(restarted.hand()).isEqualTo(wall + wait + SlotPhase.STEP);
    }

    @ParameterizedTest
    @CsvSource({"0, 250, 250", "0, 9000, 5000", "1000, 9000, 4000", "6000, 9000, 0"})
    void itIsIdleUntilTheNextEntryOrTheLimit(long now, long limit, long idle) {
        assertThat(wheel.idleFor(START + now, limit)).isEqualTo(idle);
    }

    @ParameterizedTest
    @CsvSource({"4000, true", "4010, false", "5000, false", "5010, true", "64500, false"})
    void aSecondIsEmptyUnlessItHoldsASlot(long from, boolean empty) {
        assertThat(wheel.isEmpty(START + from, 1000)).isEqualTo(empty);
    }

    @Test
    void anEarlierWallTimeIsPlacedOnTheSteadyClockToo() {
        assertThat(new SlotWheel.Moment(1000, 70).backTo(980)).isEqualTo(new SlotWheel.Moment(980, 50));
    }

    private void advance(long steady, long clockStep) {
        wheel.advance(
                new SlotWheel.Moment(START + steady + clockStep, steady), (entry, slot) -> offered.add(slot - START));
    }
}
