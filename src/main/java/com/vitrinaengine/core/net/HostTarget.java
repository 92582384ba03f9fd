package com.vitrinaengine.core.net;

import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** A target that has a host: what is looked up, dialled, and checked against the opt-outs. */
public sealed interface HostTarget extends Target permits WebUrl, Endpoint {
    /** Lower-case ASCII. An IPv6 address keeps its brackets. */
    String host();

    /** {@link Endpoint#NO_PORT} if none is dialled. */
    int port();

    /** Whether a connection needs TLS. For a check, it begins with the handshake. */
    boolean secure();

    /** Targets of one origin are spread over the minute together, and share what is known of the host's address. */
    String origin();

    /** The same target with an address in place of its host. */
    HostTarget at(InetAddress address);

    /** The host, with the port unless that is the web's usual one: the Host header, and the signature's {@code @authority}. */
    default String authority() {
        return port() == (secure() ? 443 : 80) ? host() : host() + ":" + port();
    }

    /** The host without a final dot, as SNI and certificates name it. */
    default String bareHost() {
        String host = host();
        return host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
    }

    /** The host's address if it is an IP literal. */
    default @Nullable InetAddress literal() {
        return HostParser.literal(host());
    }

    /** Whether the host's name stands for loopback, in both families, without any DNS. */
    default boolean isLocalhost() {
        return bareHost().equals("localhost") || bareHost().endsWith(".localhost");
    }

    /** Whether what is sent to it is safe from the network: by TLS, or on loopback. */
    default boolean isFitForSecrets() {
        InetAddress literal = literal();
        return secure() || (literal == null ? bareHost().equals("localhost") : literal.isLoopbackAddress());
    }

    /** Whether the host can only be on a private network, as far as its name tells. */
    default boolean isPrivate() {
        InetAddress literal = literal();
        return literal == null ? HostParser.isPrivateName(bareHost()) : !AddressPolicy.isPublic(literal);
    }
}
