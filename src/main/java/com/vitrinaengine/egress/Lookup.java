package com.vitrinaengine.egress;

import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.net.WebUrl;
import io.netty.handler.codec.dns.DnsRecordType;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Finds a host's addresses, handing on each family as it arrives so that a slow one does not hold up the other. */
final class Lookup {
    /** How long IPv6 addresses wait for the IPv4 ones, which go first so that cached and fresh answers agree. */
    private static final long RESOLUTION_DELAY_MILLIS = 50;

    interface Listener {
        void found(List<InetAddress> addresses);

        /** No more will come. The fault says why some or all may be missing. */
        void exhausted(@Nullable Fault fault);
    }

    private final Lane lane;
    private final String host;
    private final Listener listener;
    private final Iterator<String> candidates;
    private Resolver.@Nullable Reply v4;
    private Resolver.@Nullable Reply v6;
    private Resolver.@Nullable Reply earlierFailure;
    private boolean nameExists;
    private boolean v6HandedOn;

    private Lookup(Lane lane, String host, Listener listener) {
        this.lane = lane;
        this.host = host;
        this.listener = listener;
        candidates = lane.resolver().names().candidates(host).iterator();
    }

    static void start(Lane lane, WebUrl url, Listener listener) {
        List<InetAddress> known = lane.resolver().names().known(url);
        if (known.isEmpty()) {
            new Lookup(lane, url.host(), listener).askNext();
        } else {
            listener.found(known);
            listener.exhausted(null);
        }
    }

    private void askNext() {
        String name = candidates.next();
        v4 = null;
        v6 = null;
        lane.resolver().ask(name, DnsRecordType.A, reply -> {
            v4 = reply;
            if (!reply.addresses().isEmpty()) {
                listener.found(reply.addresses());
            }
            proceed();
        });
        lane.resolver().ask(name, DnsRecordType.AAAA, reply -> {
            v6 = reply;
            if (v4 == null && !reply.addresses().isEmpty()) {
                var unused = lane.loop().schedule(this::handOnV6, RESOLUTION_DELAY_MILLIS, TimeUnit.MILLISECONDS);
            }
            proceed();
        });
    }

    private void handOnV6() {
        if (!v6HandedOn && v6 != null && !v6.addresses().isEmpty()) {
            v6HandedOn = true;
            listener.found(v6.addresses());
        }
    }

    private void proceed() {
        Resolver.Reply four = v4;
        Resolver.Reply six = v6;
        if (four == null || six == null) {
            return;
        }
        handOnV6();
        List<InetAddress> all = new ArrayList<>(four.addresses());
        all.addAll(six.addresses());
        Resolver.Reply failure =
                four.failed() ? four : six.failed() && four.kind() != Resolver.Kind.NO_SUCH_NAME ? six : null;
        if (!all.isEmpty()) {
            if (failure == null) {
                lane.resolver().names().remember(host, all, Math.min(four.ttlSeconds(), six.ttlSeconds()));
            }
            listener.exhausted(failure == null ? null : fault(failure));
            return;
        }
        nameExists |= four.kind() == Resolver.Kind.ANSWER;
        earlierFailure = earlierFailure == null ? failure : earlierFailure;
        if (candidates.hasNext()) {
            askNext();
        } else {
            listener.exhausted(earlierFailure == null ? notFound() : fault(earlierFailure));
        }
    }

    private Fault notFound() {
        return new Fault(
                Reason.DNS_NOT_FOUND,
                nameExists
                        ? "DNS knows " + host + " but has no address for it. Look at its A and AAAA records."
                        : "DNS says that " + host
                                + " does not exist. Check the spelling, its records, and that the domain has not expired.");
    }

    private Fault fault(Resolver.Reply failure) {
        return failure.kind() == Resolver.Kind.LOCAL_ERROR
                ? Faults.local("send a DNS query", failure.problem())
                : new Fault(Reason.DNS_FAILED, "Looking up " + host + " failed: " + failure.problem() + ".");
    }
}
