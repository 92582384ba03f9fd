package com.vitrinaengine.optout;

import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.SetMultimap;
import com.vitrinaengine.core.net.OptOutScope;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.store.Database;
import java.util.Map;
import java.util.Set;

/** The active opt-outs, in memory, as egress asks for them before every request. */
public final class StopList {
    private final Database database;
    private volatile SetMultimap<String, String> placesByHost = ImmutableSetMultimap.of();
    private long revision = -1;

    public StopList(Database database) {
        this.database = database;
        refresh();
    }

    public boolean covers(WebUrl url) {
        Set<String> places = placesByHost.get(url.bareHost());
        return !places.isEmpty()
                && (places.contains("")
                        || places.contains(OptOutScope.ofUrl(url).place()));
    }

    /** Picks up changes, also those made by another process. */
    public synchronized void refresh() {
        revision = database.read(handle -> {
            long stored = handle.select("SELECT opt_outs_revision FROM instance")
                    .mapTo(long.class)
                    .one();
            if (stored != revision) {
                placesByHost = ImmutableSetMultimap.copyOf(
                        handle.select("SELECT host, place FROM opt_outs WHERE state = 'active'")
                                .map((row, context) -> Map.entry(row.getString("host"), row.getString("place")))
                                .list());
            }
            return stored;
        });
    }
}
