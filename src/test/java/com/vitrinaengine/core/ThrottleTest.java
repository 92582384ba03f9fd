package com.vitrinaengine.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.net.InetAddresses;
import com.vitrinaengine.testing.ManualTime;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ThrottleTest {
    private final ManualTime time = new ManualTime();
    private final Throttle throttle = new Throttle(2, Duration.ofMinutes(10), time);

    @BeforeEach
    void useUpTheAttemptsOfOneKey() {
        throttle.admit("a");
        time.pass(Duration.ofMinutes(3));
        throttle.admit("a");
    }

    @Test
    void aRefusalSaysWhenTheWindowEnds() {
        Throttle.Exceeded refusal = catchThrowableOfType(Throttle.Exceeded.class, () -> throttle.admit("a"));
        assertThat(refusal).hasMessage("Too many attempts. Try again in 7 minutes.");
        assertThat(refusal.retryAfter()).isEqualTo(Duration.ofMinutes(7).minusMillis(1));
    }

    @Test
    void theWindowCountsFromTheFirstAttempt() {
        time.pass(Duration.ofMinutes(7).minusMillis(1));
        assertThat(attemptsLeft("a")).isZero();
        time.pass(Duration.ofMillis(1));
        assertThat(attemptsLeft("a")).isEqualTo(2);
    }

    @Test
    void aStepOfTheWallClockDoesNotEndTheWindow() {
        time.step(Duration.ofDays(1));
        assertThatThrownBy(() -> throttle.admit("a")).isInstanceOf(Throttle.Exceeded.class);
    }

    @Test
    void eachKeyHasItsOwnAttempts() {
        assertThat(attemptsLeft("b")).isEqualTo(2);
    }

    @Test
    void aForgottenKeyStartsAgain() {
        throttle.forget("a");
        assertThat(attemptsLeft("a")).isEqualTo(2);
    }

    @Test
    void ipv6ClientsOfOneSubnetShareAKey() {
        assertThat(key("2001:db8:0:1::1"))
                .isEqualTo(key("2001:db8:0:1:ffff::2"))
                .isNotEqualTo(key("2001:db8:0:2::1"));
        assertThat(key("192.0.2.1")).isNotEqualTo(key("192.0.2.2"));
    }

    private static String key(String address) {
        return Throttle.keyOf(InetAddresses.forString(address));
    }

    private int attemptsLeft(String key) {
        for (int admitted = 0; admitted < 10; admitted++) {
            try {
                throttle.admit(key);
            } catch (Throttle.Exceeded refused) {
                return admitted;
            }
        }
        return Integer.MAX_VALUE;
    }
}
