package com.vitrinaengine.net.exchange;

import com.vitrinaengine.core.net.Contact;
import com.vitrinaengine.core.net.HostTarget;
import com.vitrinaengine.core.net.OptOutScope;
import java.net.InetAddress;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** The opt-outs that are in force, which are asked before every request. */
public interface OptOutList {
    boolean covers(HostTarget target);

    default boolean coversAny(List<HostTarget> targets) {
        return targets.stream().anyMatch(this::covers);
    }

    /** For the alerts of the operator's own workspace, which an opt-out stops only once a person has applied it. */
    default boolean coversOwnAlerts(HostTarget target) {
        return covers(target);
    }

    /** The {@link OptOutScope#key}s of the opt-outs whose host is an IP address. Remote probes are given these keys. */
    default Set<String> addressKeys() {
        return Set.of();
    }

    /** Whether a request for the target must stay away from one of its host's addresses. */
    default boolean coversAddress(HostTarget target, InetAddress address) {
        Set<String> keys = addressKeys();
        return !keys.isEmpty()
                && new Contact(target.at(address), address)
                        .hosts().stream().anyMatch(site -> !Collections.disjoint(keys, OptOutScope.keysOf(site)));
    }
}
