package com.vitrinaengine.core.net;

import java.net.InetAddress;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whom a check contacts: a target by its name, and a machine by its address. The owner of either can stop the check.
 *
 * @param address null if it is not known before the name is looked up
 */
public record Contact(Target target, @Nullable InetAddress address) {
    /** The target's {@link Target#hosts}, and the target with the dialled address in place of its name. */
    public List<HostTarget> hosts() {
        if (!(target instanceof HostTarget named)) {
            return List.of();
        }
        InetAddress dialled = address == null ? named.literal() : address;
        if (dialled == null) {
            return named.hosts();
        }
        Stream<HostTarget> byAddress = Stream.of(named.at(dialled), named.at(AddressPolicy.machine(dialled)));
        return Stream.concat(named.hosts().stream(), byAddress).distinct().toList();
    }
}
