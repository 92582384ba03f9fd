package com.vitrinaengine.net.connect;

import com.vitrinaengine.core.check.Timings;
import java.util.OptionalLong;
import java.util.function.LongSupplier;

/** Times the phases of a call. Our own work between the handshake and the request counts in none of them. */
public final class Stopwatch {
    private final LongSupplier clock;
    private OptionalLong pausedAt = OptionalLong.empty();
    private long pausedFor;
    private final long start;
    private long mark;
    private long ownWork;
    private long diallingSince;
    private int dns = Timings.NONE;
    private int connect = Timings.NONE;
    private int tls = Timings.NONE;
    private int firstByte = Timings.NONE;

    public Stopwatch(LongSupplier clock) {
        this.clock = clock;
        start = nanos();
        mark = start;
    }

    public void resolved() {
        dns = Timings.fromNanos(lap());
        diallingSince = mark;
    }

    void connected() {
        connect = Timings.fromNanos(lap());
    }

    /** Until {@link #resume}, no time passes. */
    public void pause() {
        pausedAt = OptionalLong.of(pausedAt.orElseGet(clock));
    }

    public void resume() {
        pausedAt.ifPresent(at -> pausedFor += clock.getAsLong() - at);
        pausedAt = OptionalLong.empty();
    }

    /** Leaves out a wait that a browser would not have made. */
    void skip(long waitedNanos) {
        mark += waitedNanos;
        ownWork += waitedNanos;
    }

    /** Leaves out a connection that was given up. */
    void connectAgain() {
        lap();
        ownWork += mark - diallingSince;
        diallingSince = mark;
    }

    /** The time since the last phase counts only in the total. */
    public void beginPhase() {
        lap();
    }

    void secured() {
        tls = Timings.fromNanos(lap());
    }

    public void sent() {
        ownWork += lap();
    }

    /** Called for each response; the last call is for the final response. */
    public void firstByte() {
        firstByte = Timings.fromNanos(nanos() - mark);
    }

    public long elapsed() {
        return nanos() - start - ownWork;
    }

    /** The timings up to now. */
    public Timings timings(boolean answered) {
        return new Timings(dns, connect, tls, answered ? firstByte : Timings.NONE, Timings.fromNanos(elapsed()));
    }

    private long lap() {
        long before = mark;
        mark = nanos();
        return mark - before;
    }

    private long nanos() {
        return pausedAt.orElseGet(clock) - pausedFor;
    }
}
