package com.vitrinaengine.net.call;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.net.connect.Connector;
import com.vitrinaengine.net.connect.NetworkThread;
import com.vitrinaengine.net.dns.Lookup;
import com.vitrinaengine.net.exchange.Exchange;
import com.vitrinaengine.net.exchange.Failure;
import com.vitrinaengine.net.exchange.NetworkFaults;
import com.vitrinaengine.net.exchange.Request;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.ssl.SslCloseCompletionEvent;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Optional;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** A call over one TCP connection. A subclass speaks the protocol. */
public abstract class ConnectionCall extends Call implements Connector.Listener {
    private final Connector connector;

    /** @param web whether the protocol is HTTP; see {@link Connector} */
    protected ConnectionCall(NetworkThread thread, Request request, boolean web) {
        super(thread, request);
        connector = new Connector(thread, request, web, stopwatch, this);
    }

    /** The connection is open and, if the target asks for it, secured. It is called again after {@link #startTls}. */
    protected abstract void opened(Channel connection);

    protected abstract void received(ByteBuffer bytes) throws Failure;

    /** The other side has hung up in good order. */
    protected abstract void closed() throws Failure;

    /** What to say of a connection that broke in the middle of an answer; nothing if no answer had begun. */
    protected abstract Optional<Fault> broken();

    /** What the call is waiting for, as a timeout's message words it. */
    protected abstract Phrase phase();

    protected abstract boolean isAnswered();

    /** Adds what the protocol has learnt, and frees what it holds. */
    protected Exchange withAnswer(Exchange exchange) {
        return exchange;
    }

    @Override
    public final void resolved(Runnable dial) {
        stopwatch.resolved();
        whenDueToDial(dial);
    }

    @Override
    public final void ready(Channel connection) {
        connection.pipeline().addLast(new Inbound());
        opened(connection);
    }

    @Override
    public final void fail(Fault fault) {
        finish(fault);
    }

    protected final void startTls(Channel connection) {
        connection.pipeline().remove(Inbound.class);
        stopwatch.beginPhase();
        connector.handshake(connection);
    }

    /** Returns whether the first bytes may be sent now, and otherwise ends the call. */
    protected final boolean clearToSend() {
        return clearToSend(connector.address());
    }

    protected final void countBody(int bytes) {
        connector.countBody(bytes);
    }

    protected final void write(Channel connection, byte[] bytes) {
        var unused = connection.writeAndFlush(Unpooled.wrappedBuffer(bytes));
    }

    /** Runs a step of reading the answer. Before the request has been sent, it drops the call instead. */
    protected final void afterSending(Step step) {
        if (!isSent()) {
            finish(Exchange.DROPPED); // A server may tire of a connection that is being held, which is not its fault.
        } else if (!isOver()) {
            guarded(step);
        }
    }

    protected final Fault hungUp(Phrase how) {
        return new Fault(
                Reason.CONNECTION_FAILED,
                "{0} accepted the connection, then {1} without answering. The application may have crashed, or a firewall may drop such requests.",
                connector.endpoint(),
                how);
    }

    @Override
    final Lookup lookup() {
        return connector.lookup();
    }

    @Override
    final Fault timedOut() {
        return isSent()
                ? NetworkFaults.timedOut(request.timeout(), phase(), connector.endpoint())
                : connector.timedOut();
    }

    @Override
    final Exchange conclude(Instant startedAt, @Nullable Fault fault) {
        Timings timings = stopwatch.timings(isAnswered());
        connector.close();
        return withAnswer(new Exchange(
                startedAt,
                connector.address(),
                connector.addresses(),
                timings,
                connector.judgement(),
                isSent(),
                null,
                Exchange.Extent.WHOLE,
                fault));
    }

    /** The last handler of the connection's pipeline. */
    private final class Inbound extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            ByteBuf bytes = (ByteBuf) message;
            afterSending(() -> received(bytes.nioBuffer()));
            bytes.release();
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            afterSending(ConnectionCall.this::closed);
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event instanceof SslCloseCompletionEvent closed && closed.isSuccess()) {
                channelInactive(context);
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
            Throwable cause = error instanceof DecoderException && error.getCause() != null ? error.getCause() : error;
            if (isOver()) {
                return;
            }
            if (cause instanceof IOException) {
                // TLS 1.3 tells a client that its handshake was refused only after the client has finished it.
                afterSending(() -> finish(broken().orElseGet(() -> cause instanceof SSLException
                        ? NetworkFaults.handshake(cause, connector.endpoint(), false)
                        : hungUp(Phrase.of("reset it")))));
            } else {
                bug(cause);
            }
        }
    }
}
