package com.vitrinaengine.net;

import com.vitrinaengine.core.net.HostTarget;
import com.vitrinaengine.net.exchange.OptOutList;
import java.util.Set;

/** A process's own opt-outs, and on a remote probe the opt-outs of addresses that its server has passed on. */
final class RelayedOptOuts implements OptOutList {
    private final OptOutList own;
    private volatile Set<String> relayed = Set.of();

    RelayedOptOuts(OptOutList own) {
        this.own = own;
    }

    void relay(Set<String> addressKeys) {
        relayed = addressKeys;
    }

    @Override
    public boolean covers(HostTarget target) {
        return own.covers(target);
    }

    @Override
    public boolean coversOwnAlerts(HostTarget target) {
        return own.coversOwnAlerts(target);
    }

    @Override
    public Set<String> addressKeys() {
        Set<String> fromServer = relayed;
        return fromServer.isEmpty() ? own.addressKeys() : fromServer;
    }
}
