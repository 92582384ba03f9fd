package com.vitrinaengine.net.exchange;

import com.vitrinaengine.core.schedule.Lateness;
import java.util.function.Consumer;

/**
 * Holds a check back so that it does not follow the target's last, late check too closely, and reports its own lateness.
 *
 * @param slot by the steady clock, as are all the times here
 * @param hold how long after the slot the check may dial and send at the earliest
 * @param onSent called on the network thread, just before the request leaves
 */
public record MinimumGap(long slot, Lateness hold, Consumer<Lateness> onSent) {

    public long dialFrom() {
        return slot + hold.dialMillis();
    }

    public long sendFrom() {
        return slot + hold.sendMillis();
    }

    /** Returns false if it is too late to send. */
    public boolean sending(long dialled, long steady) {
        if (steady - slot > Lateness.MAX_MILLIS) {
            return false;
        }
        onSent.accept(new Lateness(dialled - slot, steady - slot));
        return true;
    }
}
