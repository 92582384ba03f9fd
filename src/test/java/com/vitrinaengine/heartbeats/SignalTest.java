package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SignalTest {
    private static final Instant NOW = Instant.parse("2027-01-05T12:00:00Z");

    @ParameterizedTest
    @CsvSource({"'', END,", "success, END,", "0, END, 0", "start, START,", "log, LOG,", "exec-condition, LOG,"})
    void theEndingOfThePathGivesTheType(String ending, Signal.Type type, Integer exitStatus) {
        assertThat(ping(ending, null)).isEqualTo(new Signal("token", type, "", null, null, NOW, exitStatus, null));
    }

    @ParameterizedTest
    @CsvSource({
        "fail, reported a failure",
        "3, exit status 3",
        "-1073741819, exit status -1073741819",
        "3221225477, exit status 3221225477",
        "oom-kill, systemd"
    })
    void aFailureEndsTheRunAndSaysWhy(String ending, String cause) {
        assertThat(ping(ending, null).type()).isEqualTo(Signal.Type.END);
        assertThat(ping(ending, null).failure().toString()).contains(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"done", "1.5", "9999999999"})
    void anUnknownEndingIsNoSignal(String ending) {
        assertThat(Signal.ofPing("token", ending, name -> null, NOW)).isEmpty();
    }

    @Test
    void aRunsIdIsMatchedInAnyLetterCase() {
        assertThat(ping("start", "AB-1").run()).isEqualTo("ab-1");
    }

    @Test
    void aSignalRepeatsOnlyOneOfTheSameTypeRunAndOutcome() {
        assertThat(ping("fail", "a").repeats(ping("2", "a"))).isTrue();
        assertThat(ping("", "a").repeats(ping("0", "a"))).isTrue();
        assertThat(List.of(ping("start", "a"), ping("", "b"), ping("fail", "a")))
                .noneMatch(ping("", "a")::repeats);
    }

    @Test
    void aPushIsASuccessWithoutAStatusOrWithUp() {
        assertThat(push(Map.of()).failure()).isNull();
        assertThat(push(Map.of("status", "UP")).failure()).isNull();
        assertThat(push(Map.of("status", "up", "msg", "OK")).failure()).isNull();
    }

    @Test
    void aFailedPushQuotesItsMessageIfItHasOne() {
        assertThat(push(Map.of("status", "down")).failure()).hasToString("The job reported a failure.");
        assertThat(push(Map.of("status", "down", "msg", "Disk full")).failure())
                .hasToString("The job reported a failure. It said: Disk full");
    }

    @ParameterizedTest
    @CsvSource({"1.5, PT0.0015S", "0, PT0S", "-1,", "1e11,", "NaN,", "soon,"})
    void aPushGivesItsRunTimeInMillisecondsIfThatIsPlausible(String millis, Duration runTime) {
        assertThat(push(Map.of("ping", millis)).runTime()).isEqualTo(runTime);
    }

    @ParameterizedTest
    @CsvSource({
        "'', down, true",
        "0, DOWN, true",
        "'', error, true",
        "'', up, false",
        "'', OK, false",
        "fail, up, true",
        "start, down, false"
    })
    void aPingMayReportAFailureAsAPushDoes(String ending, String status, boolean fails) {
        Signal signal = Signal.ofPing("token", ending, Map.of("status", status)::get, NOW)
                .orElseThrow();
        assertThat(signal.failure() != null).isEqualTo(fails);
    }

    @ParameterizedTest
    @CsvSource({"60, 1970-01-01T00:01:00Z", "60.25, 1970-01-01T00:01:00.250Z", "60.N, 1970-01-01T00:01:00Z", "soon,"})
    void aPingMayGiveTheStartOfItsRun(String started, Instant expected) {
        assertThat(Signal.ofPing("token", "", Map.of("started", started)::get, NOW)
                        .orElseThrow()
                        .startByJob())
                .isEqualTo(expected);
    }

    private static Signal ping(String ending, String run) {
        return Signal.ofPing("token", ending, name -> name.equals("rid") ? run : null, NOW)
                .orElseThrow();
    }

    private static Signal push(Map<String, String> query) {
        return Signal.ofPush("token", query::get, NOW);
    }
}
