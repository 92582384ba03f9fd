package com.vitrinaengine.core;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** A histogram of durations, with Prometheus's cumulative buckets. Any thread may add to it. */
public final class Histogram {
    /** The buckets' upper bounds, in seconds. A last bucket counts everything longer. */
    public static final List<Double> BOUNDS = List.of(0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, 30.0);

    private final java.util.concurrent.atomic.AtomicLongArray buckets =
            new java.util.concurrent.atomic.AtomicLongArray(BOUNDS.size() + 1);
    private final LongAdder nanos = new LongAdder();

    public void add(long tookNanos) {
        int bucket = 0;
        while (bucket < BOUNDS.size() && tookNanos / 1e9 > BOUNDS.get(bucket)) {
            bucket++;
        }
        buckets.incrementAndGet(bucket);
        nanos.add(tookNanos);
    }

    /** The number of durations at or below each bound, followed by the total number. */
    public long[] cumulative() {
        long[] counts = new long[buckets.length()];
        Arrays.setAll(counts, i -> buckets.get(i) + (i == 0 ? 0 : counts[i - 1]));
        return counts;
    }

    public double seconds() {
        return nanos.sum() / 1e9;
    }
}
