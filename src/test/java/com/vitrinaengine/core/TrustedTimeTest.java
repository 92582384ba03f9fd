package com.vitrinaengine.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TrustedTimeTest {
    private static final Instant START = Instant.parse("2027-01-01T00:00:00Z");
    private static final Duration HOUR = Duration.ofHours(1);

    @Test
    void aLeadIsBelievedOnlyOnceItHasLastedThreeDays() {
        TrustedTime trusted = TrustedTime.of(START);
        for (int hour = 1; hour <= 80; hour++) {
            Instant real = START.plus(HOUR.multipliedBy(hour));
            Instant wall = real.plus(Duration.ofDays(40));
            trusted = trusted.advance(HOUR, wall);
            assertThat(trusted.at()).isEqualTo(hour <= 72 ? real : wall);
        }
    }

    @Test
    void noShorterStepsCarryItAheadOrLeaveItBehind() {
        Random random = new Random(16);
        TrustedTime trusted = TrustedTime.of(START);
        Instant real = START;
        for (int step = 0; step < 500; step++) {
            Duration error = Duration.ofDays(random.nextInt(2000) - 1000);
            for (int minute = random.nextInt(600); minute > 0; minute--) {
                real = real.plusSeconds(60);
                trusted = trusted.advance(Duration.ofMinutes(1), real.plus(error));
                assertThat(trusted.at()).isBeforeOrEqualTo(real);
            }
            trusted = trusted.advance(Duration.ZERO, real);
            assertThat(trusted.at()).isEqualTo(real);
        }
    }

    @Test
    void aStepOfUpToAnHourIsFollowedAtOnce() {
        assertThat(TrustedTime.of(START)
                        .advance(Duration.ZERO, START.plus(HOUR))
                        .at())
                .isEqualTo(START.plus(HOUR));
        assertThat(TrustedTime.of(START)
                        .advance(Duration.ZERO, START.minus(HOUR))
                        .at())
                .isEqualTo(START.minus(HOUR));
    }

    @Test
    void aLeadThatChangesByOverAnHourStartsItsThreeDaysAgain() {
        Duration threeDays = Duration.ofDays(3);
        Instant wall = START.plus(Duration.ofDays(40));
        TrustedTime ahead = TrustedTime.of(START).advance(Duration.ZERO, wall);
        Instant drifted = wall.plus(threeDays).plus(HOUR);
        assertThat(ahead.advance(threeDays, drifted).at()).isEqualTo(drifted);
        assertThat(ahead.advance(threeDays, drifted.plusSeconds(1)).at()).isEqualTo(START.plus(threeDays));
    }
}
