package com.vitrinaengine.runtime;

import com.vitrinaengine.core.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Background jobs that work in steps. Each chore gets one step a turn, so that a long chore starves no other. A chore with
 * nothing to do rests.
 */
public final class Chores {
    private static final long BETWEEN_STEPS_MILLIS = 20;
    private static final long REST_MILLIS = 30_000;

    private final List<BooleanSupplier> all;
    private final Time time;
    private final List<BooleanSupplier> busy = new ArrayList<>();
    private long allTriedAt;

    /** @param all each does one step, and returns whether it had anything to do */
    public Chores(Time time, List<BooleanSupplier> all) {
        this.all = all;
        this.time = time;
    }

    /** Returns how long to rest. A chore that fails rests too, and the others have their turn before this throws. */
    public long turn() {
        if (busy.isEmpty() || time.steadyMillis() - allTriedAt >= REST_MILLIS) {
            busy.clear();
            busy.addAll(all);
            allTriedAt = time.steadyMillis();
        }
        RuntimeException failure = null;
        for (BooleanSupplier chore : List.copyOf(busy)) {
            try {
                if (!chore.getAsBoolean()) {
                    busy.remove(chore);
                }
            } catch (RuntimeException e) {
                busy.remove(chore);
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return busy.isEmpty() ? REST_MILLIS : BETWEEN_STEPS_MILLIS;
    }
}
