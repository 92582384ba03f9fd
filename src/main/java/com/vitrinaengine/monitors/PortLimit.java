package com.vitrinaengine.monitors;

import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.sites.SitePolicy;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Holds a workspace's stored monitors to the {@link SitePolicy}'s limit of ports. */
final class PortLimit {
    private PortLimit() {}

    /** Call after monitors have been added or moved. Only the hosts of those monitors are checked. */
    static void require(Handle handle, long workspace, Stream<MonitorSpec> written) {
        Set<String> hosts = written.flatMap(spec -> SitePolicy.limitedHosts(spec.contact()).stream())
                .collect(Collectors.toSet());
        if (!hosts.isEmpty()) {
            SitePolicy.requireFewPorts(
                    handle
                            .select(
                                    "SELECT DISTINCT url, check_settings FROM monitors WHERE life = 'active' AND workspace = ? AND url NOT LIKE 'http%'",
                                    workspace)
                            .map((row, context) -> StoredContacts.read(row))
                            .stream()
                            .flatMap(Optional::stream)
                            .toList(),
                    hosts::contains);
        }
    }
}
