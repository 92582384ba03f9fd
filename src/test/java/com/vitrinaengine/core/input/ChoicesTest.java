package com.vitrinaengine.core.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChoicesTest {
    @Test
    void aConstantIsNamedInAnyCase() {
        assertThat(Choices.oneOf(Days.Order.class, "Day-First")).isEqualTo(Days.Order.DAY_FIRST);
    }

    @Test
    void severalConstantsAreNamedWithCommas() {
        assertThat(Choices.someOf(Days.Order.class, "day_first, month_first")).containsOnly(Days.Order.values());
    }

    @Test
    void anUnknownWordIsRefusedWithTheChoices() {
        assertThatThrownBy(() -> Choices.oneOf(Days.Order.class, "year"))
                .hasMessage("\"year\" is not one of: day_first, month_first.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2027-01-05                      | 2027-01-05T00:00:00Z
            2027-01-05 09:30                | 2027-01-05T09:30:00Z
            2027-01-05t09:30:12.5+01:00     | 2027-01-05T08:30:12.500Z
            [05/Jan/2027:09:30:12 -0500]    | 2027-01-05T14:30:12Z
            Tue, 5 Jan 2027 09:30:12 GMT    | 2027-01-05T09:30:12Z
            @1000000000.25                  | 2001-09-09T01:46:40.250Z
            1970-01-01                      | 1970-01-01T00:00:00Z
            9999-12-31                      | 9999-12-31T00:00:00Z
            """)
    void aTimeIsReadAsLogsAndPeopleWriteIt(String typed, Instant expected) {
        assertThat(Choices.instant(typed)).isEqualTo(expected);
    }

    @Test
    void aTimeWithoutAnOffsetIsInTheGivenZone() {
        assertThat(Choices.instant("2027-07-01 12:00", ZoneId.of("Europe/Paris")))
                .isEqualTo("2027-07-01T10:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1969-12-31", "+10000-01-01", "2027-02-30", "12345", "soon"})
    void anImpossibleTimeIsRefused(String typed) {
        assertThatThrownBy(() -> Choices.instant(typed)).hasMessageContaining("is not a time.");
    }

    @Test
    void anEmptyTimeAsksForOne() {
        assertThatThrownBy(() -> Choices.instant(" ")).hasMessage("Choose a day and a time.");
    }

    @Test
    void aZoneIsNamedInAnyCaseAndWithSpaces() {
        assertThat(Choices.zone(" america/new york")).isEqualTo(ZoneId.of("America/New_York"));
    }

    @Test
    void anOffsetIsNoZone() {
        assertThatThrownBy(() -> Choices.zone("+01:00")).hasMessageContaining("is not a time zone.");
    }
}
