package com.vitrinaengine.net;

import com.vitrinaengine.core.net.WebUrl;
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
    public boolean covers(WebUrl url) {
        return own.covers(url);
    }

    @Override
    public boolean coversOwnAlerts(WebUrl url) {
        return own.coversOwnAlerts(url);
    }

    @Override
    public Set<String> addressKeys() {
        Set<String> fromServer = relayed;
        return fromServer.isEmpty() ? own.addressKeys() : fromServer;
    }
}
