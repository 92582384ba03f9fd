package com.vitrinaengine.core.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.vitrinaengine.core.input.Days.Order;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DaysTest {
    private static final Set<Order> EITHER = Set.of(Order.values());

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2027-03-01          | 2027-03-01
            20270301            | 2027-03-01
            2027/3/1 14:30:00   | 2027-03-01
            1.3.2027            | 2027-03-01
            31/03/27            | 2027-03-31
            03/31/2027          | 2027-03-31
            3/3/2027            | 2027-03-03
            March 1, 2027       | 2027-03-01
            31 Mar 27           | 2027-03-31
            2027 Mar 1          | 2027-03-01
            1 février 2027      | 2027-02-01
            mar. 6 juil. 2027   | 2027-07-06
            1. Dezember 2027    | 2027-12-01
            45000               | 2023-03-15
            """)
    void aDateThatHasOneMeaningIsRead(String typed, LocalDate expected) {
        assertThat(Days.parse(typed, EITHER)).isEqualTo(expected);
    }

    @Test
    void aDateThatHasTwoMeaningsIsRefused() {
        assertThatThrownBy(() -> Days.parse("01/03/2027", EITHER)).hasMessageContaining("its day or its month first");
    }

    @Test
    void aKnownOrderDecidesTheMeaning() {
        assertThat(Days.parse("01/03/2027", Set.of(Order.DAY_FIRST))).isEqualTo("2027-03-01");
        assertThat(Days.parse("01/03/2027", Set.of(Order.MONTH_FIRST))).isEqualTo("2027-01-03");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "2027-02-30", "March 2027", "1 jui 2027", "1 ap 2027", "2027-03-01 or so", "12345"})
    void anythingElseIsNoDate(String typed) {
        assertThatThrownBy(() -> Days.parse(typed, EITHER)).hasMessageContaining("is not a date");
    }

    @Test
    void aCellOfMoreThan60CharactersIsNotRead() {
        String padded = "2027-03-01" + " ".repeat(50);
        assertThat(Days.parse(padded, EITHER)).isEqualTo("2027-03-01");
        assertThatThrownBy(() -> Days.parse(padded + " ", EITHER)).hasMessageContaining("is not a date");
    }

    @Test
    void oneCellCanShowTheOrderOfItsColumn() {
        assertThat(Days.ordersOf(List.of("01/03/2027", "unknown", "31/03/2027")))
                .containsOnly(Order.DAY_FIRST);
    }

    @Test
    void aColumnWhoseCellsDisagreeHasEitherOrder() {
        assertThat(Days.ordersOf(List.of("03/31/2027", "31/03/2027"))).isEqualTo(EITHER);
    }
}
