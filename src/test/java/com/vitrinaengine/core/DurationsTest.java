package com.vitrinaengine.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource({"10s, PT10S", "1h30m, PT1H30M", "500ms, PT0.5S", "5 Minutes, PT5M", "1.5h, PT1H30M", "7d, PT168H"})
    void readsWhatPeopleWrite(String text, Duration duration) {
        assertThat(Durations.parse(text)).isEqualTo(duration);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "60", "-1m", "1x", "1m30", "3 months", "99999999999999999999d"})
    void doesNotGuess(String text) {
        assertThatThrownBy(() -> Durations.parse(text))
                .isInstanceOf(InvalidInput.class)
                .hasMessageContaining("with a unit");
    }

    @Property(seed = "3")
    void readsBackWhatItWrites(@ForAll @LongRange(max = 100_000_000_000L) long millis) {
        assertThat(Durations.parse(Durations.format(Duration.ofMillis(millis)))).hasMillis(millis);
    }
}
