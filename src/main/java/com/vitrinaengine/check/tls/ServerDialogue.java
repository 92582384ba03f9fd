package com.vitrinaengine.check.tls;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Evaluation;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.net.HostTarget;
import com.vitrinaengine.net.exchange.Dialogue;
import com.vitrinaengine.net.exchange.Failure;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One visit to a server: its greeting, STARTTLS if any monitor wants it, and an orderly quit whatever came of them. */
final class ServerDialogue implements Dialogue {
    private static final int MAX_BYTES = 16 * 1024;
    private static final Pattern PUBLIC_HOST = Pattern.compile("\\+https?://(\\[[^]]*]|[^:/]*)");

    private enum Stage {
        GREETING,
        EHLO,
        STARTTLS
    }

    private final Protocol protocol;
    private final String endpoint;
    private final boolean upgrade;
    private final String userAgent;
    private final StringBuilder line = new StringBuilder();
    private Stage stage = Stage.GREETING;
    private int bytesRead;
    private boolean offersStartTls;
    private @Nullable Timings greeted;
    private @Nullable Timings secured;
    private @Nullable Fault refusal;

    ServerDialogue(Protocol protocol, HostTarget target, boolean upgrade, String userAgent) {
        this.protocol = protocol;
        this.upgrade = upgrade;
        this.userAgent = userAgent;
        endpoint = target.host() + ":" + target.port();
    }

    /** @param fault why the connection ended early, if it did */
    Evaluation evaluate(boolean wantsStartTls, Duration timeout, @Nullable Fault fault) {
        Timings done = wantsStartTls ? secured : greeted;
        if (done == null) {
            return Evaluation.of(refusal != null ? refusal : requireNonNull(fault));
        }
        Phrase message = protocol == Protocol.NONE
                ? Phrase.of("{0} completed the TLS handshake.", endpoint)
                : wantsStartTls
                        ? Phrase.of("{0} answered as {1}, and started TLS.", endpoint, protocol.title)
                        : Phrase.of("{0} answered as {1}.", endpoint, protocol.title);
        return Evaluation.answered(message, done, timeout);
    }

    @Override
    public Next connected(Timings soFar) {
        if (protocol == Protocol.NONE) {
            greeted = soFar;
            return Next.HANG_UP;
        }
        return protocol == Protocol.POSTGRES ? new Next(protocol.startTls, Action.READ) : Next.READ;
    }

    @Override
    public Next received(ByteBuffer bytes, Timings soFar) throws Failure {
        if (protocol == Protocol.POSTGRES) {
            return postgres(bytes, soFar);
        }
        while (bytes.hasRemaining()) {
            if (++bytesRead > MAX_BYTES) {
                throw new Failure(
                        Reason.INVALID_RESPONSE, "{0} sent more than 16 KiB without finishing its answer.", endpoint);
            }
            char next = (char) (bytes.get() & 0xFF);
            if (next != '\n') {
                line.append(next);
                continue;
            }
            Protocol.Reply reply = protocol.read(line.toString(), stage == Stage.GREETING);
            offersStartTls |= stage == Stage.EHLO && line.toString().matches("(?i)250[ -]STARTTLS\\s*");
            line.setLength(0);
            if (reply.meaning() == Protocol.Meaning.WRONG_PROTOCOL) {
                throw wrongProtocol();
            }
            if (reply.meaning() != Protocol.Meaning.MORE) {
                return reply.meaning() == Protocol.Meaning.YES ? accepted(soFar) : quit(refused(reply.word()));
            }
        }
        return Next.READ;
    }

    @Override
    public Next secured(Timings soFar) {
        secured = soFar;
        return quit(null);
    }

    @Override
    public Phrase awaited() {
        return stage == Stage.GREETING && protocol != Protocol.POSTGRES
                ? Phrase.of("waiting for the greeting")
                : Phrase.of("waiting for the answer to {0}", protocol == Protocol.POSTGRES ? "SSLRequest" : stage);
    }

    /** After a yes the server expects a handshake, and logs an error if none comes, so the handshake is made in any case. */
    private Next postgres(ByteBuffer bytes, Timings soFar) throws Failure {
        byte answer = bytes.get();
        if (answer == 'E' && bytes.hasRemaining()) {
            return quit(new Fault(
                    Reason.UNEXPECTED_STATUS,
                    "{0} turned the connection down with an error. The machine may be out of memory or processes.",
                    endpoint));
        }
        if ((answer != 'S' && answer != 'N') || bytes.hasRemaining()) {
            throw wrongProtocol();
        }
        greeted = soFar;
        return answer == 'S'
                ? Next.START_TLS
                : quit(new Fault(
                        Reason.STARTTLS_FAILED,
                        "{0} does not offer TLS. Turn ssl on there, or set starttls to false.",
                        endpoint));
    }

    private Next accepted(Timings soFar) {
        if (stage == Stage.STARTTLS) {
            return Next.START_TLS;
        }
        if (stage == Stage.EHLO && !offersStartTls) {
            return quit(new Fault(
                    Reason.STARTTLS_FAILED,
                    "{0} does not offer STARTTLS, so mail to it travels in the clear. Look at its TLS settings, or set starttls to false.",
                    endpoint));
        }
        greeted = requireNonNullElse(greeted, soFar);
        if (!upgrade) {
            return quit(null);
        }
        stage = protocol == Protocol.SMTP && stage == Stage.GREETING ? Stage.EHLO : Stage.STARTTLS;
        return new Next(stage == Stage.EHLO ? "EHLO " + ownName() + "\r\n" : protocol.startTls, Action.READ);
    }

    private Fault refused(String word) {
        return stage == Stage.GREETING
                ? new Fault(
                        Reason.UNEXPECTED_STATUS,
                        "{0} greeted with {1}, and so refuses service. It may be overloaded, shutting down, or blocking this address.",
                        endpoint,
                        word)
                : new Fault(
                        Reason.STARTTLS_FAILED,
                        "{0} answered {1} to {2}. Look at its TLS settings and its certificate's files, or set starttls to false.",
                        endpoint,
                        word,
                        stage);
    }

    private Next quit(@Nullable Fault why) {
        refusal = why;
        return protocol.quitCommand.isEmpty() ? Next.HANG_UP : new Next(protocol.quitCommand, Action.QUIT);
    }

    private Failure wrongProtocol() {
        return new Failure(
                Reason.INVALID_RESPONSE,
                "What answers at {0} does not speak {1}. Another service may be on this port.",
                endpoint,
                protocol.title);
    }

    /** The instance's public host. RFC 5321 wants an address in brackets. */
    private String ownName() {
        String host = PUBLIC_HOST
                .matcher(userAgent)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        return host.startsWith("[")
                ? "[IPv6:" + host.substring(1)
                : InetAddresses.isInetAddress(host) ? "[" + host + "]" : host;
    }
}
