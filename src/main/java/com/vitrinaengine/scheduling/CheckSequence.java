package com.vitrinaengine.scheduling;

import com.vitrinaengine.store.Coordination;
import com.vitrinaengine.store.Database;
import java.util.concurrent.atomic.AtomicLong;
import org.jdbi.v3.core.Handle;

/** Numbers checks in the order in which they were decided on, across restarts and servers and whatever the clock does. */
final class CheckSequence {
    private final AtomicLong own;
    private final Coordination coordination;

    /** Each start of a server advances the stored counter by 2^40, which leaves a lone server room to count in memory. */
    CheckSequence(Database database) {
        coordination = database.coordination();
        long floor = database.write(
                handle -> handle.select("UPDATE instance SET sequence = sequence + ? RETURNING sequence", 1L << 40)
                        .mapTo(long.class)
                        .one());
        own = new AtomicLong(floor);
    }

    /** For a lone server. */
    long next() {
        return own.incrementAndGet();
    }

    /** Within the transaction of a claim. */
    long nextShared(Handle handle) {
        return coordination.nextClaimNumber(handle, this::next);
    }
}
