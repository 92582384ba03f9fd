package com.vitrinaengine.net.exchange;

import com.vitrinaengine.core.schedule.Lateness;
import java.util.function.Consumer;

/** Holds a check back so that it does not follow the target's last, late check too closely, and reports its own lateness. */
public final class MinimumGap {
    private final long slot;
    private final Lateness hold;
    private final Consumer<Lateness> onSent;
    private long dialled;

    /**
     * @param slot by the steady clock
     * @param hold how long after the slot the check may dial and send at the earliest
     * @param onSent called on the network thread, just before the request leaves
     */
    public MinimumGap(long slot, Lateness hold, Consumer<Lateness> onSent) {
        this.slot = slot;
        this.hold = hold;
        this.onSent = onSent;
    }

    public long dialFrom() {
        return slot + hold.dialMillis();
    }

    public long sendFrom() {
        return slot + hold.sendMillis();
    }

    public void dialling(long steady) {
        dialled = steady;
    }

    /** Returns false if it is too late to send. */
    public boolean sending(long steady) {
        if (steady - slot > Lateness.MAX_MILLIS) {
            return false;
        }
        onSent.accept(new Lateness(dialled - slot, steady - slot));
        return true;
    }
}
