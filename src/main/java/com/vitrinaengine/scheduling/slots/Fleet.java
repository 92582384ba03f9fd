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
 * @param probes all that were ever registered
 * @param live those that take turns now, the built-in one first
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
    String lanOf(List<String> pins) {
        if (pins.isEmpty()) {
            return null;
        }
        List<String> lans = probes.stream()
                .map(RemoteProbe::location)
                .filter(location -> pins.contains(location.name()))
                .map(Location::lan)
                .filter(Objects::nonNull)
                .toList();
        return lans.size() == pins.size() && Set.copyOf(lans).size() == 1 ? lans.get(0) : null;
    }

    /**
     * The locations that take turns with a monitor. If none may dial its host's last address, any is asked all the
     * same: it sends nothing, but looks the name up again.
     */
    public List<Location> serving(ScheduledTarget target, ScheduledMonitor scheduled) {
        String kind = scheduled.rules.kind().id();
        List<Location> pinned = live.stream()
                .filter(location -> location.kinds().contains(kind)
                        && (scheduled.pins.isEmpty() || scheduled.pins.contains(location.name())))
                .toList();
        InetAddress address = target.origin.address;
        if (probes.isEmpty() || address == null) {
            return pinned;
        }
        List<Location> able = pinned.stream()
                .filter(location -> reach(location, target, scheduled).allows(address))
                .toList();
        return able.isEmpty() ? pinned : able;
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
                .map(scheduled -> Job.request(target.url, scheduled.rules, reach(location, target, scheduled)))
                .reduce(Request::widenedFor)
                .orElseThrow();
    }

    private AddressPolicy reach(Location location, ScheduledTarget target, ScheduledMonitor scheduled) {
        if (location.isLocal()) {
            return probes.isEmpty() || !scheduled.pins.isEmpty() || !isLeftToOthers(target.origin.address)
                    ? scheduled.policy()
                    : scheduled.policy().intersection(AddressPolicy.PUBLIC);
        }
        boolean atHome = location.lan() == null || location.lan().equals(scheduled.lan);
        AddressPolicy reach = scheduled
                .policy()
                .intersection(atHome ? new AddressPolicy(true, location.networks()) : AddressPolicy.PUBLIC);
        // Were its name to lead to a public address, each of the networks would ask that one site.
        return target.destination.lan() == null ? reach : reach.intersection(PRIVATE_ONLY);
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
