package com.vitrinaengine.net.icmp;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Longs;
import com.sun.jna.LastErrorException;
import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.net.call.DatagramCall;
import com.vitrinaengine.net.connect.NetworkThread;
import com.vitrinaengine.net.exchange.NetworkFaults;
import com.vitrinaengine.net.exchange.Request;
import com.vitrinaengine.store.Randoms;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** One echo request, whose payload is a random token and then the User-Agent. */
public final class EchoCall extends DatagramCall {
    /** The same whatever the host, so that a caller can tell it from a host's own faults. */
    public static final Fault FORBIDDEN = new Fault(
            Reason.PROBE_FAULT,
            "This machine does not let Vitrina send pings, so nothing is known of the host. Run sysctl -w net.ipv4.ping_group_range=\"0 2147483647\" there, or give Vitrina CAP_NET_RAW.");

    public static final Fault UNSUPPORTED = new Fault(
            Reason.PROBE_FAULT,
            "Vitrina cannot send pings from this machine, so nothing is known of the host. It needs Linux, and a temporary directory from which programs can be run.");

    private static final int EPERM = 1;
    private static final int EACCES = 13;
    private static final int EHOSTUNREACH = 113;

    private final EchoSockets sockets;
    private final String userAgent;
    private final long token = Longs.fromByteArray(Randoms.bytes(Long.BYTES));
    private @Nullable InetAddress address;

    public EchoCall(NetworkThread thread, Request request, EchoSockets sockets, String userAgent) {
        super(thread, request);
        this.sockets = sockets;
        this.userAgent = userAgent;
    }

    @Override
    protected void send(@Nullable InetAddress to) {
        address = requireNonNull(to);
        EchoSocket socket;
        try {
            socket = sockets.forFamilyOf(address);
        } catch (LinkageError | UnsupportedOperationException e) {
            finish(UNSUPPORTED);
            return;
        } catch (LastErrorException e) {
            finish(e.getErrorCode() == EPERM || e.getErrorCode() == EACCES ? FORBIDDEN : unsent(e));
            return;
        }
        try {
            socket.send(address, token, userAgent, () -> thread.loop().execute(() -> finish(null)));
        } catch (LastErrorException e) {
            Phrase noRoute = Phrase.of("There is no route to {0}. The machine may be off or unplugged.", addressText());
            finish(e.getErrorCode() == EHOSTUNREACH ? new Fault(Reason.NO_REPLY, noRoute) : unsent(e));
        }
    }

    @Override
    protected Fault unanswered() {
        return new Fault(
                Reason.NO_REPLY,
                "{0} did not answer a ping in {1}. The machine may be off, or a firewall may be dropping pings.",
                addressText(),
                Durations.format(request.timeout()));
    }

    @Override
    protected void release() {
        sockets.forget(token);
    }

    private Fault unsent(LastErrorException error) {
        return NetworkFaults.local(
                Phrase.of("reach {0}", addressText()),
                Phrase.verbatim(
                        Ascii.toLowerCase(String.valueOf(error.getMessage()).replaceFirst("^\\[\\d+] *", ""))));
    }

    private String addressText() {
        return InetAddresses.toAddrString(requireNonNull(address));
    }
}
