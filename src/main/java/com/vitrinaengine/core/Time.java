package com.vitrinaengine.core;

import java.time.Instant;

/** The two clocks. The wall clock dates things and may be stepped; the steady one only measures. */
public interface Time {
    Instant now();

    /** Milliseconds from an arbitrary origin, never going back. */
    long steadyMillis();
}
