package com.vitrinaengine.net.icmp;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.sun.jna.LastErrorException;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A Linux ICMP socket, with a thread that waits for replies. It is a datagram socket where net.ipv4.ping_group_range
 * allows one, and otherwise a raw socket. Calls that the system refuses throw {@link LastErrorException}.
 */
final class EchoSocket {
    private static final int AF_INET = 2;
    private static final int AF_INET6 = 10;
    private static final int SOCK_DGRAM = 2;
    private static final int SOCK_RAW = 3;
    private static final int SOCK_CLOEXEC = 0x80000;
    private static final int MSG_DONTWAIT = 0x40;
    private static final int SHUT_RD = 0;
    private static final int SOL_SOCKET = 1;
    private static final int SO_SNDBUF = 7;
    private static final int SO_RCVBUF = 8;
    private static final int HEADER_BYTES = 8;

    @SuppressWarnings("IdentifierName")
    interface Libc extends Library {
        int socket(int domain, int type, int protocol) throws LastErrorException;

        int setsockopt(int socket, int level, int name, int[] value, int length);

        NativeLong sendto(int socket, byte[] message, NativeLong length, int flags, byte[] to, int toLength)
                throws LastErrorException;

        NativeLong recvfrom(int socket, byte[] buffer, NativeLong length, int flags, byte[] from, int[] fromLength);

        int shutdown(int socket, int how);

        int close(int socket);
    }

    private record PendingEcho(InetAddress from, Runnable onReply) {}

    private final Libc libc = Native.load("c", Libc.class);
    private final Map<Long, PendingEcho> pending = new ConcurrentHashMap<>();
    private final AtomicInteger sequence = new AtomicInteger();
    private final boolean v4;
    private final int descriptor;
    private volatile boolean closed;

    EchoSocket(boolean v4) {
        this.v4 = v4;
        descriptor = open();
        // Echoes to hosts that are off wait in the buffer for an ARP answer, and must leave room for the others.
        for (int buffer : List.of(SO_SNDBUF, SO_RCVBUF)) {
            libc.setsockopt(descriptor, SOL_SOCKET, buffer, new int[] {4 << 20}, Integer.BYTES);
        }
        Thread reader = new Thread(this::read, v4 ? "ping-v4" : "ping-v6");
        reader.setDaemon(true);
        reader.start();
    }

    /** @param onReply called on the socket's own thread */
    void send(InetAddress to, long token, String text, Runnable onReply) {
        byte[] payload = text.getBytes(US_ASCII);
        ByteBuffer packet = ByteBuffer.allocate(HEADER_BYTES + Long.BYTES + payload.length + payload.length % 2)
                .put((byte) (v4 ? 8 : 128))
                .put((byte) 0)
                .putShort((short) 0)
                .putShort((short) (token >> 48))
                .putShort((short) sequence.incrementAndGet())
                .putLong(token)
                .put(payload);
        packet.putShort(2, checksum(packet)); // The kernel replaces it wherever it computes its own.

        ByteBuffer address = ByteBuffer.allocate(v4 ? 16 : 28)
                .order(ByteOrder.nativeOrder())
                .putShort((short) (v4 ? AF_INET : AF_INET6))
                .put(addressOffset(), to.getAddress());
        pending.put(token, new PendingEcho(to, onReply));
        libc.sendto(
                descriptor,
                packet.array(),
                new NativeLong(packet.capacity()),
                MSG_DONTWAIT,
                address.array(),
                address.capacity());
    }

    void forget(long token) {
        pending.remove(token);
    }

    void close() {
        closed = true;
        libc.shutdown(descriptor, SHUT_RD); // wakes the reader, although it fails on a socket that is not connected
    }

    private int open() {
        int family = v4 ? AF_INET : AF_INET6;
        int icmp = v4 ? 1 : 58;
        try {
            return libc.socket(family, SOCK_DGRAM | SOCK_CLOEXEC, icmp);
        } catch (LastErrorException notInTheGroupRange) {
            return libc.socket(family, SOCK_RAW | SOCK_CLOEXEC, icmp);
        }
    }

    private void read() {
        byte[] packet = new byte[128];
        byte[] from = new byte[28];
        while (!closed) {
            int length = libc.recvfrom(
                            descriptor, packet, new NativeLong(packet.length), 0, from, new int[] {from.length})
                    .intValue();
            // A raw IPv4 socket gets the IP header too, whose first four bits no echo reply has.
            int start = v4 && packet[0] >> 4 == 4 ? (packet[0] & 0x0F) * 4 : 0;
            if (length >= start + HEADER_BYTES + Long.BYTES && packet[start] == (byte) (v4 ? 0 : 129)) {
                long token = ByteBuffer.wrap(packet).getLong(start + HEADER_BYTES);
                PendingEcho echo = pending.get(token);
                if (echo != null
                        && Arrays.equals(
                                echo.from().getAddress(),
                                Arrays.copyOfRange(from, addressOffset(), addressOffset() + (v4 ? 4 : 16)))) {
                    forget(token); // so that a flood of duplicates never reaches a network thread
                    echo.onReply().run();
                }
            }
        }
        libc.close(descriptor);
    }

    /** Within sockaddr_in or sockaddr_in6. */
    private int addressOffset() {
        return v4 ? 4 : 8;
    }

    /** RFC 1071. */
    private static short checksum(ByteBuffer packet) {
        int sum = 0;
        for (int i = 0; i < packet.capacity(); i += 2) {
            sum += packet.getChar(i);
            sum = (sum & 0xFFFF) + (sum >>> 16);
        }
        return (short) ~sum;
    }
}
