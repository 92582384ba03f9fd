package com.vitrinaengine.core.robots;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RobotsReadingTest {
    private static final RobotsReading DISALLOWING =
            new RobotsReading(RobotsRules.parse("-/"), RobotsReading.Attempt.READ);

    @Test
    void aRefusalOrAFailureKeepsTheLastRules() {
        for (RobotsReading.Attempt attempt : List.of(RobotsReading.Attempt.REFUSED, RobotsReading.Attempt.FAILED)) {
            assertThat(RobotsReading.unread(attempt).after(DISALLOWING))
                    .isEqualTo(new RobotsReading(DISALLOWING.rules(), attempt));
        }
    }

    @Test
    void aFileThatWasReadReplacesTheLastRules() {
        RobotsReading empty = new RobotsReading(RobotsRules.NONE, RobotsReading.Attempt.READ);

        assertThat(empty.after(DISALLOWING)).isEqualTo(empty);
    }

    @Test
    void aFirstFailureHasNoRules() {
        assertThat(RobotsReading.unread(RobotsReading.Attempt.FAILED)
                        .after(null)
                        .rules())
                .isEqualTo(RobotsRules.NONE);
    }

    @Test
    void aFailedReadingIsRepeatedSooner() {
        assertThat(RobotsReading.unread(RobotsReading.Attempt.FAILED).readAgainAfter(0))
                .isEqualTo(Duration.ofMinutes(10));
        assertThat(DISALLOWING.readAgainAfter(0)).isEqualTo(Duration.ofMinutes(40));
    }

    @Test
    void theLatestRenewalComesBeforeTheRulesAreTooOld() {
        assertThat(DISALLOWING.readAgainAfter(-1))
                .isEqualTo(Duration.ofMinutes(50).minusSeconds(1))
                .isLessThan(RobotsReading.GOOD_FOR);
    }
}
