package com.vitrinaengine.net.connect;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.net.exchange.NetworkFaults;
import com.vitrinaengine.net.exchange.Request;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.util.concurrent.Future;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Races a host's addresses as RFC 8305 does and yields one connection. It dials nothing but addresses that it has just
 * checked against the policy and the opt-outs.
 */
final class Dialer {
    private static final long ATTEMPT_DELAY_MILLIS = 250;
    private static final int MAX_RACING = 8;

    interface Listener {
        /** There is an address to dial. Dialling begins when the listener runs {@code dial}. */
        void resolved(Runnable dial);

        void connected(Channel channel);

        void fail(Fault fault);
    }

    record Attempt(InetAddress address, Fault fault) {}

    private final NetworkThread thread;
    private final Request request;

    private final Stopwatch stopwatch;
    private final Listener listener;
    private final List<InetAddress> untried = new ArrayList<>(2);
    private final List<Channel> racing = new ArrayList<>(1);
    private @Nullable Future<?> nextAttempt;
    private @Nullable InetAddress address;
    private @Nullable Fault connectFault;
    private @Nullable Fault dnsFault;
    private @Nullable Attempt headStart;
    private long delayMillis = ATTEMPT_DELAY_MILLIS;
    private boolean connected;
    private boolean resolvedReported;
    private boolean mayStart;
    private boolean lastWasV4;
    private boolean anyForbidden;
    private boolean anyOptedOut;
    private boolean exhausted;
    private boolean over;
    private int tried;

    Dialer(NetworkThread thread, Request request, Stopwatch stopwatch, Listener listener) {
        this.thread = thread;
        this.request = request;

        this.stopwatch = stopwatch;
        this.listener = listener;
    }

    /** The address that connected, or else the one that the fault is about. */
    @Nullable
    InetAddress address() {
        return address;
    }

    /** The address that had a head start, if another connected instead. */
    Optional<Attempt> overtaken() {
        return Optional.ofNullable(headStart)
                .filter(it -> connected && !it.address().equals(address));
    }

    /** Dials in this order, and gives the first address a head start. */
    void startWith(List<InetAddress> ordered, Duration lead) {
        InetAddress preferred = ordered.get(0);
        delayMillis = Math.max(ATTEMPT_DELAY_MILLIS, lead.toMillis());
        lastWasV4 = !(preferred instanceof Inet4Address);
        String endpoint = NetworkFaults.endpoint(preferred, request.target());
        String waited = Durations.format(Duration.ofMillis(delayMillis));
        Fault silence = new Fault(Reason.TIMEOUT, "{0} did not accept a connection within {1}.", endpoint, waited);
        headStart = new Attempt(preferred, silence);
        found(ordered);
    }

    boolean mayDial(InetAddress candidate) {
        return request.mayDial(candidate, thread.network().optOuts());
    }

    void found(List<InetAddress> addresses) {
        for (InetAddress candidate : addresses) {
            if (mayDial(candidate)) {
                untried.add(candidate);
            } else if (request.policy().allows(candidate)) {
                anyOptedOut = true;
                address = tried == 0 ? candidate : address;
            } else {
                anyForbidden = true;
                address = requireNonNullElse(address, candidate);
            }
        }
        if (racing.isEmpty()) {
            advance();
        } else {
            scheduleNext();
        }
    }

    void exhausted(@Nullable Fault fault) {
        exhausted = true;
        dnsFault = fault;
        if (racing.isEmpty()) {
            advance();
        }
    }

    /** The fault to report if the deadline passes now. */
    Fault timedOut() {
        if (!racing.isEmpty()) {
            String endpoint = NetworkFaults.endpoint(requireNonNull(address), request.target());
            Phrase message = Phrase.of(
                            "Connecting to {0} timed out after {1}.", endpoint, Durations.format(request.timeout()))
                    .then(noneReached())
                    .then(Phrase.of("The machine may be off, or a firewall may be dropping packets."));
            return new Fault(Reason.TIMEOUT, message);
        }
        return tried > 0 || anyForbidden || anyOptedOut ? finalFault() : NetworkFaults.lookupTimedOut(request);
    }

    void stop() {
        over = true;
        cancelNext();
        for (Channel loser : List.copyOf(racing)) {
            var unused = loser.close();
        }
    }

    private void advance() {
        if (over) {
            return;
        }
        cancelNext();
        if (!untried.isEmpty() && !resolvedReported) {
            resolvedReported = true;
            listener.resolved(() -> {
                mayStart = true;
                advance();
            });
        } else if (!untried.isEmpty()) {
            if (mayStart) {
                dial(takeNext());
            }
        } else if (exhausted && racing.isEmpty()) {
            listener.fail(finalFault());
        }
    }

    /** Alternates between the families, IPv4 first. */
    private InetAddress takeNext() {
        int index =
                Math.max(0, Iterables.indexOf(untried, candidate -> (candidate instanceof Inet4Address) != lastWasV4));
        InetAddress next = untried.remove(index);
        lastWasV4 = next instanceof Inet4Address;
        return next;
    }

    private void dial(InetAddress target) {
        tried++;
        if (racing.size() == MAX_RACING) {
            var unused = racing.remove(1).close();
        }
        InetSocketAddress socket =
                new InetSocketAddress(target, request.target().port());
        ChannelFuture attempt = thread.network().route().connect(thread.loop(), Route.Transport.TCP, socket);
        if (attempt == null) {
            listener.fail(NetworkFaults.NO_SOCKET);
            return;
        }
        if (racing.isEmpty() && !siteHasFailed()) {
            address = target;
        }
        Channel channel = attempt.channel();
        racing.add(channel);
        // An error that needed no round trip comes from this machine.
        boolean atOnce = attempt.isDone();
        scheduleNext();
        attempt.addListener(done -> {
            if (racing.remove(channel) && !over) {
                if (attempt.isSuccess()) {
                    address = target;
                    connected = true;
                    stop();
                    listener.connected(channel);
                } else {
                    attemptFailed(target, NetworkFaults.connecting(attempt.cause(), atOnce, target, request.target()));
                }
            }
        });
    }

    /** Prefers a fault of the site's to one of this machine's, such as having no IPv6. */
    private void attemptFailed(InetAddress target, Fault fault) {
        if (headStart != null && headStart.address().equals(target)) {
            headStart = new Attempt(target, fault);
        }
        if (connectFault == null || (!siteHasFailed() && fault.reason() != Reason.PROBE_FAULT)) {
            connectFault = fault;
            address = racing.isEmpty() ? target : address;
        }
        // A direct call would run out of stack when hundreds of addresses fail at once.
        cancelNext();
        nextAttempt = thread.loop().submit(this::advance);
    }

    private boolean siteHasFailed() {
        return connectFault != null && connectFault.reason() != Reason.PROBE_FAULT;
    }

    private Fault finalFault() {
        if (anyOptedOut && !siteHasFailed()) {
            return Fault.OPTED_OUT;
        }
        if (connectFault == null) {
            return anyForbidden ? Fault.ADDRESS_NOT_ALLOWED : requireNonNull(dnsFault);
        }
        if (connectFault.reason() == Reason.PROBE_FAULT) {
            return requireNonNullElse(dnsFault, connectFault);
        }
        return new Fault(connectFault.reason(), connectFault.message().then(noneReached()));
    }

    private Phrase noneReached() {
        return tried > 1 ? Phrase.of("None of the {0} addresses tried could be reached.", tried) : Phrase.NONE;
    }

    private void scheduleNext() {
        if (nextAttempt == null && !untried.isEmpty() && !over) {
            long delay = tried == 1 ? delayMillis : ATTEMPT_DELAY_MILLIS;
            Runnable next = () -> {
                // A browser would have given the first address no head start.
                stopwatch.skip(TimeUnit.MILLISECONDS.toNanos(delay - ATTEMPT_DELAY_MILLIS));
                advance();
            };
            nextAttempt = thread.loop().schedule(next, delay, TimeUnit.MILLISECONDS);
        }
    }

    private void cancelNext() {
        if (nextAttempt != null) {
            nextAttempt.cancel(false);
            nextAttempt = null;
        }
    }
}
