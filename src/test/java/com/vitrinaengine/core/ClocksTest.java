package com.vitrinaengine.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClocksTest {
    @ParameterizedTest
    @CsvSource({"7000, 3000", "10000, 0", "10200, 0", "10400, 0", "12400, -2000"})
    void theTimeThatTheCallTookIsNotCountedAsError(long theirReading, long error) {
        assertThat(Clocks.error(
                        Instant.ofEpochMilli(10_000), Instant.ofEpochMilli(theirReading), Instant.ofEpochMilli(10_400)))
                .hasMillis(error);
    }

    @ParameterizedTest
    @CsvSource({"0, false", "1000, false", "-1000, false", "1001, true", "-1001, true"})
    void aClockIsOffByMoreThanASecondEitherWay(long error, boolean off) {
        assertThat(Clocks.isOff(Duration.ofMillis(error))).isEqualTo(off);
    }

    @Test
    void theDescriptionGivesTheDirection() {
        assertThat(Clocks.describe(Duration.ofSeconds(-90))).hasToString("1m30s behind");
        assertThat(Clocks.describe(Duration.ofSeconds(2))).hasToString("2s ahead of");
    }
}
