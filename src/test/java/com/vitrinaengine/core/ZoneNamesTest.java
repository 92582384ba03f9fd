package com.vitrinaengine.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.vitrinaengine.core.input.Choices;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ZoneNamesTest {
    @ParameterizedTest
    @CsvSource({
        "Paris, Europe/Paris",
        "new york, America/New_York",
        "São Paulo, America/Sao_Paulo",
        "Buenos Aires, America/Argentina/Buenos_Aires"
    })
    void aCityStandsForItsZone(String city, String zone) {
        assertThat(Choices.zone(city).getId()).isEqualTo(zone);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Lyon", "Eastern", "Europe", "Asia/Paris"})
    void anyOtherPlaceIsRefused(String place) {
        assertThatThrownBy(() -> Choices.zone(place)).hasMessageContaining("is not a time zone");
    }
}
