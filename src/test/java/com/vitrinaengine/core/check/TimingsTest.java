package com.vitrinaengine.core.check;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimingsTest {
    @ParameterizedTest
    @CsvSource({"-1000000, 0", "49999, 0", "50000, 1", "2500000, 25", "1000000000000000, 2147483647"})
    void nanosecondsAreRoundedToTenthsOfAMillisecond(long nanos, int tenths) {
        assertThat(Timings.fromNanos(nanos)).isEqualTo(tenths);
    }

    @Test
    void theTransferIsWhatTheOtherPhasesLeaveOfTheTotal() {
        assertThat(new Timings(1, 2, 4, 8, 31).phases()).containsExactly(1, 2, 4, 8, 16);
    }

    @Test
    void withoutAFirstByteThereIsNoTransfer() {
        assertThat(new Timings(1, 2, Timings.NONE, Timings.NONE, 31).phases()).containsExactly(1, 2, 0, 0, 0);
    }
}
