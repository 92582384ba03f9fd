package com.vitrinaengine.optout;

import com.vitrinaengine.core.net.HostTarget;
import com.vitrinaengine.core.net.OptOutScope;
import com.vitrinaengine.net.exchange.OptOutList;
import com.vitrinaengine.store.Database;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The active opt-outs, held in memory because they are consulted before every request. */
public final class StopList implements OptOutList {
    private final Database database;
    private volatile Active active = new Active(Set.of(), Set.of(), Set.of(), Set.of());
    private long revision = -1;

    /** @param sites the sites that have any opt-out; one lookup in this set clears nearly every URL */
    private record Active(Set<String> sites, Set<String> keys, Set<String> keysForOwnAlerts, Set<String> addressKeys) {}

    public StopList(Database database) {
        this.database = database;
        refresh();
    }

    @Override
    public boolean covers(HostTarget url) {
        Active current = active;
        return current.sites().contains(OptOutScope.withoutWww(url.bareHost()))
                && !Collections.disjoint(current.keys(), OptOutScope.keysOf(url));
    }

    @Override
    public boolean coversOwnAlerts(HostTarget url) {
        return !Collections.disjoint(active.keysForOwnAlerts(), OptOutScope.keysOf(url));
    }

    @Override
    public Set<String> addressKeys() {
        return active.addressKeys();
    }

    /** Picks up changes, also those made by another process. */
    public synchronized void refresh() {
        revision = database.read(handle -> {
            long stored = handle.select("SELECT opt_outs_revision FROM instance")
                    .mapTo(long.class)
                    .one();
            if (stored != revision) {
                List<OptOut> all = OptOutRows.active(handle);
                active = new Active(
                        all.stream()
                                .map(it -> OptOutScope.withoutWww(it.scope().host()))
                                .collect(Collectors.toSet()),
                        all.stream().map(it -> it.scope().key()).collect(Collectors.toSet()),
                        all.stream()
                                .filter(it -> !it.sparesAlerts())
                                .map(it -> it.scope().key())
                                .collect(Collectors.toSet()),
                        all.stream()
                                .map(OptOut::scope)
                                .filter(OptOutScope::isAddress)
                                .map(OptOutScope::key)
                                .collect(Collectors.toSet()));
            }
            return stored;
        });
    }
}
