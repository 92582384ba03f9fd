package com.vitrinaengine.results;

import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.state.MonitorState;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/**
 * One monitor's result on its way to the database.
 *
 * @param sequence see {@link MonitorState#isLate}
 * @param timeout of the request: the longest among the monitors that share the check
 * @param probe the serial of the location
 * @param locationCount how many locations take turns to check the monitor
 * @param gap how long it may be until the next check: more than the monitor's interval where it takes turns with others
 */
public record UnstoredResult(
        long monitor, long sequence, Result result, Duration timeout, int probe, int locationCount, Duration gap) {
    /** The sequence of a result that history keeps only if it differs from the previous result. */
    static final long REPEATED = -1;

    /** A sequence that orders nothing, and only keeps a result's row apart from other rows. */
    static long unordered() {
        return ThreadLocalRandom.current().nextLong(Long.MIN_VALUE, REPEATED);
    }
}
