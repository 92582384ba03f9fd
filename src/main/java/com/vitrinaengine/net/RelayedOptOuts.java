package com.vitrinaengine.net;

import com.vitrinaengine.core.net.HostTarget;
import com.vitrinaengine.net.exchange.OptOutList;
import java.util.Set;

/** A process's own opt-outs, and those of addresses that a server has passed to it as a remote probe. */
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
