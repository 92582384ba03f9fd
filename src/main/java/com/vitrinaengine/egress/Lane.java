package com.vitrinaengine.egress;

import io.netty.channel.EventLoop;
import java.util.concurrent.TimeUnit;

/**
 * One network thread, with a stopwatch that stands still while the thread does or is far behind with its work: our
 * own delays are neither latency nor timeouts.
 */
final class Lane {
    private static final long BEAT = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long STALL = TimeUnit.MILLISECONDS.toNanos(200);

    private final EventLoop loop;
    private final Resolver resolver;
    private long lastBeat = System.nanoTime();
    private long stalled;

    Lane(EventLoop loop, NameService names) {
        this.loop = loop;
        resolver = new Resolver(loop, names);
        var unused = loop.scheduleWithFixedDelay(this::beat, BEAT, BEAT, TimeUnit.NANOSECONDS);
    }

    EventLoop loop() {
        return loop;
    }

    Resolver resolver() {
        return resolver;
    }

    long nanos() {
        return Math.min(System.nanoTime() - lastBeat, STALL) + lastBeat - stalled;
    }

    /** How long the thread has stood still in all. */
    long stalledNanos() {
        return System.nanoTime() - nanos();
    }

    private void beat() {
        long now = System.nanoTime();
        stalled += Math.max(0, now - lastBeat - STALL);
        lastBeat = now;
    }
}
