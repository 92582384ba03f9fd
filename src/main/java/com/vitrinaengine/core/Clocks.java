package com.vitrinaengine.core;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Comparing our clock with another machine's. */
public final class Clocks {
    /** Machines that share a URL's checks keep them a minute apart only if their clocks agree to within this. */
    static final Duration TOLERANCE = Duration.ofSeconds(1);

    private Clocks() {}

    /**
     * The least amount by which our clock must be ahead of theirs (negative if behind), given their reading taken
     * between two of ours.
     */
    public static Duration error(Instant before, Instant theirs, Instant after) {
        Duration error = theirs.isBefore(before)
                ? Duration.between(theirs, before)
                : theirs.isAfter(after) ? Duration.between(theirs, after) : Duration.ZERO;
        return error.truncatedTo(ChronoUnit.MILLIS);
    }

    public static boolean isOff(Duration error) {
        return error.abs().compareTo(TOLERANCE) > 0;
    }

    public static Phrase describe(Duration error) {
        String amount = Durations.format(error.abs());
        return error.isNegative() ? Phrase.of("{0} behind", amount) : Phrase.of("{0} ahead of", amount);
    }
}
