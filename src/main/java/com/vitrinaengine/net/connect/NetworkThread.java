package com.vitrinaengine.net.connect;

import com.vitrinaengine.core.net.HostTarget;
import com.vitrinaengine.net.dns.Lookup;
import com.vitrinaengine.net.dns.Resolver;
import io.netty.channel.EventLoop;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/**
 * One network thread, with a clock that stands still while the thread does or is far behind with its work: our
 * own delays are neither latency nor timeouts.
 */
public final class NetworkThread {
    private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long STALL_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    /** Few enough that the DNS answers which they call for fit in a socket's buffer until the next turn. */
    private static final int STARTS_PER_TURN = 16;

    private final Queue<BooleanSupplier> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean admitting = new AtomicBoolean();
    private final EventLoop loop;
    private final Network network;
    private final Resolver resolver;
    private long lastTick = System.nanoTime();
    private long stalled;

    public NetworkThread(EventLoop loop, Network network) {
        this.loop = loop;
        this.network = network;
        resolver = new Resolver(loop, network.names());
        var unused = loop.scheduleWithFixedDelay(this::tick, TICK_NANOS, TICK_NANOS, TimeUnit.NANOSECONDS);
    }

    public EventLoop loop() {
        return loop;
    }

    public Network network() {
        return network;
    }

    /** A lookup of the target's host on this thread, not yet started. */
    public Lookup lookup(HostTarget target, Lookup.Listener listener) {
        return new Lookup(resolver, target, listener);
    }

    /**
     * Queues the start of a request. Only a few begin between two polls of the sockets, so under load it is the queue
     * that grows, where requests can be dropped cleanly, and not the time taken by requests under way.
     *
     * @param start returns false if the request was dropped, which costs nothing
     */
    public void admit(BooleanSupplier start) {
        waiting.add(start);
        if (admitting.compareAndSet(false, true)) {
            loop.execute(this::startSome);
        }
    }

    private void startSome() {
        int started = 0;
        while (started < STARTS_PER_TURN && !waiting.isEmpty()) {
            started += waiting.remove().getAsBoolean() ? 1 : 0;
        }
        admitting.set(false);
        if (!waiting.isEmpty() && admitting.compareAndSet(false, true)) {
            // Unlike a plain task, a scheduled task waits until the sockets have been polled.
            var unused = loop.schedule(this::startSome, 0, TimeUnit.NANOSECONDS);
        }
    }

    /** This thread's clock, which leaves out its stalls. */
    public long nanos() {
        return Math.min(System.nanoTime() - lastTick, STALL_NANOS) + lastTick - stalled;
    }

    /** How long the thread has stalled in all. */
    public long stalledNanos() {
        return System.nanoTime() - nanos();
    }

    private void tick() {
        long now = System.nanoTime();
        stalled += Math.max(0, now - lastTick - STALL_NANOS);
        lastTick = now;
    }
}
