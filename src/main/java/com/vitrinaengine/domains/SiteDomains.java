package com.vitrinaengine.domains;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.check.ActiveKind;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.monitors.Bulk;
import com.vitrinaengine.monitors.Filter;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.Monitors;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Adds a monitor for the domain of every monitored host that has none. */
record SiteDomains(MonitorQueries queries, Monitors monitors) {
    /** A new monitor gets the tags that all of its domain's monitors have, so that the same channels hear of it. */
    Bulk.Done addMissing(Actor actor) {
        Map<DomainName, Set<String>> tags = new LinkedHashMap<>();
        queries.forEach(actor.workspace(), Filter.ALL, it -> {
            MonitorSpec spec = it.monitor().spec();
            if (spec.kind() instanceof ActiveKind) {
                // Of a DNS check, the name that is looked up rather than the server.
                DomainName.of(Lists.reverse(spec.url().hosts()).get(0).bareHost())
                        .ifPresent(domain -> tags.merge(
                                domain,
                                Set.copyOf(spec.tags()),
                                (common, other) -> Set.copyOf(Sets.intersection(common, other))));
            }
        });
        List<MonitorSpec> specs = new ArrayList<>();
        tags.forEach((domain, common) -> {
            String url = domain.target().toString();
            List<String> sorted = common.stream().sorted().toList();
            Node keys = Node.of(Map.of("name", Text.clean(domain.name(), 100), "url", url, "tags", sorted));
            specs.add(MonitorSpec.read(MonitorSpec.fields(keys)));
        });
        return monitors.bulk().addMissing(actor, specs);
    }
}
