package com.vitrinaengine.net.connect;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.net.EgressLoop;
import com.vitrinaengine.net.exchange.Exchange;
import com.vitrinaengine.net.exchange.Failure;
import com.vitrinaengine.net.exchange.Faults;
import com.vitrinaengine.net.exchange.Request;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.ssl.SslCloseCompletionEvent;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One connection from lookup to hang-up, on one thread and under one deadline. A subclass speaks the protocol. */
@ChannelHandler.Sharable // only so that it can go back into its one pipeline after a handshake
public abstract class Call extends ChannelInboundHandlerAdapter implements Connector.Listener {
    private static final Logger LOG = LoggerFactory.getLogger(Call.class);

    protected final Egress.Shared shared;
    protected final Request request;
    protected final Stopwatch stopwatch;

    private final EgressLoop egressLoop;
    private final CompletableFuture<Exchange> outcome = new CompletableFuture<>();
    private final Connector connector;
    private final Instant startedAt;
    private final OwnTrouble ownTrouble;

    private @Nullable Future<?> deadline;

    private boolean sent;
    private boolean over;

    /** @param web whether the protocol is HTTP; see {@link Connector} */
    protected Call(Egress.Shared shared, EgressLoop egressLoop, Request request, boolean web) {
        this.shared = shared;
        this.egressLoop = egressLoop;
        this.request = request;

        startedAt = shared.time().now().truncatedTo(ChronoUnit.MILLIS);
        stopwatch = new Stopwatch(egressLoop::nanos);
        connector = new Connector(shared, egressLoop, request, web, stopwatch, this);
        ownTrouble = new OwnTrouble(shared.overload(), egressLoop::stalledNanos, request);
    }

    /** The connection is open and, if the URL asks for it, secured. It is called again after {@link #startTls}. */
    protected abstract void begin(Channel connection);

    protected abstract void received(ByteBuffer bytes) throws Failure;

    /** The other side has hung up in good order. */
    protected abstract void closed() throws Failure;

    /** What to say of a connection that broke in the middle of an answer; nothing if none had begun. */
    protected abstract Optional<Fault> broken();

    /** What it is waiting for, as a timeout's message words it. */
    protected abstract Phrase phase();

    protected abstract boolean isAnswered();

    /** Adds what the protocol has learnt, and frees what it holds. */
    protected Exchange conclude(Exchange bare) {
        return bare;
    }

    public final CompletableFuture<Exchange> start() {
        watchDeadline();
        guarded(connector::start);
        return outcome;
    }

    @Override
    public final void ready(Channel connection) {
        connection.pipeline().addLast(this);
        begin(connection);
    }

    protected final void startTls(Channel connection) {
        connection.pipeline().remove(this);
        stopwatch.beginPhase();
        connector.handshake(connection);
    }

    /** Runs the first exchange once it keeps its distance from the target's last one, unless that is too late. */
    protected final void whenDue(Runnable exchange) {
        connector.holdUntil(
                request.pacing().gap() == null
                        ? Long.MIN_VALUE
                        : request.pacing().gap().sendFrom(),
                () -> guarded(() -> now(exchange)));
    }

    protected final void now(Runnable exchange) {
        // Asked again at the last moment, since connecting can take many seconds.
        if (request.isStoppedBy(shared.optedOut()) || request.isStoppedAt(connector.address(), shared.optedOut())) {
            fail(Fault.OPTED_OUT);
        } else if (request.pacing().gap() != null
                && !request.pacing().gap().sending(shared.time().steadyMillis())) {
            fail(Exchange.DROPPED);
        } else {
            sent = true;
            exchange.run();
        }
    }

    /** Only a body lets a connection go on past its {@link ReadLimit}. */
    protected final void countBody(int bytes) {
        connector.readLimit().allowFor(bytes);
    }

    protected final void write(Channel connection, byte[] bytes) {
        stopwatch.sent();
        var unused = connection.writeAndFlush(Unpooled.wrappedBuffer(bytes));
    }

    @Override
    public final void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        afterSending(() -> received(bytes.nioBuffer()));
        bytes.release();
    }

    @Override
    public final void channelInactive(ChannelHandlerContext context) {
        afterSending(this::closed);
    }

    protected final void afterSending(Step step) {
        if (!sent) {
            fail(Exchange.DROPPED); // A server may tire of a connection that is being held, which is not its fault.
        } else if (!over) {
            guarded(step);
        }
    }

    protected interface Step {
        void run() throws Failure;
    }

    private void guarded(Step step) {
        try {
            step.run();
        } catch (Failure e) {
            fail(e.fault());
        } catch (RuntimeException e) {
            bug(e);
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof SslCloseCompletionEvent closed && closed.isSuccess()) {
            channelInactive(context);
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
        Throwable cause = error instanceof io.netty.handler.codec.DecoderException && error.getCause() != null
                ? error.getCause()
                : error;
        if (over) {
            return;
        }
        if (!(cause instanceof IOException)) {
            bug(cause);
        } else if (!sent) {
            fail(Exchange.DROPPED);
        } else {
            // TLS 1.3 tells a client that its handshake was refused only after the client has finished it.
            fail(broken().orElseGet(() -> cause instanceof SSLException
                    ? Faults.handshake(cause, connector.endpoint(), false)
                    : hungUp(Phrase.of("reset it"))));
        }
    }

    protected final Fault hungUp(Phrase how) {
        return new Fault(
                Reason.CONNECTION_FAILED,
                "{0} accepted the connection, then {1} without answering. The application may have crashed, or a firewall may drop such requests.",
                connector.endpoint(),
                how);
    }

    private void watchDeadline() {
        long left = request.timeout().toNanos() - stopwatch.elapsed();
        if (left > 0) {
            deadline = egressLoop.loop().schedule(this::watchDeadline, left, TimeUnit.NANOSECONDS);
        } else if (!sent) {
            fail(connector.timedOut());
        } else {

            fail(Faults.timedOut(request.timeout(), phase(), connector.endpoint()));
        }
    }

    @Override
    public void fail(Fault fault) {
        finish(fault);
    }

    @Override
    public void bug(Throwable error) {
        LOG.error("A request to {} failed inside Vitrina", request.target().origin(), error);
        finish(Faults.INTERNAL);
    }

    protected final void finish(@Nullable Fault cause) {
        if (over) {
            return;
        }
        over = true;
        Timings timings = stopwatch.stop(isAnswered());
        Fault fault = ownTrouble.reassign(cause);
        if (deadline != null) {
            deadline.cancel(false);
        }
        connector.close();
        Exchange exchange = conclude(new Exchange(
                startedAt,
                connector.address(),
                connector.addresses(),
                timings,
                connector.judgement().certificate(),
                connector.judgement().fault(),
                sent,
                null,
                Exchange.Reading.WHOLE,
                fault));
        if (fault != null && fault.reason() == Reason.DNS_FAILED) {
            var unused = connector
                    .resolverWorks()
                    .thenAccept(works ->
                            outcome.complete(works ? exchange : Exchange.unsent(startedAt, Fault.RESOLVER_DOWN)));
        } else {
            outcome.complete(exchange);
        }
    }
}
