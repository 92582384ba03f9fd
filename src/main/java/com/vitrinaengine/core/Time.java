package com.vitrinaengine.core;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The two clocks. The wall clock dates things and may be stepped; the steady one only measures. */
public interface Time {
    Instant now();

    /** The wall clock to the millisecond, so that the time is unchanged when it is read back from the database. */
    default Instant nowAsStored() {
        return now().truncatedTo(ChronoUnit.MILLIS);
    }

    /** Milliseconds from an arbitrary origin, never going back. */
    long steadyMillis();
}
