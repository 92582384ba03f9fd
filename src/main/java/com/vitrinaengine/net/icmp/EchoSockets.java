package com.vitrinaengine.net.icmp;

import com.sun.jna.Platform;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One socket for each address family, shared by all pings. It is opened by the first ping that the system allows. */
public final class EchoSockets implements AutoCloseable {
    private final Map<Boolean, EchoSocket> byIsV4 = new ConcurrentHashMap<>();

    EchoSocket forFamilyOf(InetAddress address) {
        if (!Platform.isLinux()) {
            throw new UnsupportedOperationException();
        }
        return byIsV4.computeIfAbsent(address instanceof Inet4Address, EchoSocket::new);
    }

    void forget(long token) {
        byIsV4.values().forEach(socket -> socket.forget(token));
    }

    @Override
    public void close() {
        byIsV4.values().forEach(EchoSocket::close);
    }
}
