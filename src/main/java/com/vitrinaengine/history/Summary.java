package com.vitrinaengine.history;

import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.core.check.Phase;
import com.vitrinaengine.core.check.Timings;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Any number of results in a fixed small space: counts by outcome and, for successful checks, the phases' sums and a
 * histogram of the total. Merging two summaries gives exactly the summary of all their results.
 */
public final class Summary {

    /** Each bucket is this much wider than the last, so a percentile is off by 2% at most. */
    private static final double GROWTH = 1.04;

    /** Reaches the longest time that a result can hold, counting in tenths of a millisecond. */
    private static final int BUCKETS = 550;

    private final long[] outcomes = new long[Sample.OUTCOMES.size()];
    private final long[] phaseSums = new long[Phase.values().length];
    private final int[] histogram = new int[BUCKETS];

    void add(Sample sample) {
        outcomes[Sample.OUTCOMES.indexOf(sample.outcome())]++;
        if (sample.outcome() == Outcome.UP) {
            Timings timings = sample.timings();
            int[] phases = timings.phases();
            Arrays.setAll(phaseSums, i -> phaseSums[i] + phases[i]);
            histogram[
                    Math.min(BUCKETS - 1, (int)
                            Math.round(StrictMath.log(Math.max(1, timings.total())) / StrictMath.log(GROWTH)))]++;
        }
    }

    public void merge(Summary other) {
        Arrays.setAll(outcomes, i -> outcomes[i] + other.outcomes[i]);
        Arrays.setAll(phaseSums, i -> phaseSums[i] + other.phaseSums[i]);
        Arrays.setAll(histogram, i -> histogram[i] + other.histogram[i]);
    }

    public long count(Outcome outcome) {
        return outcomes[Sample.OUTCOMES.indexOf(outcome)];
    }

    /** A percentile of the latency, in milliseconds; null if no check succeeded. */
    @SuppressWarnings("EnumOrdinal")
    public @Nullable Double mean(Phase phase) {
        return count(Outcome.UP) == 0
                ? null
                : Math.round((double) phaseSums[phase.ordinal()] / count(Outcome.UP)) / 10.0;
    }

    /** In milliseconds, by the nearest-rank method; null if no check succeeded. */
    public @Nullable Double percentile(int percent) {
        long rank = (count(Outcome.UP) * percent + 99) / 100;
        for (int bucket = 0; bucket < BUCKETS && rank > 0; bucket++) {
            rank -= histogram[bucket];
            if (rank <= 0) {
                return Math.round(Math.pow(GROWTH, bucket)) / 10.0;
            }
        }
        return null;
    }

    void write(Bits out) {
        Arrays.stream(outcomes).forEach(out::writeNumber);
        Arrays.stream(phaseSums).forEach(out::writeNumber);
        int previous = -1;
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            if (histogram[bucket] > 0) {
                out.writeNumber(bucket - previous - 1L);
                out.writeNumber(histogram[bucket] - 1L);
                previous = bucket;
            }
        }
    }

    /** @param outcomesCounted how many of {@link Sample#OUTCOMES} the stored version knew */
    static Summary read(Bits in, int outcomesCounted) {
        Summary summary = new Summary();
        Arrays.setAll(summary.outcomes, i -> i < outcomesCounted ? in.readNumber() : 0);
        Arrays.setAll(summary.phaseSums, i -> in.readNumber());
        int bucket = -1;
        for (long left = summary.count(Outcome.UP); left > 0; left -= summary.histogram[bucket]) {
            bucket += (int) in.readNumber() + 1;
            summary.histogram[bucket] = (int) in.readNumber() + 1;
        }
        return summary;
    }
}
