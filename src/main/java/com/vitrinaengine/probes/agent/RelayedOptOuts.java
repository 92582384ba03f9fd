package com.vitrinaengine.probes.agent;

import com.vitrinaengine.core.net.HostTarget;
import com.vitrinaengine.net.exchange.OptOutList;
import java.util.Set;

/** A remote probe's opt-outs. Its server applies the opt-outs of names, and relays those of addresses, since the probe does the lookups. */
public final class RelayedOptOuts implements OptOutList {
    private volatile Set<String> addressKeys = Set.of();

    void relay(Set<String> keys) {
        addressKeys = keys;
    }

    @Override
    public boolean covers(HostTarget target) {
        return false;
    }

    @Override
    public Set<String> addressKeys() {
        return addressKeys;
    }
}
