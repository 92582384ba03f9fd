package com.vitrinaengine.net.call;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Shorts;
import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.net.connect.NetworkThread;
import com.vitrinaengine.net.connect.Route;
import com.vitrinaengine.net.dns.NameService;
import com.vitrinaengine.net.dns.Resolver;
import com.vitrinaengine.net.exchange.NetworkFaults;
import com.vitrinaengine.net.exchange.Request;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.resolver.dns.DnsServerAddressStream;
import io.netty.util.concurrent.Future;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Asks one DNS question, bypassing our cache. A named server gets one datagram, from a port of its own, and is asked by TCP
 * only if its answer does not fit. This machine's resolvers are asked in turn until one answers.
 */
public final class QueryCall extends DatagramCall {
    private static final long NEXT_RESOLVER_AFTER_SECONDS = 2;
    private static final int HEADER_BYTES = 12;
    private static final int IS_RESPONSE = 0x80;
    private static final int IS_TRUNCATED = 0x02;
    private static final int SERVFAIL = 2;

    /** A late answer to an earlier question from the same port may come first, but not many. */
    private static final int MAX_STRAY_MESSAGES = 16;

    private final String name;
    private final byte[] query;
    private final Consumer<byte[]> answer;
    private final List<Channel> channels = new ArrayList<>(1);
    private @Nullable InetSocketAddress namedServer;
    private @Nullable Future<?> nextResolver;
    private boolean byTcp;

    /** @param answer given the response, before the call ends */
    public QueryCall(NetworkThread thread, Request request, String name, byte[] query, Consumer<byte[]> answer) {
        super(thread, request);
        this.name = name;
        this.query = query;
        this.answer = answer;
    }

    @Override
    protected void send(@Nullable InetAddress to) {
        NameService names = network.names();
        InetSocketAddress server =
                to == null ? null : new InetSocketAddress(to, request.target().port());
        if (!request.policy().resolver() && (server == null || names.isOwnResolver(server, name))) {
            finish(Fault.RESOLVER_NOT_ALLOWED);
        } else if (server == null) {
            askResolvers(names.servers().nameServerAddressStream(name));
        } else {
            namedServer = server;
            ask(server, false);
        }
    }

    @Override
    protected Fault unanswered() {
        return namedServer == null
                ? NetworkFaults.lookupTimedOut(request)
                : new Fault(
                        Reason.TIMEOUT,
                        "The name server {0} gave no answer in {1}. It may be off, or a firewall may be dropping packets.",
                        NetworkFaults.endpoint(namedServer.getAddress(), request.target()),
                        Durations.format(request.timeout()));
    }

    @Override
    protected void release() {
        if (nextResolver != null) {
            nextResolver.cancel(false);
        }
        for (Channel channel : channels) {
            var unused = channel.close();
        }
    }

    private void askResolvers(DnsServerAddressStream resolvers) {
        nextResolver =
                thread.loop().schedule(() -> askResolvers(resolvers), NEXT_RESOLVER_AFTER_SECONDS, TimeUnit.SECONDS);
        ask(resolvers.next(), false);
    }

    private void ask(InetSocketAddress server, boolean tcp) {
        ChannelFuture connecting =
                network.route().connect(thread.loop(), tcp ? Route.Transport.TCP : Route.Transport.UDP, server);
        if (connecting == null) {
            finish(NetworkFaults.NO_SOCKET);
            return;
        }
        Channel channel = connecting.channel();
        channels.add(channel);
        if (tcp) {
            channel.pipeline().addLast(new LengthFieldBasedFrameDecoder(65_537, 0, 2, 0, 2));
        }
        channel.pipeline().addLast(new AnswerHandler(server, tcp));

        boolean atOnce = connecting.isDone();
        connecting.addListener(done -> {
            if (done.isSuccess()) {
                var unused = channel.writeAndFlush(Unpooled.wrappedBuffer(
                        tcp ? Bytes.concat(Shorts.toByteArray((short) query.length), query) : query));
            } else if (namedServer != null) {
                finish(NetworkFaults.connecting(done.cause(), atOnce, server.getAddress(), request.target()));
            }
        });
    }

    private final class AnswerHandler extends SimpleChannelInboundHandler<Object> {
        private final InetSocketAddress server;
        private final boolean tcp;
        private int messages;

        AnswerHandler(InetSocketAddress server, boolean tcp) {
            this.server = server;
            this.tcp = tcp;
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, Object message) {
            if (isOver()) {
                return;
            }
            if (++messages > MAX_STRAY_MESSAGES) {
                giveUp(context);
                return;
            }
            byte[] bytes = ByteBufUtil.getBytes(
                    message instanceof DatagramPacket packet ? packet.content() : (ByteBuf) message);
            if (bytes.length < HEADER_BYTES
                    || bytes[0] != query[0]
                    || bytes[1] != query[1]
                    || (bytes[2] & IS_RESPONSE) == 0) {
                return;
            }
            if ((bytes[2] & IS_TRUNCATED) != 0 && !tcp) {
                if (!byTcp) {
                    byTcp = true;
                    ask(server, true);
                }
            } else if (namedServer == null && (bytes[3] & 0x0F) == SERVFAIL) {
                finish(NetworkFaults.lookupFailed(request.target().host(), Resolver.SERVFAIL));
            } else {
                answer.accept(bytes);
                finish(null);
            }
        }

        /** Ends the call only for a named server: the next of this machine's resolvers may still answer. */
        private void giveUp(ChannelHandlerContext context) {
            var unused = context.close();
            if (namedServer != null) {
                finish(new Fault(
                        Reason.INVALID_RESPONSE,
                        "The name server {0} keeps sending messages that do not answer the question.",
                        NetworkFaults.endpoint(namedServer.getAddress(), request.target())));
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
            if (namedServer != null) {
                finish(NetworkFaults.connecting(
                        error instanceof PortUnreachableException ? new ConnectException() : error,
                        false,
                        server.getAddress(),
                        request.target()));
            }
        }
    }
}
