package com.vitrinaengine.core.check;

import java.net.InetAddress;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of one check, for all the monitors that share it. No field can hold anything of a body.
 *
 * @param certificateFault why the certificate would not verify, whether or not that stopped the check
 * @param evaluations one for each monitor that shares the check, in order; none if there was no answer to judge
 * @param fault why the exchange ended early
 * @param ownResolver whether the check was a DNS query to the resolver of the probe's own machine
 */
public record Observation(
        Instant at,
        @Nullable InetAddress address,
        HostAddresses addresses,
        Timings timings,
        @Nullable SiteCertificate certificate,
        @Nullable Fault certificateFault,
        List<Evaluation> evaluations,
        @Nullable Fault fault,
        boolean ownResolver) {
    public Observation(
            Instant at,
            @Nullable InetAddress address,
            HostAddresses addresses,
            Timings timings,
            @Nullable SiteCertificate certificate,
            @Nullable Fault certificateFault,
            List<Evaluation> evaluations,
            @Nullable Fault fault) {
        this(at, address, addresses, timings, certificate, certificateFault, evaluations, fault, false);
    }

    public static Observation nothingSent(Instant at, Fault why) {
        return withoutRequest(at, List.of(), why);
    }

    /** For a check that this machine cannot make at all, which says nothing about the machine's network. */
    public static Observation impossible(Instant at, int twins, Fault why) {
        return withoutRequest(at, Collections.nCopies(twins, Evaluation.of(why)), null);
    }

    private static Observation withoutRequest(Instant at, List<Evaluation> evaluations, @Nullable Fault fault) {
        Instant millis = at.truncatedTo(ChronoUnit.MILLIS);
        return new Observation(
                millis, null, HostAddresses.UNKNOWN, Timings.NOTHING_SENT, null, null, evaluations, fault);
    }

    public Observation ofOwnResolver() {
        return new Observation(
                at, address, addresses, timings, certificate, certificateFault, evaluations, fault, true);
    }

    public boolean connected() {
        return timings.connect() != Timings.NONE;
    }
}
