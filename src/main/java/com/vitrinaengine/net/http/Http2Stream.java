package com.vitrinaengine.net.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import com.google.common.primitives.Ints;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.net.exchange.Failure;
import com.vitrinaengine.net.exchange.Request;
import com.vitrinaengine.net.exchange.ResponseHead;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.netty.handler.codec.http2.DefaultHttp2HeadersFrame;
import io.netty.handler.codec.http2.Http2ChannelDuplexHandler;
import io.netty.handler.codec.http2.Http2DataFrame;
import io.netty.handler.codec.http2.Http2Error;
import io.netty.handler.codec.http2.Http2Exception;
import io.netty.handler.codec.http2.Http2FrameCodec;
import io.netty.handler.codec.http2.Http2FrameCodecBuilder;
import io.netty.handler.codec.http2.Http2GoAwayFrame;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.handler.codec.http2.Http2HeadersFrame;
import io.netty.handler.codec.http2.Http2ResetFrame;
import io.netty.handler.codec.http2.Http2Settings;
import io.netty.util.ReferenceCountUtil;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One GET and its response over HTTP/2, as the frames of Netty's codec. */
final class Http2Stream extends Http2ChannelDuplexHandler {
    /** More than is ever read of a body, so that the server never has to wait for us. */
    private static final int WINDOW = 16 << 20;

    private final ResponseParser.Listener listener;
    /** Runs each step of reading, and ends the call if the step throws or returns true. */
    private final Consumer<ReadStep> steps;

    private @Nullable ChannelHandlerContext context;
    private boolean headReceived;

    interface ReadStep {
        /** Returns whether the response is over. */
        boolean run() throws Failure;
    }

    /**
     * Inserts the HTTP/2 codec just before the call's own handler, the last of the pipeline. This is done at once,
     * because a server may send its settings before our request.
     */
    Http2Stream(Channel connection, ResponseParser.Listener listener, Consumer<ReadStep> steps) {
        this.listener = listener;
        this.steps = steps;
        Http2Settings settings = new Http2Settings()
                .pushEnabled(false)
                .initialWindowSize(WINDOW)
                .maxHeaderListSize(ResponseParser.MAX_HEAD);
        Http2FrameCodec codec = Http2FrameCodecBuilder.forClient()
                .initialSettings(settings)
                .gracefulShutdownTimeoutMillis(0)
                .build();
        String last = connection.pipeline().lastContext().name();
        connection.pipeline().addBefore(last, null, codec).addBefore(last, null, this);
    }

    @Override
    protected void handlerAdded0(ChannelHandlerContext added) {
        context = added;
    }

    void send(Request request, Map<String, String> fields) {
        Http2Headers headers = new DefaultHttp2Headers()
                .method("GET")
                .scheme("https")
                .authority(request.url().authority())
                .path(request.url().target());
        fields.forEach((name, value) -> headers.add(Ascii.toLowerCase(name), value));
        ChannelHandlerContext out = requireNonNull(context);
        out.writeAndFlush(new DefaultHttp2HeadersFrame(headers, true).stream(newStream()))
                .addListener(written -> {
                    if (!written.isSuccess()) {
                        exceptionCaught(out, written.cause());
                    }
                });
    }

    /** Whether the response's headers have come. */
    boolean begun() {
        return headReceived;
    }

    static Failure cutOff() {
        return new Failure(
                Reason.INCOMPLETE_RESPONSE,
                "The HTTP/2 stream ended before the body did. The application may have crashed, or a proxy cut it off.");
    }

    @Override
    public void channelRead(ChannelHandlerContext ignored, Object frame) {
        try {
            if (frame instanceof Http2HeadersFrame headers) {
                steps.accept(() -> !head(headers.headers()) || headers.isEndStream());
            } else if (frame instanceof Http2DataFrame data) {
                steps.accept(() -> data(data));
            } else if (frame instanceof Http2ResetFrame reset) {
                stopped(reset.errorCode());
            } else if (frame instanceof Http2GoAwayFrame away && (away.errorCode() != 0 || away.lastStreamId() == 0)) {
                stopped(away.errorCode());
            }
        } finally {
            ReferenceCountUtil.release(frame);
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext from, Throwable error) {
        if (Throwables.getCausalChain(error).stream().noneMatch(Http2Exception.class::isInstance)) {
            from.fireExceptionCaught(error);
            return;
        }
        // The codec's own message may quote the answer.
        steps.accept(() -> {
            throw headReceived ? cutOff() : malformed();
        });
    }

    /** Returns whether to go on. */
    private boolean head(Http2Headers fields) throws Failure {
        if (headReceived) {
            return true; // trailers
        }
        listener.responseBegins();
        Integer status = Ints.tryParse(String.valueOf(fields.status()));
        if (status == null || status < 100 || status > 999) {
            throw malformed();
        }
        if (status < 200) {
            return true;
        }
        Map<String, List<String>> kept = new HashMap<>();
        fields.forEach(field -> ResponseHead.keep(
                kept,
                field.getKey().toString(),
                new String(field.getValue().toString().getBytes(ISO_8859_1), UTF_8).strip(),
                listener::wantsHeader));
        headReceived = true;
        return listener.head(new ResponseHead("2", status, kept));
    }

    private boolean data(Http2DataFrame frame) throws Failure {
        if (!headReceived) {
            throw malformed();
        }
        return (frame.content().isReadable() && !listener.body(frame.content().nioBuffer())) || frame.isEndStream();
    }

    private void stopped(long code) {
        steps.accept(() -> {
            throw headReceived
                    ? cutOff()
                    : new Failure(
                            Reason.CONNECTION_FAILED,
                            "The server ended the HTTP/2 stream without answering, with {0}. The application may have crashed, or be overloaded.",
                            Objects.toString(Http2Error.valueOf(code), "?"));
        });
    }

    private static Failure malformed() {
        return new Failure(
                Reason.INVALID_RESPONSE,
                "The server chose HTTP/2, but its answer breaks that protocol or has more than 128 KiB of headers.");
    }
}
