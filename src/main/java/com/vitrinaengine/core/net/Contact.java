package com.vitrinaengine.core.net;

import java.net.InetAddress;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whom a check contacts: a target by its name, and a machine by its address. Either one's owner can stop it.
 *
 * @param address null if it is not known before the name is looked up
 */
public record Contact(Target target, @Nullable InetAddress address) {
    /** The sites that the target names, and the target's site with the address in place of the name. */
    public List<WebUrl> sites() {
        InetAddress dialled = address == null ? target.site().literal() : address;
        return dialled == null
                ? target.concerned()
                : Stream.concat(
                                target.concerned().stream(),
                                Stream.of(dialled, AddressPolicy.machine(dialled))
                                        .map(target.site()::at))
                        .distinct()
                        .toList();
    }
}
