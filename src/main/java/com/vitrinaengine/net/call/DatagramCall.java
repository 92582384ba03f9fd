package com.vitrinaengine.net.call;

import com.google.common.collect.Iterables;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.HostAddresses;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.net.AddressChoice;
import com.vitrinaengine.net.connect.NetworkThread;
import com.vitrinaengine.net.dns.Lookup;
import com.vitrinaengine.net.exchange.Exchange;
import com.vitrinaengine.net.exchange.NetworkFaults;
import com.vitrinaengine.net.exchange.Request;
import com.vitrinaengine.net.tls.Judgement;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A call of one datagram and its answer. It sends only to an address that it has just checked against the policy and the
 * opt-outs. Of several it takes the lowest, IPv4 first.
 */
public abstract class DatagramCall extends Call implements Lookup.Listener {
    private final List<InetAddress> found = new ArrayList<>();
    private final Lookup lookup;
    private @Nullable InetAddress address;

    protected DatagramCall(NetworkThread thread, Request request) {
        super(thread, request);
        lookup = thread.lookup(request.target(), this);
    }

    /** @param to null for a question to this machine's own resolver */
    protected abstract void send(@Nullable InetAddress to);

    protected abstract Fault unanswered();

    /** Frees what {@link #send} took, if it was called. */
    protected abstract void release();

    @Override
    final void begin() {
        if (request.target().asksResolver()) {
            sendWhenDue();
        } else {
            super.begin();
        }
    }

    @Override
    public final void found(List<InetAddress> addresses) {
        found.addAll(addresses);
        // An IPv4 address would be chosen whatever else comes, so there is no need to wait for the rest.
        if (addresses.stream().anyMatch(it -> it instanceof Inet4Address && request.mayDial(it, network.optOuts()))) {
            exhausted(null);
        }
    }

    @Override
    public final void exhausted(@Nullable Fault fault) {
        if (address != null || isOver()) {
            return;
        }
        List<InetAddress> allowed = found.stream()
                .filter(it -> request.mayDial(it, network.optOuts()))
                .toList();
        if (allowed.isEmpty()) {
            Optional<InetAddress> optedOut =
                    found.stream().filter(request.policy()::allows).findFirst();
            address = optedOut.orElse(Iterables.getFirst(found, null));
            finish(optedOut.isPresent() ? Fault.OPTED_OUT : address == null ? fault : Fault.ADDRESS_NOT_ALLOWED);
        } else {
            address = AddressChoice.inTurn(allowed, 0).get(0);
            stopwatch.resolved();
            sendWhenDue();
        }
    }

    @Override
    final Lookup lookup() {
        return lookup;
    }

    @Override
    final Fault timedOut() {
        return isSent() ? unanswered() : NetworkFaults.lookupTimedOut(request);
    }

    @Override
    final Exchange conclude(Instant startedAt, @Nullable Fault fault) {
        stopwatch.firstByte();
        Timings timings = stopwatch.timings(fault == null);
        release();
        return new Exchange(
                startedAt,
                address,
                HostAddresses.UNKNOWN,
                timings,
                Judgement.NONE,
                isSent(),
                null,
                Exchange.Extent.WHOLE,
                fault);
    }

    private void sendWhenDue() {
        whenDue(() -> {
            noteDialling();
            if (clearToSend(address)) {
                stopwatch.sent();
                send(address);
            }
        });
    }
}
