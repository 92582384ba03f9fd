package com.vitrinaengine.net.connect;

import com.google.common.primitives.Ints;
import com.sun.management.UnixOperatingSystemMXBean;
import io.netty.channel.Channel;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelFuture;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.http.HttpClient;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * How connections leave this machine, which is directly. Checks, alerts, mail and calls to a Vitrina server all open their
 * connections here. The caller has already checked the address against the policy and the opt-outs.
 */
public final class Route {
    /** How many sockets may be open at once. The rest of the descriptors are kept for the database and the pages. */
    public static final int SOCKET_LIMIT = socketLimit();

    private final Semaphore sockets = new Semaphore(SOCKET_LIMIT);

    public enum Transport {
        TCP,
        UDP
    }

    /** Begins to connect, with no timeout of its own. Returns null if there is no socket to be had. */
    public @Nullable ChannelFuture connect(EventLoop loop, Transport transport, InetSocketAddress address) {
        if (!sockets.tryAcquire()) {
            return null;
        }
        Channel channel;
        try {
            channel = transport == Transport.TCP ? new NioSocketChannel() : new NioDatagramChannel();
        } catch (ChannelException e) {
            sockets.release();
            return null;
        }
        channel.closeFuture().addListener(closed -> sockets.release());
        channel.config().setConnectTimeoutMillis(0);
        var unused = loop.register(channel);
        return channel.connect(address);
    }

    /** For a library that needs a blocking socket. Such sockets are not counted: their threads bound their number. */
    public void connect(Socket socket, InetSocketAddress address, int timeoutMillis) throws IOException {
        socket.connect(address, timeoutMillis);
    }

    /** A builder for the JDK's HTTP client, which opens its own connections. */
    public HttpClient.Builder httpClient() {
        return HttpClient.newBuilder();
    }

    public int openSockets() {
        return SOCKET_LIMIT - sockets.availablePermits();
    }

    private static int socketLimit() {
        long descriptors = ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getMaxFileDescriptorCount()
                : 16_000;
        return Ints.saturatedCast(descriptors - Math.min(512, descriptors / 2));
    }
}
