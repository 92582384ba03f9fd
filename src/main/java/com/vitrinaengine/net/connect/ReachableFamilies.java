package com.vitrinaengine.net.connect;

import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.net.AddressPolicy;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Which kinds of address this machine can reach: IPv4 or IPv6, public or private. Silence from an address says
 * something of the site only while other addresses of its kind answer.
 */
public final class ReachableFamilies {
    /** Less than the two minutes between an address's turns, so that losing a family never fails an address twice. */
    private static final long PROOF_LASTS_MILLIS = 90_000;

    private final Time time;

    /** By the steady clock; a family that has since been given up has {@link Long#MIN_VALUE}. */
    private final Map<Family, Long> reachedAt = new ConcurrentHashMap<>();

    private record Family(boolean v4, boolean isPublic) {
        static Family of(InetAddress address) {
            return new Family(address instanceof Inet4Address, AddressPolicy.isPublic(address));
        }
    }

    public ReachableFamilies(Time time) {
        this.time = time;
    }

    void reached(InetAddress address) {
        reachedAt.put(Family.of(address), time.steadyMillis());
    }

    /** Returns whether the failure to connect is the address's own. If it is not, its family is given up. */
    boolean isAddressAtFault(InetAddress address, Reason failure) {
        if (failure == Reason.CONNECTION_REFUSED) {
            reached(address);
            return true;
        }
        Family family = Family.of(address);
        if (failure != Reason.PROBE_FAULT
                && reachedAt.getOrDefault(family, Long.MIN_VALUE) > time.steadyMillis() - PROOF_LASTS_MILLIS) {
            return true;
        }
        reachedAt.put(family, Long.MIN_VALUE);
        return false;
    }

    boolean isGivenUp(InetAddress address) {
        return reachedAt.getOrDefault(Family.of(address), 0L) == Long.MIN_VALUE;
    }
}
