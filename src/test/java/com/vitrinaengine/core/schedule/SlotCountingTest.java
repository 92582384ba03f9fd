package com.vitrinaengine.core.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlotCountingTest {
    @ParameterizedTest
    @CsvSource({"5000, 0, 5000", "5001, 0, 65000", "125000, 2, 125000", "4999, -1, 5000"})
    void slotsAreCountedInMinutesFromTheFirst(long time, long minute, long next) {
        assertThat(SlotPhase.from(4991).minute(time)).isEqualTo(minute);
        assertThat(SlotPhase.from(4991).next(time)).isEqualTo(next);
    }

    @ParameterizedTest
    @CsvSource({"50000, 30000", "100000, 60000", "900000, 90000"})
    void aVeryLargeBatchBeginsOverUpToThreeMinutes(int count, long middle) {
        assertThat(SlotPhase.spread(1000, count / 2, count).firstSlot()).isEqualTo(1000 + middle);
    }

    @ParameterizedTest
    @CsvSource({"4, true, 4", "5, true, 2", "5, false, 5"})
    void theUsualRequestKeepsHalfOfTheSlotsAgainstMoreThanThreeOthers(int count, boolean firstIsUsual, long period) {
        assertThat(SlotShare.of(0, count, firstIsUsual)).isEqualTo(new SlotShare(period, 0));
    }

    @ParameterizedTest
    @CsvSource({"1, 3", "3, 3", "4, 6"})
    void anIntervalIsRoundedUpToWholeTurns(int interval, long gap) {
        assertThat(new SlotShare(3, 1).gap(interval)).isEqualTo(gap);
    }

    @Test
    void aShareKeepsItsSlotsWhenMinutesAreCountedFromElsewhere() {
        SlotShare share = new SlotShare(5, 2);
        assertThat(LongStream.range(0, 10).filter(share::has)).containsExactly(2L, 7L);
        assertThat(LongStream.range(0, 10).filter(share.countedFrom(1)::has)).containsExactly(1L, 6L);
    }
}
