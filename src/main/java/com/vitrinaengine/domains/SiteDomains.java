package com.vitrinaengine.domains;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.check.ActiveKind;
import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.net.RegisteredDomains;
import com.vitrinaengine.monitors.Bulk;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.passive.PassiveService;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the domains of a workspace's monitored hosts, and adds monitors for them. */
public record SiteDomains(PassiveService.Context context) {
    /**
     * @param tags those that all monitors of the domain's hosts have. Its own monitor gets them, so that the same channels hear of it.
     * @param watchedBefore whether it had a monitor that has been removed
     */
    public record SiteDomain(String name, List<String> tags, boolean watchedBefore) {}

    /** @param skipped how many of the wanted domains had a monitor, now or before */
    record Added(List<String> names, int skipped) {}

    /** The domains that have no monitor, by name. */
    List<SiteDomain> unwatched(long workspace) {
        return unwatched(workspace, tagsByDomain(workspace));
    }

    /** @param chosen null for all domains that never had a monitor. A name that no monitored host is in is skipped. */
    Added add(Actor actor, @Nullable Set<String> chosen) {
        Map<String, Set<String>> all = tagsByDomain(actor.workspace());
        List<SiteDomain> wanted = unwatched(actor.workspace(), all).stream()
                .filter(it -> chosen == null ? !it.watchedBefore() : chosen.contains(it.name()))
                .toList();
        List<MonitorSpec> specs = wanted.stream().map(SiteDomains::monitorOf).toList();
        Bulk.Done done = context.monitors().bulk().addMissing(actor, specs);
        context.database()
                .update(handle -> new WatchedDomains(handle)
                        .addMissing(wanted.stream()
                                .map(it -> new WatchedDomains.Key(actor.workspace(), urlOf(it.name())))
                                .toList()));
        List<String> names = done.changed() == 0
                ? List.of()
                : wanted.stream().map(SiteDomain::name).toList();
        return new Added(names, (chosen == null ? all.size() : chosen.size()) - names.size());
    }

    private List<SiteDomain> unwatched(long workspace, Map<String, Set<String>> tagsByDomain) {
        Set<String> now = context.database().read(handle -> new WatchedDomains(handle).watchedNow(workspace));
        Set<String> ever = context.database().read(handle -> new WatchedDomains(handle).watchedEver(workspace));
        return tagsByDomain.entrySet().stream()
                .filter(it -> !now.contains(urlOf(it.getKey())))
                .map(it -> new SiteDomain(
                        it.getKey(), it.getValue().stream().sorted().toList(), ever.contains(urlOf(it.getKey()))))
                .toList();
    }

    private Map<String, Set<String>> tagsByDomain(long workspace) {
        Map<String, Set<String>> tags = new TreeMap<>();
        context.queries().forEachUrl(workspace, (url, own) -> {
            if (CheckKinds.of(url) instanceof ActiveKind) {
                // Of a DNS check, the name that is looked up rather than the server.
                RegisteredDomains.ofSiteOwner(Lists.reverse(url.hosts()).get(0).bareHost())
                        .ifPresent(domain -> tags.merge(
                                domain,
                                Set.copyOf(own),
                                (common, other) -> Set.copyOf(Sets.intersection(common, other))));
            }
        });
        return tags;
    }

    private static MonitorSpec monitorOf(SiteDomain domain) {
        Node keys = Node.of(
                Map.of("name", Text.clean(domain.name(), 100), "url", urlOf(domain.name()), "tags", domain.tags()));
        return MonitorSpec.read(MonitorSpec.fields(keys));
    }

    private static String urlOf(String name) {
        return new DomainName(name).target().toString();
    }
}
