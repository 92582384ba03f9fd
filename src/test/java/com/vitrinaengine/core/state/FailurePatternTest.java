package com.vitrinaengine.core.state;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.HostAddresses;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.check.Timings;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each letter is a check that is up, down or unknown, or that skipped its own address and was up at the next. */
class FailurePatternTest {
    private static final Map<EventType, String> LETTERS = Map.of(
            EventType.MONITOR_DOWN,
            "D",
            EventType.MONITOR_UP,
            "U",
            EventType.MONITOR_PARTIAL,
            "P",
            EventType.MONITOR_RESTORED,
            "R");

    private final StringJoiner events = new StringJoiner(" ");
    private final List<Span> spans = new ArrayList<>();
    private MonitorState monitorState = MonitorState.fresh(false, Instant.EPOCH);
    private int minute;

    @ParameterizedTest
    @CsvSource(textBlock = """
            2, ududududu,   P3,         b
            2, udu,         '',         ''
            2, ududuu,      'P3 R5',    ''
            2, uuddduu,     'D3 U5',    ''
            2, uuddddu,     'D3 U6',    ''
            2, ududddu,     'P3 D4 U6', b
            2, ududdduu,    'P3 D4 U6 R7', ''
            3, ddudduddu,   'D1 U2 P6', a b
            3, ddudduddd,   'D1 U2 P6 D8', ''
            2, d?d?d?,      '',         ''
            2, d?d?d?d,     D6,         ''
            """)
    void twoLocationsMustAgreeAndOneThatFailsAloneIsAPartialOutage(
            int locations, String checks, String announced, String failing) {
        play(checks, locations, 1, 2);

        assertThat(events).hasToString(announced);
        assertThat(
                        monitorState.observed().isPartial()
                                ? String.join(
                                        " ",
                                        monitorState
                                                .observed()
                                                .failures()
                                                .locations()
                                                .confirmed())
                                : "")
                .isEqualTo(failing);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            2, 1, udududud,  P3
            2, 1, udduu,     'D2 U3'
            2, 2, usususuu,  'P3 R7'
            2, 2, usuu,      ''
            2, 5, uddddu,    ''
            3, 2, uduuduudd, 'P4 D8'
            3, 1, udduddudd, 'D2 U3 P7'
            """)
    void likewiseTwoAddresses(int addresses, int confirmAfter, String checks, String announced) {
        play(checks, 1, addresses, confirmAfter);

        assertThat(events).hasToString(announced);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            2, udududu,             ''
            2, ududududuuu,         P7
            2, ududududuuuu,        'P7 R11'
            2, ududududuuuud,       'P7 R11'
            2, uduuuduuuduuuduuud,  ''
            2, ududuuduuduuduuduud, P9
            2, udududduud,          'D6 U7'
            2, ududududdu,          'P7 D8 U9 R9'
            3, udduddu,             P6
            9, uddddddu,            ''
            """)
    void fourFailuresInTenAreAPartialOutage(int confirmAfter, String checks, String announced) {
        play(checks, 1, 1, confirmAfter);

        assertThat(events).hasToString(announced);
    }

    @Test
    void anAddressThatLeavesDnsEndsItsPartialOutageWhoseTimeCountsAsUp() {
        play("ududud", 1, 2, 2);
        play("uu", 1, 1, 2);

        assertThat(events).hasToString("P3 R6");
        Instant now = Instant.ofEpochSecond(60L * minute);
        monitorState.timeline().openSpan(now).ifPresent(spans::add);
        Uptime uptime = new UptimeHistory(spans, List.of(), List.of(), now).uptime(Instant.EPOCH, now);
        assertThat(List.of(uptime.up().toMinutes(), uptime.partial().toMinutes()))
                .containsExactly(8L, 3L);
    }

    private void play(String checks, int locations, int addresses, int confirmAfter) {
        List<InetAddress> all = IntStream.rangeClosed(1, addresses)
                .mapToObj(InetAddresses::fromInteger)
                .collect(Collectors.toList());
        for (int i = 0; i < checks.length(); i++) {
            char check = checks.charAt(i);
            Reason reason = check == 'd' ? Reason.TIMEOUT : check == '?' ? Reason.PROBE_FAULT : null;
            String probe = String.valueOf((char) ('a' + minute % locations));
            Result result = new Result(
                    Instant.ofEpochSecond(60L * minute),
                    all.get((minute + (check == 's' ? 1 : 0)) % addresses),
                    new Timings(1, 1, 1, 1, 4),
                    new Result.Finding("", probe, reason, Phrase.NONE, null, null, null),
                    new HostAddresses(
                            all,
                            addresses,
                            check == 's' ? new HostAddresses.Skipped(all.get(minute % addresses), Phrase.NONE) : null));
            MonitorState.Decision decision = monitorState.decide(
                    result,
                    minute + 1,
                    new DecisionSettings(Duration.ofMinutes(1), confirmAfter, locations, null),
                    observed -> Muting.NONE);
            decision.announcements().forEach(it -> events.add(LETTERS.get(it.type()) + minute));
            spans.addAll(decision.closedSpans());
            monitorState = decision.after();
            minute++;
        }
    }
}
