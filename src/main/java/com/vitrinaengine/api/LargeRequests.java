package com.vitrinaengine.api;

import com.google.common.util.concurrent.Striped;
import com.google.common.util.concurrent.Uninterruptibles;
import com.vitrinaengine.config.InputBudget;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Throttle;
import java.time.Duration;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * Works on large configs, imports and batches one at a time, since each may take most of the heap. Workspaces take
 * turns: only one request of each waits in the common queue.
 */
public final class LargeRequests {
    static final int SMALL_BYTES = 32 * 1024;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private static final Striped<Lock> BY_WORKSPACE = Striped.lazyWeakLock(1 << 16);
    private static final Lock COMMON = new ReentrantLock(true);

    private LargeRequests() {}

    /** @param bytes the size of the input, which has arrived whole; a small one does not wait */
    public static <T> T inTurn(long workspace, long bytes, Supplier<T> work) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        Supplier<T> guarded = () -> InputBudget.withinMemory(work);
        return bytes <= SMALL_BYTES
                ? guarded.get()
                : holding(BY_WORKSPACE.get(workspace), deadline, () -> holding(COMMON, deadline, guarded));
    }

    private static <T> T holding(Lock lock, long deadline, Supplier<T> work) {
        if (!Uninterruptibles.tryLockUninterruptibly(lock, Duration.ofNanos(deadline - System.nanoTime()))) {
            throw new Throttle.Exceeded(
                    Phrase.of(
                            "Another large config or import is being worked on, and nothing was changed. Try again shortly."),
                    PATIENCE);
        }
        try {
            return work.get();
        } finally {
            lock.unlock();
        }
    }
}
