package com.vitrinaengine.core.state;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.check.Timings;
import java.time.Duration;
import java.time.Instant;
import java.util.StringJoiner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SightingsTest {
    /** Locations take turns in order; each letter is a check that is up, down or unknown. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            2, ududududu, '',     b
            2, ududu,     '',     b
            2, uduuu,     '',     ''
            2, uuddduu,   'D U',  ''
            2, uuddddu,   'D U',  ''
            2, ududdd,    D,      ''
            3, ddudduddu, 'D U',  a b
            3, dduddudd,  'D U',  a b
            3, ddudduddd, 'D U D', ''
            2, d?d?d?,    '',     ''
            2, d?d?d?d,   D,      ''
            """)
    void twoLocationsMustAgreeAndOneThatFailsAloneIsShown(
            int locations, String checks, String announced, String partial) {
        Standing standing = Standing.fresh(Instant.EPOCH);
        StringJoiner events = new StringJoiner(" ");
        for (int i = 0; i < checks.length(); i++) {
            Reason reason =
                    checks.charAt(i) == 'u' ? null : checks.charAt(i) == 'd' ? Reason.TIMEOUT : Reason.PROBE_FAULT;
            Result result = new Result(
                    Instant.ofEpochSecond(60L * i),
                    null,
                    Timings.NOTHING_SENT,
                    new Result.Finding("", String.valueOf((char) ('a' + i % locations)), reason, "", null, null, null));
            Standing.Decision decision = standing.decide(result, i + 1, new Terms(Duration.ofMinutes(1), 2, locations));
            Lists.transform(decision.announcements(), Announcement::type)
                    .forEach(event -> events.add(event == EventType.MONITOR_DOWN ? "D" : "U"));
            standing = decision.after();
        }

        assertThat(events).hasToString(announced);
        assertThat(String.join(" ", standing.partialOutage())).isEqualTo(partial);
    }
}
