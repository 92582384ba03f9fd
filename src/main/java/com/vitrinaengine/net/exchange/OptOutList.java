package com.vitrinaengine.net.exchange;

import com.vitrinaengine.core.net.Contact;
import com.vitrinaengine.core.net.HostTarget;
import com.vitrinaengine.core.net.OptOutScope;
import java.net.InetAddress;
import java.util.Collections;
import java.util.Set;

/** The opt-outs that are in force, which are asked before every request. */
public interface OptOutList {
    boolean covers(HostTarget target);

    /** For the alerts of the operator's own workspace, which a request that has applied itself does not stop. */
    default boolean coversOwnAlerts(HostTarget target) {
        return covers(target);
    }

    /** The {@link OptOutScope#key}s of those whose host is an IP address. Remote probes are given these. */
    default Set<String> addressKeys() {
        return Set.of();
    }

    /** Whether a request for the URL must stay away from one of its host's addresses. */
    default boolean coversAddress(HostTarget target, InetAddress address) {
        Set<String> keys = addressKeys();
        return !keys.isEmpty()
                && new Contact(target.at(address), address)
                        .hosts().stream().anyMatch(site -> !Collections.disjoint(keys, OptOutScope.keysOf(site)));
    }
}
