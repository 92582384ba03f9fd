package com.vitrinaengine.core.state;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The open end of a monitor's spans. A result counts as the monitor's state until the next check is due, and no longer.
 *
 * @param state the state of the open span, if one is open
 * @param unconfirmedFrom the time of the first failure that is not confirmed yet; the time since then is in no span yet
 * @param lastCheck the time of the latest check whose result was not unknown
 * @param nextDue when the following check is due
 */
public record Timeline(
        Span.@Nullable Kind state,
        Instant from,
        @Nullable Instant unconfirmedFrom,
        Instant lastCheck,
        Instant nextDue) {
    /**
     * How late a result may be before its span has a gap. It is under a minute, so that one dropped slot shows as a
     * gap.
     */
    private static final Duration SLACK = Duration.ofSeconds(30);

    static Timeline startingAt(Span.@Nullable Kind state, Instant at) {
        return new Timeline(state, at, null, at, at);
    }

    /** The open span, up to the last moment that counts as observed. */
    public Optional<Span> openSpan(Instant now) {
        if (state == null) {
            return Optional.empty();
        }
        Instant end = unconfirmedFrom != null ? unconfirmedFrom : observedUntil(now);
        return end.isAfter(from) ? Optional.of(new Span(state, from, end)) : Optional.empty();
    }

    Timeline close(Instant at, List<Span> closed) {
        openSpan(at).ifPresent(closed::add);
        return new Timeline(null, from, null, lastCheck, nextDue);
    }

    /** @param confirmed the confirmed state, or null after a failure that is not confirmed yet */
    Timeline extend(Instant at, Duration interval, Span.@Nullable Kind confirmed, List<Span> closed) {
        Timeline open = observedUntil(at).equals(at) ? this : close(at, closed);
        Instant next = at.plus(interval);
        Instant start = requireNonNullElse(open.unconfirmedFrom, at);
        if (confirmed == null) {
            return new Timeline(open.state, open.from, start, at, next);
        }
        if (confirmed == open.state) {
            return new Timeline(confirmed, open.from, null, at, next);
        }
        if (open.state == Span.Kind.PARTIAL && confirmed == Span.Kind.UP) {
            // The unconfirmed failures were part of the partial outage.
            new Timeline(open.state, open.from, null, open.lastCheck, open.nextDue).close(at, closed);
            return new Timeline(confirmed, at, null, at, next);
        }
        open.close(at, closed);
        return new Timeline(confirmed, confirmed == Span.Kind.BLOCKED ? at : start, null, at, next);
    }

    /** How far towards {@code now} the last check counts. After the clock stepped back, it counts only for its own moment. */
    private Instant observedUntil(Instant now) {
        if (now.isBefore(lastCheck)) {
            return lastCheck;
        }
        return state == Span.Kind.PAUSED || !now.isAfter(nextDue.plus(SLACK)) ? now : nextDue;
    }
}
