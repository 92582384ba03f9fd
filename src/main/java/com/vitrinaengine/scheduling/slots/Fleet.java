package com.vitrinaengine.scheduling.slots;

import com.vitrinaengine.check.Job;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.net.exchange.Request;
import com.vitrinaengine.probes.Location;
import com.vitrinaengine.probes.RemoteProbe;
import java.net.InetAddress;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The locations at one moment, and which of them may check what.
 *
 * @param probes every remote probe that was ever registered
 * @param live the locations that make checks now, the built-in probe first
 */
public record Fleet(List<RemoteProbe> probes, List<Location> live) {
    private static final AddressPolicy PRIVATE_ONLY = new AddressPolicy(false, AddressPolicy.OPERATOR.ranges());

    public static Fleet of(List<RemoteProbe> probes, boolean localProbe, Instant now) {
        return new Fleet(
                probes,
                Stream.concat(
                                localProbe ? Stream.of(Location.LOCAL) : Stream.empty(),
                                probes.stream()
                                        .filter(probe -> probe.takesTurns(now))
                                        .map(RemoteProbe::location))
                        .toList());
    }

    public boolean anyRemote() {
        return !probes.isEmpty() && probes.stream().anyMatch(probe -> !probe.revoked());
    }

    public Fleet localOnly() {
        return probes.isEmpty()
                ? this
                : new Fleet(probes, live.stream().filter(Location::isLocal).toList());
    }

    @Nullable
    String lanOf(List<String> pinnedTo) {
        if (pinnedTo.isEmpty()) {
            return null;
        }
        List<String> lans = probes.stream()
                .map(RemoteProbe::location)
                .filter(location -> pinnedTo.contains(location.name()))
                .map(Location::lan)
                .filter(Objects::nonNull)
                .toList();
        return lans.size() == pinnedTo.size() && Set.copyOf(lans).size() == 1 ? lans.get(0) : null;
    }

    /**
     * The locations that take turns to check a monitor. If none may dial the host's last address, all are returned: the
     * chosen location sends nothing, but looks the name up again.
     */
    public List<Location> serving(ScheduledTarget target, ScheduledMonitor scheduled) {
        String kind = scheduled.rules.kind().id();
        List<Location> pinned = live.stream()
                .filter(location -> location.kinds().contains(kind)
                        && (scheduled.pinnedTo.isEmpty() || scheduled.pinnedTo.contains(location.name())))
                .toList();
        InetAddress address = target.origin.address;
        if (probes.isEmpty() || address == null) {
            return pinned;
        }
        List<Location> allowed = pinned.stream()
                .filter(location -> policyAt(location, target, scheduled).allows(address))
                .toList();
        return allowed.isEmpty() ? pinned : allowed;
    }

    /** One request from a location for all of these monitors. */
    public Job job(Location location, ScheduledTarget target, List<ScheduledMonitor> monitors) {
        return new Job(
                monitors.stream().map(scheduled -> scheduled.rules).toList(),
                monitors.stream().map(scheduled -> scheduled.workspace).toList(),
                request(location, target, monitors));
    }

    public Request request(Location location, ScheduledTarget target, List<ScheduledMonitor> monitors) {
        return monitors.stream()
                .map(scheduled -> Job.request(target.url, scheduled.rules, policyAt(location, target, scheduled)))
                .reduce(Request::widenedFor)
                .orElseThrow();
    }

    private AddressPolicy policyAt(Location location, ScheduledTarget target, ScheduledMonitor scheduled) {
        if (location.isLocal()) {
            return probes.isEmpty() || !scheduled.pinnedTo.isEmpty() || !isLeftToOthers(target.origin.address)
                    ? scheduled.policy()
                    : scheduled.policy().intersection(AddressPolicy.PUBLIC);
        }
        boolean sameLan = location.lan() == null || location.lan().equals(scheduled.lan);
        AddressPolicy policy = scheduled
                .policy()
                .intersection(sameLan ? new AddressPolicy(true, location.networks()) : AddressPolicy.PUBLIC);
        // If a private name led to a public address, a probe in every named network would ask that one site.
        return target.destination.lan() == null ? policy : policy.intersection(PRIVATE_ONLY);
    }

    /** The built-in probe leaves a private network to the probes marked for it, and waits to learn where a name leads. */
    private boolean isLeftToOthers(@Nullable InetAddress address) {
        if (address != null && address.isLoopbackAddress()) {
            return false;
        }
        return probes.stream()
                .filter(probe -> !probe.revoked())
                .map(RemoteProbe::location)
                .filter(location ->
                        location.lan() == null && !location.networks().isEmpty())
                .anyMatch(location -> address == null
                        || new AddressPolicy(false, location.networks()).allows(address)
                        || AddressPolicy.isPublic(address));
    }
}
