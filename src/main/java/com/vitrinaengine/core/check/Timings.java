package com.vitrinaengine.core.check;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How long each phase took, in tenths of a millisecond, or {@link #NONE} for a phase that did not finish or apply.
 *
 * @param firstByte from sending the request to the first byte of the final response
 */
public record Timings(int dns, int connect, int tls, int firstByte, int total) {
    public static final int NONE = -1;
    public static final Timings NOTHING_SENT = new Timings(NONE, NONE, NONE, NONE, NONE);

    public static int fromNanos(long nanos) {
        return (int) Math.min(Integer.MAX_VALUE, (Math.max(0, nanos) + 50_000) / 100_000);
    }

    public static @Nullable Double toMillis(int tenths) {
        return tenths == NONE ? null : tenths / 10.0;
    }

    /** DNS, connect, TLS, first byte, and what they leave of the total: the transfer. A missing phase is 0. */
    public int[] phases() {
        int[] phases = {Math.max(0, dns), Math.max(0, connect), Math.max(0, tls), Math.max(0, firstByte), 0};
        phases[4] = firstByte == NONE ? 0 : Math.max(0, total - phases[0] - phases[1] - phases[2] - phases[3]);
        return phases;
    }

    /** {@link #NONE} if the phase did not finish or apply. */
    public int of(Phase phase) {
        return switch (phase) {
            case DNS -> dns;
            case CONNECT -> connect;
            case TLS -> tls;
            case FIRST_BYTE -> firstByte;
            case TRANSFER -> firstByte == NONE ? NONE : phases()[4];
        };
    }

    public boolean exceeds(Duration limit) {
        return total > limit.toMillis() * 10;
    }
}
