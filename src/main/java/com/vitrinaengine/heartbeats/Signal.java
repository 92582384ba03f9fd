package com.vitrinaengine.heartbeats;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One request to a heartbeat's ping URL.
 *
 * @param run the id that pairs a start with its end; empty if the job gives none
 * @param failure why the run failed, for {@link Type#END}; null for a success
 * @param runTime as the job itself measured it
 * @param exitStatus null if the job gave none
 * @param startByJob when the run began by the job's own clock, which serves only to order and to identify its runs
 */
record Signal(
        String token,
        Type type,
        String run,
        @Nullable Phrase failure,
        @Nullable Duration runTime,
        Instant at,
        @Nullable Integer exitStatus,
        @Nullable Instant startByJob) {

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

    /** Beside Uptime Kuma's "up", the words with which a script may report a success in the parameter status. */
    private static final Set<String> PING_SUCCESSES = Set.of("up", "ok", "success", "0");

    /** What follows is ignored, since not every date command can print a fraction of a second. */
    private static final Pattern EPOCH_SECONDS = Pattern.compile("(\\d{1,13})(?:\\.(\\d{1,9}))?");

    enum Type {
        START,
        END,
        LOG
    }

    /** A signal without an exit status or a start by the job's clock. */
    Signal(String token, Type type, String run, @Nullable Phrase failure, @Nullable Duration runTime, Instant at) {
        this(token, type, run, failure, runTime, at, null, null);
    }

    /** Whether it has the same type, run and outcome as the earlier signal. */
    boolean repeats(Signal earlier) {
        return type == earlier.type
                && run.equals(earlier.run)
                && Objects.equals(startByJob, earlier.startByJob)
                && (failure == null) == (earlier.failure == null);
    }

    /**
     * Reads a ping in Healthchecks' protocol. Empty if the protocol has no such ending of the path. Uptime Kuma's status
     * is read too, since its users add that to the URL which the monitor's page shows.
     */
    static Optional<Signal> ofPing(String token, String ending, UnaryOperator<@Nullable String> query, Instant at) {
        String id = Ascii.toLowerCase(Text.clean(Strings.nullToEmpty(query.apply("rid")), 64));
        Integer status = exitStatus(ending);
        Phrase failure = status != null && status != 0
                ? Phrase.of("The job ended with exit status {0}.", ending)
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
        if (type == null) {
            return Optional.empty();
        }
        if (type == Type.END && failure == null) {
            failure = reportedFailure(query, PING_SUCCESSES);
        }
        return Optional.of(
                new Signal(token, type, id, failure, null, at, status, epochSeconds(query.apply("started"))));
    }

    /** Reads a push in Uptime Kuma's protocol. */
    static Signal ofPush(String token, UnaryOperator<@Nullable String> query, Instant at) {
        Double millis = Doubles.tryParse(Strings.nullToEmpty(query.apply("ping")));
        return new Signal(
                token,
                Type.END,
                "",
                reportedFailure(query, Set.of("up")),
                millis != null && millis >= 0 && millis < 1e11 ? Duration.ofNanos((long) (millis * 1e6)) : null,
                at);
    }

    /** Null if the parameter status is absent or a success. The parameter msg is kept only for a failure. */
    private static @Nullable Phrase reportedFailure(UnaryOperator<@Nullable String> query, Set<String> successes) {
        String status = Ascii.toLowerCase(Strings.nullToEmpty(query.apply("status")));
        if (status.isEmpty() || successes.contains(status)) {
            return null;
        }
        String message = Text.clean(Strings.nullToEmpty(query.apply("msg")), 200);
        return Phrase.of("The job reported a failure.")
                .then(message.isBlank() ? Phrase.NONE : Phrase.of("It said: {0}", message));
    }

    /** A status of Windows has 32 bits, which some programs write with a sign and others without. It is kept with a sign. */
    private static @Nullable Integer exitStatus(String ending) {
        Long status = ending.matches("-?\\d{1,10}") ? Longs.tryParse(ending) : null;
        return status != null && status >= Integer.MIN_VALUE && status < 1L << 32 ? status.intValue() : null;
    }

    private static @Nullable Instant epochSeconds(@Nullable String text) {
        Matcher time = EPOCH_SECONDS.matcher(Strings.nullToEmpty(text));
        if (!time.lookingAt()) {
            return null;
        }
        String nanos = Strings.padEnd(Strings.nullToEmpty(time.group(2)), 9, '0');
        return Instant.ofEpochSecond(Long.parseLong(time.group(1)), Long.parseLong(nanos));
    }
}
