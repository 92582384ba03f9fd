package com.vitrinaengine.net.http;

import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.net.exchange.Exchange;
import com.vitrinaengine.net.exchange.Failure;
import com.vitrinaengine.net.exchange.ResponseHead;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Passes a body through its decoders to the reader, and stops at the cap however far it would inflate. */
final class Body implements AutoCloseable {
    private static final int MAX_CODINGS = 3;

    /** One small read can inflate to a whole inner stream, which is then decoded without a pause. */
    private static final int MAX_INNER_STREAM = 1 << 20;

    /** Values that servers put in Content-Encoding although they are not codings. Browsers ignore them. */
    private static final Set<String> HARMLESS =
            Set.of("identity", "none", "chunked", "utf-8", "utf8", "binary", "8bit");

    private final List<Decoder> decoders = new ArrayList<>(0);
    private Decoder.Sink firstSink;
    private Exchange.Extent extent = Exchange.Extent.WHOLE;
    private boolean empty = true;
    private boolean capped;

    Body(ResponseHead head, BodyReader reader, int limit) throws Failure {
        firstSink = upTo(limit, bytes -> {
            reader.read(bytes);
            return true;
        });
        List<String> codings = new ArrayList<>(head.tokens("content-encoding"));
        codings.addAll(head.tokens("transfer-encoding"));
        codings.removeAll(HARMLESS);
        if (codings.size() > MAX_CODINGS || !codings.stream().allMatch(Body::isKnown)) {
            extent = Exchange.Extent.UNKNOWN_CODING;
            return;
        }
        for (String coding : codings) {
            Decoder decoder = coding.equals("br") ? new BrotliDecoder() : new ZlibDecoder(!coding.equals("deflate"));
            decoders.add(decoder);
            Decoder.Sink next = firstSink;
            // Each layer has a cap too: an inner stream can inflate hugely into an outer one that yields nothing.
            long input = decoders.size() == codings.size() ? 2L * limit : Math.min(2L * limit, MAX_INNER_STREAM);
            firstSink = upTo(input, bytes -> decoder.decode(bytes, next));
        }
    }

    /** Returns whether to go on reading. */
    boolean accept(ByteBuffer bytes) throws Failure {
        empty = false;
        return firstSink.accept(bytes);
    }

    void end() throws Failure {
        if (!empty && !capped && !decoders.stream().allMatch(Decoder::complete)) {
            throw new Failure(
                    Reason.INCOMPLETE_RESPONSE,
                    "The compressed body stops before its end. The application may have crashed, or a proxy cut it off.");
        }
    }

    Exchange.Extent extent() {
        if (empty) {
            return Exchange.Extent.WHOLE;
        }
        return capped && extent == Exchange.Extent.WHOLE ? Exchange.Extent.CAPPED : extent;
    }

    @Override
    public void close() {
        decoders.forEach(Decoder::close);
    }

    private static boolean isKnown(String coding) {
        return coding.equals("gzip")
                || coding.equals("x-gzip")
                || coding.equals("deflate")
                || (coding.equals("br") && BrotliDecoder.available());
    }

    private Decoder.Sink upTo(long limit, Decoder.Sink next) {
        return new Decoder.Sink() {
            private long room = limit;

            @Override
            public boolean accept(ByteBuffer bytes) throws Failure {
                if (bytes.remaining() > room) {
                    capped = true;
                    bytes.limit(bytes.position() + (int) room);
                }
                room -= bytes.remaining();
                return next.accept(bytes) && !capped;
            }
        };
    }
}
