package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.results.PassiveMonitors.PassiveVerdict;
import com.vitrinaengine.store.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The steps of a timeline of one heartbeat. Unless a test says otherwise, its job runs at 02:30 and has an hour of grace. */
abstract class HeartbeatTimeline {
    static final Instant MIDNIGHT = Instant.parse("2027-01-05T00:00:00Z");
    static final Expectation HOURLY =
            new Expectation(Duration.ofHours(1), null, ZoneOffset.UTC, Duration.ofMinutes(10));

    /** The runs that are over. */
    final List<Run> runs = new ArrayList<>();

    Expectation expected = cron("30 2 * * *", Duration.ofHours(1));
    HeartbeatState state = HeartbeatState.fresh(MIDNIGHT, expected);

    Double shownMillis() {
        return Timings.toMillis(state.verdict(expected).timings().total());
    }

    void every(Expectation other) {
        expected = other;
        state = HeartbeatState.fresh(MIDNIGHT, expected);
    }

    void succeeds(String time) {
        signal(Signal.Type.END, time, "");
    }

    void starts(String time, String run) {
        signal(Signal.Type.START, time, run);
    }

    void signal(Signal.Type type, String time, String run) {
        receive(new Signal("token", type, run, null, null, at(time)));
    }

    void fails(String time, int exitStatus) {
        pings(time, "/" + exitStatus);
    }

    /** @param request what follows the token in the URL, like /0?rid=a */
    void pings(String time, String request) {
        List<String> parts = Splitter.on('?').splitToList(request);
        Map<String, String> query = parts.size() == 1
                ? Map.of()
                : Splitter.on('&').withKeyValueSeparator('=').split(parts.get(1));
        receive(Ping.of("/ping/token-of-the-job" + parts.get(0), query::get, true, at(time))
                .likeliest());
    }

    void receive(Signal signal) {
        state = state.after(signal, expected, runs::add);
    }

    void pause(String from, String to) {
        state = state.withSettings(at(from), at(to), expected, at(to));
    }

    void edit(String time, Expectation edited) {
        expected = edited;
        state = state.withSettings(null, state.checkedSince(), expected, at(time));
    }

    void off(String from, String to) {
        state = state.afterTimeOff(new Period(at(from), at(to)), expected);
    }

    void stepClock(String from, String to) {
        state = state.afterClockStep(Duration.between(at(from), at(to)), at(to), expected);
    }

    void expectChange(String time, String before, String after) {
        assertThat(stateAt(at(time).minusMillis(1))).as("just before %s", time).isEqualTo(before);
        assertThat(stateAt(time)).as("at %s", time).isEqualTo(after);
    }

    String stateAt(String time) {
        return stateAt(at(time));
    }

    /** The state goes through its stored form, as it does between any two evaluations. */
    String stateAt(Instant now) {
        state = Json.STORED
                .readValue(Json.STORED.writeValueAsString(state), HeartbeatState.class)
                .evaluatedAt(now, expected);
        PassiveVerdict verdict = state.verdict(expected);
        return verdict.pending()
                ? "pending"
                : verdict.reason() == null ? "up" : Text.code(verdict.reason().outcome());
    }

    String message() {
        return state.verdict(expected).message().toString();
    }

    static Expectation cron(String schedule, Duration grace) {
        return new Expectation(null, Cron.parse(schedule), ZoneOffset.UTC, grace);
    }

    /** Hours, minutes and perhaps seconds since the first midnight, so that 27:30 is 03:30 on the next day. */
    static Instant at(String time) {
        int[] parts = Splitter.on(':')
                .splitToStream(time + ":0")
                .mapToInt(Integer::parseInt)
                .toArray();
        return MIDNIGHT.plusSeconds(parts[0] * 3600L + parts[1] * 60L + parts[2]);
    }
}
