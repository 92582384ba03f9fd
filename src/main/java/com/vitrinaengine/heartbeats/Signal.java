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
 * One request to a heartbeat's ping URL.
 *
 * @param run the id that pairs a start with its end; empty if the job gives none
 * @param failure why the run failed, for {@link Type#END}; null for a success
 * @param runTime as the job itself measured it
 * @param exitStatus null if the job gave none
 */
record Signal(
        String token,
        Type type,
        String run,
        @Nullable Phrase failure,
        @Nullable Duration runTime,
        Instant at,
        @Nullable Integer exitStatus) {

    /** What systemd gives a unit's ExecStopPost as $SERVICE_RESULT, beside "success" and "exec-condition". */
    private static final Set<String> SYSTEMD_FAILURES = Set.of(
            "protocol",
            "timeout",
            "exit-code",
            "signal",
            "core-dump",
            "watchdog",
            "start-limit-hit",
            "resources",
            "oom-kill");

    enum Type {
        START,
        END,
        LOG
    }

    /** A signal without an exit status. */
    Signal(String token, Type type, String run, @Nullable Phrase failure, @Nullable Duration runTime, Instant at) {
        this(token, type, run, failure, runTime, at, null);
    }

    /** Whether it has the same type, run and outcome as the earlier signal. */
    boolean repeats(Signal earlier) {
        return type == earlier.type && run.equals(earlier.run) && (failure == null) == (earlier.failure == null);
    }

    /** Reads a ping in Healthchecks' protocol. Empty if the protocol has no such ending of the path. */
    static Optional<Signal> ofPing(String token, String ending, @Nullable String run, Instant at) {
        String id = Ascii.toLowerCase(Text.clean(Strings.nullToEmpty(run), 64));
        Integer status = ending.matches("-?\\d{1,10}") ? Ints.tryParse(ending) : null;
        Phrase failure = status != null && status != 0
                ? Phrase.of("The job ended with exit status {0}.", status.toString())
                : SYSTEMD_FAILURES.contains(ending)
                        ? Phrase.of("The job's unit failed: systemd gives the result {0}.", Text.quote(ending))
                        : ending.equals("fail") ? Phrase.of("The job reported a failure.") : null;
        Type type = status != null || failure != null
                ? Type.END
                : switch (ending) {
                    case "", "success" -> Type.END;
                    case "start" -> Type.START;
                    // A run that systemd skipped has neither failed nor done the job's work.
                    case "log", "exec-condition" -> Type.LOG;
                    default -> null;
                };
        return Optional.ofNullable(type).map(known -> new Signal(token, known, id, failure, null, at, status));
    }

    /** Reads a push in Uptime Kuma's protocol. The parameter msg is kept only for a failure. */
    static Signal ofPush(String token, UnaryOperator<@Nullable String> query, Instant at) {
        String status = Ascii.toLowerCase(Strings.nullToEmpty(query.apply("status")));
        String message = Text.clean(Strings.nullToEmpty(query.apply("msg")), 200);
        Double millis = Doubles.tryParse(Strings.nullToEmpty(query.apply("ping")));
        Phrase failure = Phrase.of("The job reported a failure.")
                .then(message.isBlank() ? Phrase.NONE : Phrase.of("It said: {0}", message));
        return new Signal(
                token,
                Type.END,
                "",
                status.isEmpty() || status.equals("up") ? null : failure,
                millis != null && millis >= 0 && millis < 1e11 ? Duration.ofNanos((long) (millis * 1e6)) : null,
                at);
    }
}
