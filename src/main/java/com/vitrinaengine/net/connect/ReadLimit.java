package com.vitrinaengine.net.connect;

import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Reason;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.function.Consumer;

/**
 * Ends a connection that keeps sending without getting on with its answer. It stands before TLS and every parser, and so
 * bounds whatever they would pass over for ever: empty records and frames, pings, padding, chunk extensions.
 */
final class ReadLimit extends ChannelInboundHandlerAdapter {
    /** Room for a handshake, the largest headers that are read, and a frame that has not arrived whole. */
    private static final int ALLOWANCE = 512 * 1024;

    /** A read is work however few bytes it brings. */
    private static final int BYTES_PER_READ = 16;

    private static final Fault EXCEEDED = new Fault(
            Reason.INVALID_RESPONSE,
            "The server kept sending data that is no part of an answer, such as empty frames. Reading stopped after 512 KiB of it.");

    private final Consumer<Fault> exceeded;
    private long left = ALLOWANCE;

    ReadLimit(Consumer<Fault> exceeded) {
        this.exceeded = exceeded;
    }

    /** Raises the limit by bytes of the body, and by as much again for their framing. Bodies have their own limit. */
    void allowFor(int bodyBytes) {
        left += 2L * bodyBytes;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        left -= BYTES_PER_READ + ((ByteBuf) message).readableBytes();
        context.fireChannelRead(message);
        if (left < 0) {
            exceeded.accept(EXCEEDED);
        }
    }
}
