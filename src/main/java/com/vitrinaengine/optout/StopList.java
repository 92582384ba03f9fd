package com.vitrinaengine.optout;

import com.vitrinaengine.core.net.HostTarget;
import com.vitrinaengine.core.net.OptOutScope;
import com.vitrinaengine.net.exchange.OptOutList;
import com.vitrinaengine.store.Database;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The active opt-outs, held in memory because they are consulted before every request. */
public final class StopList implements OptOutList {
    private final Database database;
    private volatile Active active = Active.of(List.of());
    private long revision = -1;

    /** @param sites the sites that have any opt-out; one lookup in this set clears nearly every URL */
    private record Active(Set<String> sites, Set<String> keys, Set<String> keysForOwnAlerts, Set<String> addressKeys) {
        static Active of(List<OptOut> all) {
            return new Active(
                    all.stream()
                            .map(it -> OptOutScope.withoutWww(it.scope().host()))
                            .collect(Collectors.toSet()),
                    keysOf(all, it -> true),
                    keysOf(all, it -> !it.sparesAlerts()),
                    keysOf(all, it -> it.scope().isAddress()));
        }

        private static Set<String> keysOf(List<OptOut> all, Predicate<OptOut> chosen) {
            return all.stream().filter(chosen).map(it -> it.scope().key()).collect(Collectors.toSet());
        }
    }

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
                active = Active.of(OptOutRows.active(handle));
            }
            return stored;
        });
    }
}
