package com.vitrinaengine.core.schedule;

import com.google.common.primitives.Ints;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Observation;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.net.AddressPolicy;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells "the sites are down" from "the probe has lost its network", using only the checks that are made anyway.
 *
 * <p>The probe is offline after a minute in which no public host answered, and in which either hosts in five networks
 * could not be reached or the probe met errors of its own. Until that is decided, failures to reach a public host are
 * held back, since an alert cannot be recalled; the first public answer releases them.
 */
public final class NetworkWatch<T> {
    /** The network of a host whose address has never been learnt. */
    public static final long UNKNOWN = 0;

    static final long PRIVATE = -1;

    private static final int ENOUGH_NETWORKS = 5;

    public enum Contact {
        ANSWERED,
        /** The name did not resolve, or no connection was made. */
        UNREACHED,
        LOCAL_ERROR,
        /** Nothing was learnt about the network. */
        NONE;

        public static Contact in(Observation observation) {
            Fault fault = observation.fault();
            if (observation.connected() || fault == null) {
                return observation.timings().equals(Timings.NOTHING_SENT) ? NONE : ANSWERED;
            }
            return switch (fault.reason().outcome()) {
                case DOWN -> UNREACHED;
                // Many sound machines have no IPv6, and being busy is not being offline.
                case UNKNOWN ->
                    observation.address() instanceof Inet6Address || fault.equals(Fault.PROBE_OVERWHELMED)
                            ? NONE
                            : LOCAL_ERROR;
                default -> NONE;
            };
        }
    }

    public interface Listener<T> {
        /** @param probesFault whether the failure is to be blamed on the probe */
        void release(T check, boolean probesFault);

        void changed(boolean offline);
    }

    private final Listener<T> listener;
    private final List<T> held = new ArrayList<>();
    private final Set<Long> knownNetworks = new HashSet<>();
    private final Set<Long> failedNetworks = new HashSet<>();
    private final Set<String> hostsWithLocalErrors = new HashSet<>();
    private OptionalLong silentSince = OptionalLong.empty();
    private volatile boolean offline;

    public NetworkWatch(boolean offline, Listener<T> listener) {
        this.offline = offline;
        this.listener = listener;
    }

    /** Unlike the other methods, this may be called from any thread. */
    public boolean isOffline() {
        return offline;
    }

    /** The /16 of a public IPv4 address or the /32 of an IPv6 one. */
    public static long networkOf(@Nullable InetAddress address) {
        if (address == null) {
            return UNKNOWN;
        }
        if (!AddressPolicy.isPublic(address)) {
            return PRIVATE;
        }
        byte[] bytes = address.getAddress();
        long first = Integer.toUnsignedLong(Ints.fromByteArray(bytes));
        return bytes.length == 4 ? first >> 16 : first;
    }

    /** Counts the networks that the probe checks. With fewer than five the rule can never apply, so no failure is held back. */
    public void noteNetwork(long network) {
        if (network > 0 && knownNetworks.size() < ENOUGH_NETWORKS) {
            knownNetworks.add(network);
        }
    }

    /** @param network of the host's address, or of the last address that the host had */
    public void observe(T check, String host, long network, Contact contact, long steady) {
        noteNetwork(network);
        if (contact == Contact.ANSWERED
                && (network > 0
                        || hostsWithLocalErrors.contains(host)
                        || (offline && knownNetworks.isEmpty() && hostsWithLocalErrors.isEmpty()))) {
            hostsWithLocalErrors.clear();
            conclude(false);
        }
        boolean suspicious = contact == Contact.UNREACHED && network != PRIVATE;
        if (contact == Contact.LOCAL_ERROR) {
            hostsWithLocalErrors.add(host);
            startSilence(steady);
        }
        if (suspicious && !offline && knownNetworks.size() >= ENOUGH_NETWORKS) {
            held.add(check);
            if (network != UNKNOWN) {
                failedNetworks.add(network);
            }
            startSilence(steady);
        } else {
            listener.release(check, suspicious && offline);
        }
    }

    public void tick(long steady) {
        if (silentSince.isPresent() && steady - silentSince.getAsLong() >= SlotPhase.MINUTE) {
            conclude(offline || failedNetworks.size() >= ENOUGH_NETWORKS || !hostsWithLocalErrors.isEmpty());
        }
    }

    /** At shutdown there is no time to wait, so held failures are blamed on the probe rather than risk a false alert. */
    public void drain() {
        held.forEach(check -> listener.release(check, true));
        held.clear();
    }

    private void startSilence(long steady) {
        if (silentSince.isEmpty()) {
            silentSince = OptionalLong.of(steady);
        }
    }

    private void conclude(boolean nowOffline) {
        if (offline != nowOffline) {
            offline = nowOffline;
            listener.changed(offline);
        }
        held.forEach(check -> listener.release(check, offline));
        held.clear();
        failedNetworks.clear();
        silentSince = OptionalLong.empty();
    }
}
