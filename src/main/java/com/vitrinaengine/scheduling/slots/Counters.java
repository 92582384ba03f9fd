package com.vitrinaengine.scheduling.slots;

import com.vitrinaengine.core.Histogram;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/** What the scheduler has done since it started. */
public final class Counters {
    /** Checks that ended in an observation. */
    public final LongAdder checks = new LongAdder();

    /** The time from slot to start, summed over {@link #checks}. */
    public final LongAdder lagMillis = new LongAdder();

    /** Slots that could not start in time. */
    public final LongAdder droppedSlots = new LongAdder();

    /** Checks that ended as unknown because the built-in probe was overloaded, stood still or had no socket left. */
    public final LongAdder overloadedChecks = new LongAdder();

    /** Slots passed over because the origin's robots.txt had not been read yet. */
    public final LongAdder slotsWithoutRobots = new LongAdder();

    /** Results that did not fit in the buffer while the database was failing. */
    public final LongAdder lostResults = new LongAdder();

    public final LongAdder robotsReadings = new LongAdder();

    /** Seconds of the schedule that this server handed out. */
    public final LongAdder claimedSeconds = new LongAdder();

    /** Checks and readings of robots.txt that have not ended. */
    public final AtomicInteger underWay = new AtomicInteger();

    /** How long each batch of results took to store, with its wait for the lock. */
    public final Histogram flushes = new Histogram();
}
