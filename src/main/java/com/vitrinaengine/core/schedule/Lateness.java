package com.vitrinaengine.core.schedule;

/**
 * How long after its slot a check began to connect, and sent its request. A slow lookup or handshake makes a request late,
 * and the URL's next request would then arrive early unless it is held back. Each of the two moments keeps its own distance
 * from the same moment of the previous check, so that a handshake which is always slow does not add up from check to check.
 */
public record Lateness(long dialMillis, long sendMillis) {
    public static final Lateness NONE = new Lateness(0, 0);

    /** A request that is not sent this soon is dropped, so that the next slot is planned after the lateness is known. */
    public static final long MAX_MILLIS = 52_000;

    /** A minute, less the second that any check may start late. Lateness therefore wears off by a second a minute. */
    private static final long LEAST_GAP_MILLIS = SlotPhase.MINUTE - SlotPhase.TOLERANCE;

    /** The least lateness of a check whose slot is this much later. */
    public Lateness holdAfter(long millis) {
        long spare = millis - LEAST_GAP_MILLIS;
        return sendMillis <= spare ? NONE : new Lateness(Math.max(0, dialMillis - spare), sendMillis - spare);
    }

    /** Whether this lateness delays the next minute's check. */
    public boolean holdsNext() {
        return !holdAfter(SlotPhase.MINUTE).equals(NONE);
    }

    /** The most that a check can have been late, if this was its hold and its probe has not reported it. */
    public Lateness atWorst(long timeoutMillis) {
        long millis = Math.min(
                MAX_MILLIS, Math.max(sendMillis, SlotPhase.TOLERANCE) + timeoutMillis * 4 / 3 + SlotPhase.TOLERANCE);
        return new Lateness(millis, millis);
    }
}
