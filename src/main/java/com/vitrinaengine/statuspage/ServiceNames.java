package com.vitrinaengine.statuspage;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.net.HostTarget;
import com.vitrinaengine.definitions.Definitions;
import com.vitrinaengine.monitors.MonitorNames;
import com.vitrinaengine.monitors.Scope;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Handle;

/** Gives the services of a status page their monitors' ids, and public names that reveal no address. */
final class ServiceNames {
    private static final Pattern HOST_LIKE = Pattern.compile("[\\p{L}\\d-]+(?:\\.[\\p{L}\\d-]+)+");

    private ServiceNames() {}

    /** A public name is fixed when the service is added, so that renaming a monitor publishes nothing. */
    static List<StatusPage.Service> resolve(
            Handle handle, StatusPage wanted, List<StatusPage.Service> before, Definitions.Change<StatusPage> change) {
        long workspace = change.actor().workspace();
        Map<String, StatusPage.Service> known = Maps.uniqueIndex(before, StatusPage.Service::monitor);
        MonitorNames names = new MonitorNames(handle, workspace, wanted.monitorIds());
        Map<String, StatusPage.Service> resolved = new LinkedHashMap<>();
        for (StatusPage.Service service : wanted.services()) {
            String id = known.containsKey(service.monitor())
                    ? service.monitor()
                    : names.get("monitors", service.monitor(), change.inConfig())
                            .id();
            StatusPage.Service previous = change.inConfig() ? null : known.get(id);
            String group = service.name() == null && service.group() == null && previous != null
                    ? previous.group()
                    : service.group();
            String name = service.name() != null
                    ? service.name()
                    : previous != null
                            ? previous.name()
                            : nameOfMonitor(handle, workspace, id).orElse("Service " + (resolved.size() + 1));
            resolved.putIfAbsent(id, new StatusPage.Service(id, name, group));
        }
        return List.copyOf(resolved.values());
    }

    /** The monitor's public name, or else its own name if that reveals no address. */
    private static Optional<String> nameOfMonitor(Handle handle, long workspace, String id) {
        Scope scope = new Scope(List.of(id), List.of());
        return scope.find(handle, workspace, 1).stream()
                .map(found -> found.monitor().spec())
                .filter(spec -> spec.publicName() != null || !revealsAddress(spec))
                .map(spec -> requireNonNullElse(spec.publicName(), spec.name()))
                .findAny();
    }

    /** Anything that looks like a host name counts, even another host's, except a version number or a name like Node.js. */
    private static boolean revealsAddress(MonitorSpec spec) {
        String name = spec.name().toLowerCase(Locale.ROOT);
        String host = spec.url() instanceof HostTarget target ? target.bareHost() : "";
        return name.contains("://")
                || spec.name().equals(MonitorSpec.automaticName(spec.url()))
                || (spec.url() instanceof HostTarget target
                        && !target.authority().matches("[\\w-]+")
                        && name.contains(target.authority()))
                || name.matches(".*\\w:\\d{2,5}\\b.*")
                || HOST_LIKE
                        .matcher(name)
                        .results()
                        .map(MatchResult::group)
                        .anyMatch(word -> host.contains(word)
                                || InetAddresses.isInetAddress(word)
                                || !word.matches(".*\\.(js|\\d+\\p{Alpha}?)"));
    }
}
