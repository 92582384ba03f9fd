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

    @ParameterizedTest
    @CsvSource({"PT0S, 0s", "PT1M30S, 1m30s", "PT24H, 24h", "PT47H, 47h", "PT48H, 2d", "PT49H0.005S, 2d1h5ms"})
    void writesDaysOnlyFromTwoDaysUp(Duration duration, String text) {
        assertThat(Durations.formatOrNull(duration)).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5})
    void aRangeIncludesItsEnds(int minutes) {
        assertThat(Durations.within(Duration.ofMinutes(minutes), Duration.ofMinutes(1), Duration.ofMinutes(5)))
                .hasMinutes(minutes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"59s", "5m1s"})
    void aDurationOutsideItsRangeIsRefusedWithTheRange(String text) {
        assertThatThrownBy(() -> Durations.within(Durations.parse(text), Duration.ofMinutes(1), Duration.ofMinutes(5)))
                .hasMessage("It must be from 1m to 5m, not " + text + ".");
    }
}
