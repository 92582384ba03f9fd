package com.vitrinaengine.net.dns;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.api.Test;

class OwnResolversTest {
    private final OwnResolvers own = new OwnResolvers();

    @Test
    void aResolverIsKnownByItsAddressAndPort() {
        List<InetSocketAddress> resolvers = List.of(at("198.51.100.1", 53), at("198.51.100.2", 53));

        assertThat(List.of(at("198.51.100.2", 53), at("64:ff9b::198.51.100.2", 53)))
                .allMatch(it -> own.isAmong(it, resolvers));
        assertThat(List.of(at("198.51.100.2", 54), at("198.51.100.3", 53), at("127.0.0.1", 53)))
                .noneMatch(it -> own.isAmong(it, resolvers));
    }

    @Test
    void aResolverOnThisMachineIsKnownAtItsOtherAddresses() {
        assertThat(List.of(at("127.0.0.1", 53), at("::1", 53)))
                .allMatch(it -> own.isAmong(it, List.of(at("127.0.0.53", 53))));
    }

    @Test
    void aWellKnownPublicResolverCanBeNamedWhereTheMachineUsesItToo() {
        assertThat(own.isAmong(at("9.9.9.9", 53), List.of(at("9.9.9.9", 53)))).isFalse();
    }

    private static InetSocketAddress at(String address, int port) {
        return new InetSocketAddress(InetAddresses.forString(address), port);
    }
}
