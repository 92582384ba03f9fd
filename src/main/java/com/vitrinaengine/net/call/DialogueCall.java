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

/** A call that holds a {@link Dialogue}. If the other side hangs up first, that is the server's fault. */
public final class DialogueCall extends ConnectionCall {
    private static final long QUIT_WAIT_MILLIS = 500;

    private final Dialogue dialogue;
    private @Nullable Channel connection;
    private Dialogue.Action action = Dialogue.Action.READ;
    private boolean answered;

    public DialogueCall(NetworkThread thread, Request request, Dialogue dialogue) {
        super(thread, request, false);
        this.dialogue = dialogue;
    }

    /** Here the connection is itself the request. Its dialling has kept the minimum gap, so nothing is held again. */
    @Override
    protected void opened(Channel channel) {
        if (connection != null) {
            proceed(dialogue.secured(stopwatch.timings(answered)));
            return;
        }
        connection = channel;
        if (clearToSend()) {
            stopwatch.sent();
            proceed(dialogue.connected(stopwatch.timings(false)));
        }
    }

    @Override
    protected void received(ByteBuffer bytes) throws Failure {
        if (action == Dialogue.Action.QUIT) {
            proceed(Dialogue.Next.HANG_UP);
            return;
        }
        if (!answered) {
            answered = true;
            stopwatch.firstByte();
        }
        proceed(dialogue.received(bytes, stopwatch.timings(true)));
    }

    @Override
    protected void closed() {
        // A handshake that is cut short reports itself.
        if (action != Dialogue.Action.START_TLS) {
            finish(action == Dialogue.Action.QUIT ? null : broken().orElseGet(() -> hungUp(Phrase.of("closed it"))));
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
        return action == Dialogue.Action.START_TLS ? Phrase.of("during the TLS handshake") : dialogue.awaited();
    }

    @Override
    protected boolean isAnswered() {
        return answered;
    }

    private void proceed(Dialogue.Next next) {
        Channel channel = requireNonNull(connection);
        action = next.action();
        if (!next.text().isEmpty()) {
            write(channel, next.text().getBytes(ISO_8859_1));
        }
        switch (action) {
            case READ -> {}
            case START_TLS -> startTls(channel);
            case QUIT -> {
                var unused = channel.eventLoop().schedule(() -> finish(null), QUIT_WAIT_MILLIS, TimeUnit.MILLISECONDS);
            }
            case HANG_UP -> {
                // Sends TLS's close_notify, since servers log an error without it.
                Optional.ofNullable(channel.pipeline().get(SslHandler.class)).ifPresent(tls -> {
                    var unused = tls.closeOutbound();
                });
                finish(null);
            }
        }
    }
}
