package com.vitrinaengine.scheduling;

import com.vitrinaengine.core.Histogram;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/** What the scheduler has done since it started. */
public final class Counters {
    final LongAdder checks = new LongAdder();
    final LongAdder droppedSlots = new LongAdder();
    final LongAdder overloadedChecks = new LongAdder();
    final LongAdder slotsWithoutRobots = new LongAdder();
    final LongAdder lostResults = new LongAdder();
    final LongAdder robotsReadings = new LongAdder();
    final LongAdder lagMillis = new LongAdder();
    final AtomicInteger underWay = new AtomicInteger();
    final LongAdder claimedSeconds = new LongAdder();
    final Histogram flushes = new Histogram();

    /** How long each batch of results took to store, with its wait for the lock. */
    public Histogram flushes() {
        return flushes;
    }

    /** Seconds of the schedule that this server handed out. */
    public long claimedSeconds() {
        return claimedSeconds.sum();
    }

    /** Checks that ended in an observation. */
    public long checks() {
        return checks.sum();
    }

    /** Slots that could not start in time. */
    public long droppedSlots() {
        return droppedSlots.sum();
    }

    /** Checks that ended as unknown because the built-in probe was overloaded, stood still or had no socket left. */
    public long overloadedChecks() {
        return overloadedChecks.sum();
    }

    /** Slots passed over because the origin's robots.txt had not been read yet. */
    public long slotsWithoutRobots() {
        return slotsWithoutRobots.sum();
    }

    /** Results that did not fit in the buffer while the database was failing. */
    public long lostResults() {
        return lostResults.sum();
    }

    public long robotsReadings() {
        return robotsReadings.sum();
    }

    /** The time from slot to start, summed over {@link #checks}. */
    public Duration lag() {
        return Duration.ofMillis(lagMillis.sum());
    }

    /** Checks and readings of robots.txt that have not ended. */
    public int underWay() {
        return underWay.get();
    }
}
