package com.vitrinaengine.core;

import java.time.Duration;
import java.time.Instant;

/**
 * The time that retention goes by, so that a wall clock set far ahead does not erase history. It follows the wall clock
 * as far as the steady clock confirms. A larger jump ahead, which may be a wrong clock or a long downtime, is accepted
 * only after it has lasted three days.
 *
 * @param lead how far the wall clock jumped ahead; zero if it has not. The jump was first seen at {@code leadSince}.
 */
public record TrustedTime(Instant at, Duration lead, Instant leadSince) {
    /**
     * A jump up to this is accepted at once. No retention period is shorter, and an ordinary restart stays below it.
     */
    private static final Duration HARMLESS = Duration.ofHours(1);

    private static final Duration BELIEVED_AFTER = Duration.ofDays(3);

    public static TrustedTime of(Instant at) {
        return new TrustedTime(at, Duration.ZERO, at);
    }

    /** @param elapsed the time since the last call, by the steady clock */
    public TrustedTime advance(Duration elapsed, Instant wall) {
        Instant measured = at.plus(elapsed);
        Duration ahead = Duration.between(measured, wall);
        if (ahead.compareTo(HARMLESS) <= 0) {
            // A clock that is set back for a while must not look like a jump when it is put right.
            return of(ahead.negated().compareTo(HARMLESS) > 0 ? measured : wall);
        }
        if (ahead.minus(lead).abs().compareTo(HARMLESS) > 0 || lead.isZero()) {
            return new TrustedTime(measured, ahead, measured);
        }
        return measured.isBefore(leadSince.plus(BELIEVED_AFTER))
                ? new TrustedTime(measured, lead, leadSince)
                : of(wall);
    }
}
