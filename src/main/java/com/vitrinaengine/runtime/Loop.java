package com.vitrinaengine.runtime;

import com.google.common.util.concurrent.Uninterruptibles;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.store.Database;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A thread that repeats one step, and outlives whatever the step throws. */
public final class Loop {
    private static final Logger LOG = LoggerFactory.getLogger(Loop.class);
    private static final long RETRY_MILLIS = 1000;
    private static final long SECOND_MILLIS = 1000;

    private final String name;
    private final LongSupplier step;
    private final Thread thread;
    private final Wakeup wakeup;
    private volatile boolean stopping;
    private volatile long lastSuccess = System.nanoTime();
    private final AtomicLong successfulSteps = new AtomicLong();
    private volatile @Nullable Phrase advice;
    private @Nullable String loggedFailure;

    /**
     * @param name what the loop does, as in "storing results"
     * @param step returns how many milliseconds to rest
     */
    public Loop(String name, Wakeup wakeup, LongSupplier step) {
        this.wakeup = wakeup;
        this.name = name;
        this.step = step;
        thread = new Thread(this::run, name);
        thread.setDaemon(true);
    }

    public Loop(String name, LongSupplier step) {
        this(name, new Wakeup(), step);
    }

    /** Waits for work that is under way, but no longer than the limit. */
    public static void drain(Duration limit, BooleanSupplier done) {
        long deadline = System.nanoTime() + limit.toNanos();
        while (!done.getAsBoolean() && System.nanoTime() - deadline < 0) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
        }
    }

    public static Loop every(Duration rest, String name, Runnable step) {
        return new Loop(name, () -> {
            step.run();
            return rest.toMillis();
        });
    }

    public void start() {
        lastSuccess = System.nanoTime();
        thread.start();
    }

    public boolean isRunning() {
        return thread.isAlive();
    }

    /** Cuts the current or the next rest short. */
    public void wake() {
        wakeup.signal();
    }

    /** Runs the step once, and returns how long to rest. A failure is logged when it begins and when it ends. */
    public long runOnce() {
        try {
            long rest = step.getAsLong();
            lastSuccess = System.nanoTime();
            successfulSteps.incrementAndGet();
            if (loggedFailure != null) {
                LOG.info("Working again: {}.", name);
                loggedFailure = null;
                advice = null;
            }
            return rest;
        } catch (RuntimeException | Error e) {
            String cause = Database.describe(e);
            if (!cause.equals(loggedFailure)) {
                LOG.error("Failed while {}: {}. Trying again.", name, cause, e instanceof JdbiException ? null : e);
            }
            loggedFailure = cause;
            advice = Database.advice(e).orElse(Phrase.of("An error keeps recurring, and the server's log has it."));
            return RETRY_MILLIS;
        }
    }

    /** Gives a problem if no step has succeeded within the limit. */
    public Optional<Phrase> stalledFor(Duration limit) {
        return System.nanoTime() - lastSuccess > limit.toNanos()
                ? Optional.of(failure().orElse(Phrase.NONE).then(stopped()))
                : Optional.empty();
    }

    /** The sentence for when this loop gets nothing done. */
    public Phrase stopped() {
        return Phrase.of("Vitrina has stopped {0}.", Phrase.verbatim(name));
    }

    /** Why the loop's latest step failed, in words that may be shown to any user. */
    public Optional<Phrase> failure() {
        return Optional.ofNullable(advice);
    }

    public long successfulSteps() {
        return successfulSteps.get();
    }

    @Override
    public String toString() {
        return name;
    }

    /** Lets the current step finish, without waiting for it, and begins no other. */
    public void requestStop() {
        stopping = true;
        wake();
    }

    /** Waits for the current step to finish. */
    public void stop() {
        requestStop();
        Uninterruptibles.joinUninterruptibly(thread);
    }

    private void run() {
        while (!stopping) {
            wakeup.await(aligned(runOnce(), TimeUnit.NANOSECONDS.toMillis(System.nanoTime())));
        }
    }

    /** Long rests end on the nearest whole second, so that an idle server wakes once for all its loops. */
    static long aligned(long rest, long now) {
        return rest < SECOND_MILLIS
                ? rest
                : rest + SECOND_MILLIS / 2 - Math.floorMod(now + rest + SECOND_MILLIS / 2, SECOND_MILLIS);
    }
}
