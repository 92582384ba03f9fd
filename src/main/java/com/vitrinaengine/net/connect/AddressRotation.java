package com.vitrinaengine.net.connect;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.primitives.Ints;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.HostAddresses;
import com.vitrinaengine.core.net.AddressChoice;
import com.vitrinaengine.net.dns.Lookup;
import com.vitrinaengine.net.exchange.Request;
import io.netty.util.concurrent.Future;
import java.net.InetAddress;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Gathers a host's addresses for one request, puts them in the order to dial, and reports whether the first address failed. */
final class AddressRotation implements Lookup.Listener {
    /** How long one family's addresses wait for the other's, which could otherwise never have their turn. */
    private static final long GATHER_MILLIS = 250;

    /** Outlasts one lost packet, so that an address which is overtaken has really failed. */
    private static final Duration HEAD_START = Duration.ofSeconds(2);

    private final NetworkThread thread;
    private final Request request;
    private final Stopwatch stopwatch;
    private final Dialer dialer;
    private final @Nullable Long turn;
    private final Set<InetAddress> found = new LinkedHashSet<>();
    private @Nullable Future<?> gathering;
    private boolean handedOver;
    private boolean complete;

    AddressRotation(NetworkThread thread, Request request, Stopwatch stopwatch, Dialer dialer) {
        this.thread = thread;
        this.request = request;
        this.stopwatch = stopwatch;
        this.dialer = dialer;
        // A local service usually listens on one family only, and nothing is wrong with it.
        turn = request.target().isLocalhost() ? null : request.address().turn();
    }

    @Override
    public void found(List<InetAddress> addresses) {
        found.addAll(addresses);
        if (turn == null || handedOver) {
            dialer.found(addresses);
        } else if (gathering == null) {
            gathering = thread.loop().schedule(this::stopGathering, GATHER_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    @Override
    public void exhausted(@Nullable Fault fault) {
        complete = fault == null;
        if (gathering != null && !handedOver) {
            gathering.cancel(false);
            handOver();
        }
        dialer.exhausted(fault);
    }

    /** Call it once the dialling is over. */
    HostAddresses report(ReachableFamilies families) {
        List<InetAddress> all = complete && found.size() <= HostAddresses.MAX ? List.copyOf(found) : List.of();
        if (turn == null || found.size() < 2) {
            return new HostAddresses(all, 1, null);
        }
        HostAddresses.Skipped skipped = dialer.overtaken()
                .filter(lost ->
                        families.isAddressAtFault(lost.address(), lost.fault().reason()))
                .map(lost ->
                        new HostAddresses.Skipped(lost.address(), lost.fault().message()))
                .orElse(null);
        long takingTurns = found.stream()
                .filter(it -> dialer.mayDial(it) && !families.isGivenUp(it))
                .count();
        return new HostAddresses(all, Ints.constrainToRange((int) takingTurns, 1, HostAddresses.MAX), skipped);
    }

    private void stopGathering() {
        stopwatch.skip(TimeUnit.MILLISECONDS.toNanos(GATHER_MILLIS));
        handOver();
    }

    private void handOver() {
        handedOver = true;
        List<InetAddress> allowed = found.stream().filter(dialer::mayDial).toList();
        if (allowed.size() < 2) {
            dialer.found(List.copyOf(found));
        } else {
            dialer.startWith(
                    AddressChoice.inTurn(allowed, requireNonNull(turn)),
                    Comparators.min(HEAD_START, request.timeout().dividedBy(3)));
        }
    }
}
