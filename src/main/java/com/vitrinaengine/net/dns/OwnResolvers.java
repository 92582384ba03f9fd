package com.vitrinaengine.net.dns;

import com.google.common.base.Suppliers;
import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.net.AddressPolicy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Recognises this machine's resolvers by their addresses, so that a DNS check which names one as its server needs the same grant as a check which names no server. */
final class OwnResolvers {
    /** Cloudflare's, Google's and Quad9's, which tell this machine nothing that they would not tell anyone. */
    private static final Set<InetAddress> PUBLIC = Stream.of(
                    List.of("1.1.1.1", "1.0.0.1", "2606:4700:4700::1111", "2606:4700:4700::1001"),
                    List.of("8.8.8.8", "8.8.4.4", "2001:4860:4860::8888", "2001:4860:4860::8844"),
                    List.of("9.9.9.9", "149.112.112.112", "2620:fe::fe", "2620:fe::9"))
            .flatMap(List::stream)
            .map(InetAddresses::forString)
            .collect(Collectors.toUnmodifiableSet());

    private final Supplier<Set<InetAddress>> interfaces =
            Suppliers.memoizeWithExpiration(OwnResolvers::interfaceAddresses, Duration.ofMinutes(1));

    /** Whether a server is one of the resolvers. A resolver on this machine may listen on all of its addresses. */
    boolean isAmong(InetSocketAddress server, Collection<InetSocketAddress> resolvers) {
        InetAddress address = AddressPolicy.machine(server.getAddress());
        return !PUBLIC.contains(address)
                && resolvers.stream()
                        .filter(resolver -> resolver.getPort() == server.getPort())
                        .map(resolver -> AddressPolicy.machine(resolver.getAddress()))
                        .anyMatch(resolver ->
                                resolver.equals(address) || (isThisMachine(resolver) && isThisMachine(address)));
    }

    private boolean isThisMachine(InetAddress address) {
        return address.isLoopbackAddress()
                || address.isAnyLocalAddress()
                || interfaces.get().contains(address);
    }

    private static Set<InetAddress> interfaceAddresses() {
        try {
            return NetworkInterface.networkInterfaces()
                    .flatMap(NetworkInterface::inetAddresses)
                    .collect(Collectors.toSet());
        } catch (SocketException noInterface) {
            return Set.of();
        }
    }
}
