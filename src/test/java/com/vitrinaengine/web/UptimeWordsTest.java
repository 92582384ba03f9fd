package com.vitrinaengine.web;

import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.core.state.Uptime;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UptimeWordsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            90 | P89DT23H | 100% uptime over 90 days
            90 | P89D     | 100% uptime · measured for 89 of 90 days
            90 | P3DT2H   | 100% uptime · measured for 3 of 90 days
            90 | P1DT2H   | 100% uptime · measured for only 1 d 2 h
            90 | PT0S     | No data
            1  | PT23H59M | 100% uptime
            1  | PT5H     | 100% uptime · measured for 5 of 24 hours
            1  | PT6M     | 100% uptime · measured for only 6 min
            """)
    void theTimeMeasuredIsNamedOnlyIfItIsShortOfThePeriod(int days, Duration up, String words) {
        assertThat(Formats.uptimeOver(new Uptime(up, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO), days))
                .isEqualTo(words);
    }
}
