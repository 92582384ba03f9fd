package com.vitrinaengine.testing;

import com.vitrinaengine.core.Time;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Clocks that move only when a test says so. They start at the real time, so that real processes accept the same certificates. */
public final class ManualTime implements Time {
    private final AtomicLong wall;
    private final AtomicLong steady = new AtomicLong(1_000_000_000);

    public ManualTime() {
        this(Instant.now().truncatedTo(ChronoUnit.SECONDS));
    }

    public ManualTime(Instant start) {
        wall = new AtomicLong(start.toEpochMilli());
    }

    @Override
    public Instant now() {
        return Instant.ofEpochMilli(wall.get());
    }

    @Override
    public long steadyMillis() {
        return steady.get();
    }

    public void pass(Duration duration) {
        steady.addAndGet(duration.toMillis());
        step(duration);
    }

    /** Moves the wall clock alone. */
    public void step(Duration duration) {
        wall.addAndGet(duration.toMillis());
    }
}
