package com.vitrinaengine.core.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.vitrinaengine.core.InvalidInput;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatusRangesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            200               | 200
            200 - 299; 401,   | 200-299,401
            2xx,4XX           | 200-299,400-499
            204–204,204       | 204
            """)
    void typedRangesHaveOneSpelling(String typed, String normal) {
        assertThat(StatusRanges.parse(typed)).hasToString(normal);
    }

    @ParameterizedTest
    @CsvSource({"' ', No status", "ok, not a status", "20, not a status", "6xx, not a status", "299-200, backwards"})
    void aMistakeIsNamed(String typed, String message) {
        assertThatThrownBy(() -> StatusRanges.parse(typed))
                .isInstanceOf(InvalidInput.class)
                .hasMessageContaining(message);
    }

    @Test
    void aRangeHoldsBothOfItsEnds() {
        assertThat(IntStream.range(100, 600).filter(StatusRanges.parse("200-202,401")::contains))
                .containsExactly(200, 201, 202, 401);
    }

    @ParameterizedTest
    @CsvSource({"200-499, '200-299,400-499'", "'200,301', 200", "299-400, '299,400'", "3xx,"})
    void redirectsCanBeCutOut(String ranges, String left) {
        assertThat(StatusRanges.parse(ranges).withoutRedirects().map(StatusRanges::toString))
                .isEqualTo(Optional.ofNullable(left));
    }

    @Test
    void aConditionBecomesRangesOfFinalStatuses() {
        assertThat(StatusRanges.where(status -> status < 400 || status == 404 || status > 597)
                        .orElseThrow())
                .hasToString("200-399,404,598-599");
        assertThat(StatusRanges.where(status -> status < 200)).isEmpty();
    }
}
