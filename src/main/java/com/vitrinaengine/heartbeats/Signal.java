package com.vitrinaengine.heartbeats;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What one request to a ping URL says.
 *
 * @param run pairs a start with its end; empty if the job gives none
 * @param failure why, for {@link Type#END}; null for a success
 * @param took as the job itself measured it
 */
record Signal(
        String token,
        Type type,
        String run,
        @Nullable Phrase failure,
        @Nullable Duration took,
        Instant at) {

    /** What systemd gives a unit's ExecStopPost as $SERVICE_RESULT, beside "success". */
    private static final Set<String> SYSTEMD_FAILURES = Set.of(
            "protocol",
            "timeout",
            "exit-code",
            "signal",
            "core-dump",
            "watchdog",
            "start-limit-hit",
            "resources",
            "oom-kill",
            "exec-condition");

    enum Type {
        START,
        END,
        LOG
    }

    /** Whether it says nothing that the earlier signal did not, but for its time. */
    boolean repeats(Signal earlier) {
        return type == earlier.type && run.equals(earlier.run) && (failure == null) == (earlier.failure == null);
    }

    /** Healthchecks' protocol. Nothing for an ending that it does not have. */
    static Optional<Signal> ofPing(String token, String ending, @Nullable String run, Instant at) {
        String id = Ascii.toLowerCase(Text.clean(Strings.nullToEmpty(run), 64));
        Integer status = ending.matches("-?\\d{1,10}") ? Ints.tryParse(ending) : null;
        if (status != null && status != 0) {
            return Optional.of(new Signal(
                    token,
                    Type.END,
                    id,
                    Phrase.of("The job ended with exit status {0}.", status.toString()),
                    null,
                    at));
        }
        if (SYSTEMD_FAILURES.contains(ending)) {
            return Optional.of(new Signal(
                    token,
                    Type.END,
                    id,
                    Phrase.of("The job's unit failed: systemd gives the result {0}.", Text.quote(ending)),
                    null,
                    at));
        }
        return Optional.ofNullable(
                switch (status != null ? "" : ending) {
                    case "", "success" -> new Signal(token, Type.END, id, null, null, at);
                    case "fail" -> new Signal(token, Type.END, id, Phrase.of("The job reported a failure."), null, at);
                    case "start" -> new Signal(token, Type.START, id, null, null, at);
                    case "log" -> new Signal(token, Type.LOG, id, null, null, at);
                    default -> null;
                });
    }

    /** Uptime Kuma's protocol. Its msg is kept for a failure only. */
    static Signal ofPush(String token, UnaryOperator<@Nullable String> query, Instant at) {
        String status = Strings.nullToEmpty(query.apply("status"));
        String said = Text.clean(Strings.nullToEmpty(query.apply("msg")), 200);
        Double millis = Doubles.tryParse(Strings.nullToEmpty(query.apply("ping")));
        Phrase failure = Phrase.of("The job reported a failure.")
                .then(said.isBlank() ? Phrase.NONE : Phrase.of("It said: {0}", said));
        return new Signal(
                token,
                Type.END,
                "",
                status.isEmpty() || status.equals("up") ? null : failure,
                millis != null && millis >= 0 && millis < 1e11 ? Duration.ofNanos((long) (millis * 1e6)) : null,
                at);
    }
}
