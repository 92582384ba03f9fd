package com.vitrinaengine.core.state;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.check.Timings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plays one monitor's checks, a minute apart, and notes what is announced as type@minute. */
final class Checks {
    final List<Span> spans = new ArrayList<>();
    MonitorState state = MonitorState.fresh(false, Instant.EPOCH);
    Muting muting = Muting.NONE;
    int confirmAfter = 1;
    int minute;
    int timesAskedForMuting;

    static Instant at(int minute) {
        return Instant.ofEpochSecond(60L * minute);
    }

    /** A letter a check: up, slow, down, blocked, redirected, or ? for unknown. A dot is a minute without a check. */
    String play(String checks) {
        StringJoiner announced = new StringJoiner(" ").setEmptyValue("");
        for (int i = 0; i < checks.length(); i++) {
            char check = checks.charAt(i);
            if (check != '.') {
                Reason reason = switch (check) {
                    case 'd' -> Reason.TIMEOUT;
                    case 'b' -> Reason.OPTED_OUT;
                    case 'r' -> Reason.REDIRECTED;
                    case '?' -> Reason.PROBE_FAULT;
                    default -> null;
                };
                Result.Finding finding = new Result.Finding("", "local", reason, Phrase.NONE, null, null, null);
                String events = see(
                        new Result(at(minute), null, new Timings(1, 1, 1, 1, check == 's' ? 10_001 : 10_000), finding));
                if (!events.isEmpty()) {
                    Stream.of(events.split(" ")).forEach(event -> announced.add(event + "@" + minute));
                }
            }
            minute++;
        }
        return announced.toString();
    }

    String see(Result result) {
        DecisionSettings settings = new DecisionSettings(Duration.ofMinutes(1), confirmAfter, 1, Duration.ofSeconds(1));
        return apply(state.decide(result, state.sequence() + 1, settings, observed -> {
            timesAskedForMuting++;
            return muting;
        }));
    }

    /** The events, with the topic that a closing ends and any audience but everyone. */
    String apply(MonitorState.Decision decision) {
        state = decision.after();
        spans.addAll(decision.closedSpans());
        return decision.announcements().stream()
                .map(it -> it.type().code().replace("monitor.", "")
                        + (it.type() == EventType.MONITOR_CLOSED ? ":" + Text.code(it.topic()) : "")
                        + (it.audience() == Announcement.Audience.EVERYONE ? "" : "/" + Text.code(it.audience())))
                .collect(Collectors.joining(" "));
    }
}
