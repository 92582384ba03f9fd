package com.vitrinaengine.net.call;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.net.connect.NetworkThread;
import com.vitrinaengine.net.exchange.Dialogue;
import com.vitrinaengine.net.exchange.Failure;
import com.vitrinaengine.net.exchange.Request;
import io.netty.channel.Channel;
import io.netty.handler.ssl.SslHandler;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A call that holds a {@link Dialogue}. If the other side hangs up first, that is its fault. */
public final class DialogueCall extends ConnectionCall {
    private static final long FAREWELL_MILLIS = 500;

    private final Dialogue dialogue;
    private @Nullable Channel connection;
    private Dialogue.Then doing = Dialogue.Then.READ;
    private boolean answered;

    public DialogueCall(NetworkThread thread, Request request, Dialogue dialogue) {
        super(thread, request, false);
        this.dialogue = dialogue;
    }

    /** Here the connection is itself the request. Its dialling has kept the minimum gap, so nothing is held again. */
    @Override
    protected void opened(Channel channel) {
        if (connection != null) {
            proceed(dialogue.secured(stopwatch.stop(answered)));
            return;
        }
        connection = channel;
        if (clearToSend()) {
            stopwatch.sent();
            proceed(dialogue.connected(stopwatch.stop(false)));
        }
    }

    @Override
    protected void received(ByteBuffer bytes) throws Failure {
        if (doing == Dialogue.Then.LEAVE) {
            proceed(Dialogue.Next.HANG_UP);
            return;
        }
        if (!answered) {
            answered = true;
            stopwatch.firstByte();
        }
        proceed(dialogue.received(bytes, stopwatch.stop(true)));
    }

    @Override
    protected void closed() {
        // A handshake that is cut short reports itself.
        if (doing != Dialogue.Then.START_TLS) {
            finish(doing == Dialogue.Then.LEAVE ? null : broken().orElseGet(() -> hungUp(Phrase.of("closed it"))));
        }
    }

    @Override
    protected Optional<Fault> broken() {
        return answered
                ? Optional.of(new Fault(
                        Reason.INCOMPLETE_RESPONSE, "The server hung up while Vitrina was {0}.", dialogue.awaited()))
                : Optional.empty();
    }

    @Override
    protected Phrase phase() {
        return doing == Dialogue.Then.START_TLS ? Phrase.of("during the TLS handshake") : dialogue.awaited();
    }

    @Override
    protected boolean isAnswered() {
        return answered;
    }

    private void proceed(Dialogue.Next next) {
        Channel channel = requireNonNull(connection);
        doing = next.then();
        if (!next.text().isEmpty()) {
            write(channel, next.text().getBytes(ISO_8859_1));
        }
        switch (doing) {
            case READ -> {}
            case START_TLS -> startTls(channel);
            case LEAVE -> {
                var unused = channel.eventLoop().schedule(() -> finish(null), FAREWELL_MILLIS, TimeUnit.MILLISECONDS);
            }
            case HANG_UP -> {
                // TLS gets its goodbye, which servers log the lack of.
                Optional.ofNullable(channel.pipeline().get(SslHandler.class)).ifPresent(tls -> {
                    var unused = tls.closeOutbound();
                });
                finish(null);
            }
        }
    }
}
