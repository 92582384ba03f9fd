package com.vitrinaengine.egress;

/**
 * When a URL was last sent a request. Slots are a minute apart, but a slow lookup or handshake makes one request late,
 * and the next would then reach the site early.
 */
public final class Pace {
    /** A minute, less the second that a check may start late and a little for an ordinary handshake. */
    private static final long LEAST_GAP_MILLIS = 58_500;

    private long nextFrom = Long.MIN_VALUE;

    /** Returns whether a request may go now, and notes that it does. */
    synchronized boolean admit(long steady) {
        if (steady < nextFrom) {
            return false;
        }
        nextFrom = steady + LEAST_GAP_MILLIS;
        return true;
    }
}
