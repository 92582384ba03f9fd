package com.vitrinaengine.statuspage;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.vitrinaengine.core.Names;
import com.vitrinaengine.core.state.UptimeHistory;
import com.vitrinaengine.definitions.Stored;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.monitors.Scope;
import com.vitrinaengine.monitors.status.Status;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;

/** A service of a page with its monitor. The public sees only what {@link Publisher} takes from it. */
record ShownService(String key, StatusPage.Service listing, Monitor monitor, Status status, UptimeHistory history) {
    /** How many monitors with the page's tags are searched for a public name. */
    private static final int MAX_TAGGED = 5000;

    /** The monitors that the page names, in its order, and then its tagged monitors by public name. */
    static Map<MonitorWithStatus, StatusPage.Service> find(Handle handle, Stored<StatusPage> page) {
        StatusPage spec = page.spec();
        Scope scope = new Scope(spec.monitorIds(), spec.tags());
        List<Map.Entry<MonitorWithStatus, StatusPage.Service>> found = new ArrayList<>();
        if (!scope.equals(Scope.ALL)) {
            scope.find(handle, page.workspace(), MAX_TAGGED)
                    .forEach(candidate -> spec.serviceOf(candidate.monitor())
                            .ifPresent(service -> found.add(Map.entry(candidate, service))));
        }
        found.sort(Map.Entry.comparingByValue(Comparator.<StatusPage.Service, Integer>comparing(
                        it -> spec.services().contains(it) ? spec.services().indexOf(it) : Integer.MAX_VALUE)
                .thenComparing(it -> requireNonNull(it.name()), Names.ORDER)));
        return ImmutableMap.copyOf(Iterables.limit(found, StatusPage.MAX_SERVICES));
    }

    String name() {
        return requireNonNull(listing.name());
    }

    String monitorId() {
        return listing.monitor();
    }

    long serial() {
        return monitor.serial();
    }

    Level level(Instant now) {
        return Level.of(status, history, now);
    }
}
