package com.vitrinaengine.net.exchange;

import com.vitrinaengine.core.check.Evaluation;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.HostAddresses;
import com.vitrinaengine.core.check.Observation;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.net.tls.Judgement;
import java.net.InetAddress;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What came of a request.
 *
 * @param startedAt to the millisecond
 * @param sent whether any byte of the request may have left
 * @param fault why the exchange ended early; if there is a head, why the body did
 */
public record Exchange(
        Instant startedAt,
        @Nullable InetAddress address,
        HostAddresses addresses,
        Timings timings,
        Judgement tls,
        boolean sent,
        @Nullable ResponseHead head,
        Extent extent,
        @Nullable Fault fault) {

    public static final Fault DROPPED =
            new Fault(Reason.PROBE_FAULT, "Vitrina could not make the request at its proper time.");

    /** How much of the body could be read. */
    public enum Extent {
        WHOLE,
        CAPPED,
        UNKNOWN_CODING
    }

    public static Exchange unsent(Instant at, Fault why) {
        return new Exchange(
                at.truncatedTo(ChronoUnit.MILLIS),
                null,
                HostAddresses.UNKNOWN,
                Timings.NOTHING_SENT,
                Judgement.NONE,
                false,
                null,
                Extent.WHOLE,
                why);
    }

    /** Whether the request was not made, for want of capacity or because it was too late. */
    public boolean dropped() {
        return DROPPED.equals(fault);
    }

    /** The response's status; 0 if no head came. */
    public int status() {
        return head == null ? 0 : head.status();
    }

    public Exchange withResponse(@Nullable ResponseHead received, Extent bodyExtent) {
        return new Exchange(startedAt, address, addresses, timings, tls, sent, received, bodyExtent, fault);
    }

    /** What a check saw in this exchange. Empty if the request was dropped.
     *
     * @param evaluations see {@link Observation}
     */
    public Optional<Observation> observed(List<Evaluation> evaluations) {
        return dropped()
                ? Optional.empty()
                : Optional.of(new Observation(
                        startedAt, address, addresses, timings, tls.certificate(), tls.fault(), evaluations, fault));
    }
}
