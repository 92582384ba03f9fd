package com.vitrinaengine.core.schedule;

import com.google.common.collect.Comparators;
import com.vitrinaengine.core.state.Period;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** When the next message to a channel may leave. */
public final class DeliveryTiming {
    private static final Duration GATHER = Duration.ofSeconds(8);
    private static final Duration BETWEEN_DIGESTS = Duration.ofSeconds(30);
    private static final Duration FIRST_CHECKS = Duration.ofMinutes(4);

    private DeliveryTiming() {}

    /**
     * Every event waits a few seconds, so that other events can join its digest. A mass outage is confirmed over a whole
     * minute, so once a digest has left, the next digest waits longer. A single event never waits longer.
     */
    public static boolean digestIsDue(Instant oldest, boolean alone, @Nullable Instant lastDigest, Instant now) {
        return !isWaiting(oldest, oldest.plus(GATHER), now)
                && (alone || lastDigest == null || !isWaiting(lastDigest, lastDigest.plus(BETWEEN_DIGESTS), now));
    }

    /**
     * An import or an upgrade finds its redirects over a minute or more. Redirects are not urgent, so they wait and make one
     * digest.
     */
    public static boolean awaitsFirstChecks(Instant oldest, Instant now) {
        return isWaiting(oldest, oldest.plus(FIRST_CHECKS), now);
    }

    /** A wait that seems not to have begun is over: the clock has been stepped back. */
    public static boolean isWaiting(Instant from, Instant until, Instant now) {
        return new Period(from.minusSeconds(2), until).contains(now);
    }

    /** The wait before a retry, which doubles with each attempt. */
    public static Duration backoff(int earlierAttempts, Duration first, Duration longest) {
        return Comparators.min(longest, first.multipliedBy(1L << Math.min(earlierAttempts, 16)));
    }
}
