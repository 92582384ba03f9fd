package com.vitrinaengine.core.robots;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What is known of an origin's robots.txt after the latest attempt to read it. */
public record RobotsReading(RobotsRules rules, Attempt attempt) {
    /** Checks wait once the latest attempt is this old, so that a new rule always acts within the hour. */
    public static final Duration GOOD_FOR = Duration.ofMinutes(57);

    public enum Attempt {
        /** The file was read, or the site said that there is none. */
        READ,
        /** The site turned us away, or sent us where we may not go. */
        REFUSED,
        /** The site could not be reached, or failed. */
        FAILED
    }

    /** A refusal must not erase a rule, and an outage must not hide itself: both keep the last rules. */
    public RobotsReading after(@Nullable RobotsReading earlier) {
        return attempt == Attempt.READ || earlier == null ? this : new RobotsReading(earlier.rules(), attempt);
    }

    public static RobotsReading unread(Attempt attempt) {
        return new RobotsReading(RobotsRules.NONE, attempt);
    }

    /** @param spread any number that differs between origins, so that the readings of origins added together drift apart */
    public Duration readAgainAfter(int spread) {
        return Duration.ofMinutes(attempt == Attempt.FAILED ? 10 : 40).plusSeconds(Math.floorMod(spread, 600));
    }
}
