package com.vitrinaengine.core.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeliveryTimingTest {
    /** The oldest event was queued at second 100. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            true,   , 107, false
            true,   , 108, true
            false,  , 108, true
            true,  95, 108, true
            false, 95, 124, false
            false, 95, 125, true
            true,   ,  98, false
            true,   ,  97, true
            """)
    void aDigestWaitsForMoreEventsAndLongerAfterAnotherDigestUnlessTheClockSteppedBack(
            boolean alone, Long lastDigest, long now, boolean due) {
        assertThat(DeliveryTiming.digestIsDue(at(100), alone, lastDigest == null ? null : at(lastDigest), at(now)))
                .isEqualTo(due);
    }

    @ParameterizedTest
    @CsvSource({"239, true", "240, false"})
    void redirectsWaitFourMinutesForFirstChecks(long now, boolean waits) {
        assertThat(DeliveryTiming.awaitsFirstChecks(at(0), at(now))).isEqualTo(waits);
    }

    @ParameterizedTest
    @CsvSource({"0, 5", "1, 10", "3, 40", "4, 60", "1000, 60"})
    void theBackoffDoublesUpToItsLimit(int attempts, long seconds) {
        assertThat(DeliveryTiming.backoff(attempts, Duration.ofSeconds(5), Duration.ofMinutes(1)))
                .hasSeconds(seconds);
    }

    private static Instant at(long second) {
        return Instant.ofEpochSecond(second);
    }
}
