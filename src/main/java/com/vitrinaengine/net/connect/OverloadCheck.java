package com.vitrinaengine.net.connect;

import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.net.exchange.Request;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Tells whether a failure may be this machine's doing, by what happened to it while the request was under way. */
public final class OverloadCheck {
    /** After a stall this long, we may be the reason that the other side gave up. */
    private static final long OUR_FAULT_AFTER_NANOS = TimeUnit.SECONDS.toNanos(5);

    private static final int OVERLOADED_AFTER_DROPS = 10;

    /** No delay of ours makes a port refuse, a name vanish or a certificate expire. */
    private static final Set<Reason> CAUSED_BY_DELAY = EnumSet.of(
            Reason.TIMEOUT,
            Reason.DNS_FAILED,
            Reason.NO_REPLY,
            Reason.CONNECTION_FAILED,
            Reason.TLS_FAILED,
            Reason.INCOMPLETE_RESPONSE);

    private static final Set<Reason> SILENCE = EnumSet.of(Reason.TIMEOUT, Reason.DNS_FAILED, Reason.NO_REPLY);

    private final Overload overload;
    private final LongSupplier stalledNanos;
    private final Request request;
    private final long stalledBefore;
    private final long droppedBefore;

    /** @param stalledNanos how long the request's thread has stalled in all */
    public OverloadCheck(Overload overload, LongSupplier stalledNanos, Request request) {
        this.overload = overload;
        this.stalledNanos = stalledNanos;
        this.request = request;
        stalledBefore = stalledNanos.getAsLong();
        droppedBefore = overload.dropped();
    }

    /**
     * The fault itself, or {@link Fault#PROBE_OVERWHELMED} if overload may have caused it. While requests are being dropped,
     * so are packets, and silence from the other side proves nothing.
     */
    public @Nullable Fault attribute(@Nullable Fault fault) {
        if (fault == null) {
            overload.answered(request);
            return null;
        }
        boolean mayBeOurs =
                (SILENCE.contains(fault.reason()) && overload.dropped() - droppedBefore >= OVERLOADED_AFTER_DROPS)
                        || (CAUSED_BY_DELAY.contains(fault.reason())
                                && stalledNanos.getAsLong() - stalledBefore > OUR_FAULT_AFTER_NANOS);
        return mayBeOurs && overload.excuse(request) ? Fault.PROBE_OVERWHELMED : fault;
    }
}
