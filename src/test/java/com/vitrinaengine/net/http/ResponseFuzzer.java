package com.vitrinaengine.net.http;

import static com.google.common.base.Verify.verify;

import com.vitrinaengine.net.exchange.Failure;
import com.vitrinaengine.net.exchange.ResponseHead;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Locale;

/** Parses and decodes a response, whole and in pieces, and requires the same outcome of both. */
public final class ResponseFuzzer {

    private ResponseFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws Exception {

        String whole = read(input, Integer.MAX_VALUE);
        String inPieces = read(input, 1 + input.length % 7);
        // Brotli followed by more than a few bytes is refused only if they come in the same read.
        verify(
                whole.equals(inPieces)
                        || (whole + inPieces).toLowerCase(Locale.ROOT).matches("(?s).*-encoding=[^}]*br.*"),
                "%s, but in pieces %s",
                whole,
                inPieces);
    }

    private static String read(byte[] input, int piece) {
        Reading reading = new Reading();
        ResponseParser parser = new ResponseParser(reading);
        try (reading) {
            boolean done = false;
            for (int at = 0; at < input.length && !done; at += piece) {
                done = parser.feed(ByteBuffer.wrap(input, at, Math.min(piece, input.length - at))
                        .slice());
            }
            if (!done) {
                parser.closed();
            }
            return reading.end();
        } catch (Failure refused) {
            return "refused";
        }
    }

    private static final class Reading implements ResponseParser.Listener, BodyReader, AutoCloseable {
        private final StringBuilder text = new StringBuilder();
        private ResponseHead head;
        private Body body;
        private BodyText decoder;

        @Override
        public void responseBegins() {}

        @Override
        public boolean wantsHeader(String name) {
            return name.startsWith("x");
        }

        @Override
        public int begin(ResponseHead received) {
            return 100_000;
        }

        @Override
        public boolean head(ResponseHead received) throws Failure {
            head = received;
            verify(!Double.isNaN(head.retryAfter(Instant.EPOCH)));
            decoder = new BodyText(BodyText.declaredIn(head), text::append);
            body = new Body(head, this, begin(head));
            return true;
        }

        @Override
        public boolean body(ByteBuffer bytes) throws Failure {
            return body.accept(bytes);
        }

        @Override
        public void read(ByteBuffer bytes) {
            decoder.read(bytes);
        }

        String end() throws Failure {
            body.end();
            decoder.end();
            return head + " " + text;
        }

        @Override
        public void close() {
            if (body != null) {
                body.close();
            }
        }
    }
}
