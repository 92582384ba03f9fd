package com.vitrinaengine.net.connect;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.HostAddresses;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.net.AddressChoice;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.net.EgressLoop;
import com.vitrinaengine.net.dns.Lookup;
import com.vitrinaengine.net.exchange.Exchange;
import com.vitrinaengine.net.exchange.Faults;
import com.vitrinaengine.net.exchange.MinimumGap;
import com.vitrinaengine.net.exchange.Request;
import io.netty.util.concurrent.Future;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One datagram and its answer, on one thread and under one deadline. Like {@link Dialer}, it sends only to an address
 * that it has just put to the policy. Of several it takes the lowest, IPv4 first.
 */
public abstract class DatagramCall implements Lookup.Listener {
    private static final Logger LOG = LoggerFactory.getLogger(DatagramCall.class);
    private static final long LOOK_AGAIN_MILLIS = 100;

    protected final Egress.Shared shared;
    protected final EgressLoop egressLoop;
    protected final Request request;

    private final CompletableFuture<Exchange> outcome = new CompletableFuture<>();
    private final List<InetAddress> found = new ArrayList<>();
    private final Instant startedAt;
    private final Stopwatch stopwatch;
    private final OwnTrouble ownTrouble;
    private final Lookup lookup;
    private @Nullable InetAddress address;
    private @Nullable Future<?> deadline;
    private boolean sent;
    private boolean over;

    protected DatagramCall(Egress.Shared shared, EgressLoop egressLoop, Request request) {
        this.shared = shared;
        this.egressLoop = egressLoop;
        this.request = request;
        startedAt = shared.time().now().truncatedTo(ChronoUnit.MILLIS);
        stopwatch = new Stopwatch(egressLoop::nanos);
        ownTrouble = new OwnTrouble(shared.overload(), egressLoop::stalledNanos, request);
        lookup = new Lookup(egressLoop, request.target(), this);
    }

    /** @param to null after {@link #startWithoutLookup} */
    protected abstract void send(@Nullable InetAddress to);

    protected abstract Fault unanswered();

    /** Frees what {@link #send} took, if it was called. */
    protected abstract void release();

    public final CompletableFuture<Exchange> start() {
        watchDeadline();
        InetAddress fixed = request.address().fixed();
        if (fixed == null) {
            lookup.start();
        } else {
            found(List.of(fixed));
            exhausted(null);
        }
        return outcome;
    }

    /** For a question to this machine's own resolver. */
    public final CompletableFuture<Exchange> startWithoutLookup() {
        watchDeadline();
        sendWhenDue();
        return outcome;
    }

    @Override
    public final void found(List<InetAddress> addresses) {
        found.addAll(addresses);
        if (address == null && !over) {
            addresses.stream()
                    .filter(it -> it instanceof Inet4Address && mayContact(it))
                    .findAny()
                    .ifPresent(any -> exhausted(null));
        }
    }

    @Override
    public final void exhausted(@Nullable Fault fault) {
        if (address != null || over) {
            return;
        }
        List<InetAddress> allowed = found.stream().filter(this::mayContact).toList();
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

    protected final boolean isOver() {
        return over;
    }

    /** @param cause null if it was answered */
    protected final void finish(@Nullable Fault cause) {
        if (over) {
            return;
        }
        over = true;
        stopwatch.firstByte();
        Fault fault = ownTrouble.reassign(cause);
        Exchange exchange = new Exchange(
                startedAt,
                address,
                HostAddresses.UNKNOWN,
                stopwatch.stop(cause == null),
                null,
                null,
                sent,
                null,
                Exchange.Reading.WHOLE,
                fault);
        requireNonNull(deadline).cancel(false);
        lookup.stop();
        release();
        if (fault != null && fault.reason() == Reason.DNS_FAILED && address == null) {
            var unused = lookup.resolverWorks()
                    .thenAccept(works ->
                            outcome.complete(works ? exchange : Exchange.unsent(startedAt, Fault.RESOLVER_DOWN)));
        } else {
            outcome.complete(exchange);
        }
    }

    private boolean mayContact(InetAddress candidate) {
        return request.policy().allows(candidate) && !request.isStoppedAt(candidate, shared.optedOut());
    }

    private void sendWhenDue() {
        MinimumGap gap = request.pacing().gap();
        long now = shared.time().steadyMillis();
        if (gap != null && now < gap.sendFrom()) {
            stopwatch.pause();
            var unused = egressLoop
                    .loop()
                    .schedule(
                            this::sendWhenDue,
                            Math.min(gap.sendFrom() - now, LOOK_AGAIN_MILLIS),
                            TimeUnit.MILLISECONDS);
            return;
        }
        stopwatch.resume();
        if (gap != null) {
            gap.dialling(now);
        }
        if (request.isStoppedBy(shared.optedOut()) || request.isStoppedAt(address, shared.optedOut())) {
            finish(Fault.OPTED_OUT);
        } else if (over || (gap != null && !gap.sending(now))) {
            finish(Exchange.DROPPED);
        } else {
            sent = true;
            stopwatch.sent();
            try {
                send(address);
            } catch (RuntimeException e) {
                LOG.error(
                        "A request to {} failed inside Vitrina",
                        request.target().host(),
                        e);
                finish(Faults.INTERNAL);
            }
        }
    }

    private void watchDeadline() {
        long left = request.timeout().toNanos() - stopwatch.elapsed();
        if (left > 0 || deadline == null) {
            deadline = egressLoop.loop().schedule(this::watchDeadline, left, TimeUnit.NANOSECONDS);
        } else {
            finish(
                    sent
                            ? unanswered()
                            : new Fault(
                                    Reason.DNS_FAILED,
                                    "Looking up {0} timed out: DNS gave no answer in {1}.",
                                    request.target().host(),
                                    Durations.format(request.timeout())));
        }
    }
}
