package com.vitrinaengine.net.http;

import com.aayushatharva.brotli4j.Brotli4jLoader;
import com.aayushatharva.brotli4j.decoder.DecoderJNI;
import com.google.common.primitives.Ints;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.net.exchange.Failure;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Brotli, which we never ask for (its window can take 16 MiB) but which servers with precompressed files send anyway. */
final class BrotliDecoder implements Decoder {
    /**
     * The library fails if it is given anything past the stream's end, such as a stray line break. The last bytes of each
     * read go in one at a time, so that it comes to the end first.
     */
    private static final int SINGLE_BYTES = 16;

    private final DecoderJNI.Wrapper brotli;

    BrotliDecoder() throws Failure {
        try {
            brotli = new DecoderJNI.Wrapper(8192);
        } catch (IOException e) {
            throw new Failure(Reason.PROBE_FAULT, "Vitrina had no memory left to decompress the body.");
        }
    }

    static boolean available() {
        return Brotli4jLoader.isAvailable();
    }

    @Override
    public boolean decode(ByteBuffer input, Sink output) throws Failure {
        while (brotli.getStatus() != DecoderJNI.Status.DONE) {
            DecoderJNI.Status status = brotli.getStatus();
            if (status == DecoderJNI.Status.ERROR) {
                throw Decoder.corrupt("br");
            } else if (status == DecoderJNI.Status.NEEDS_MORE_OUTPUT || brotli.hasOutput()) {
                if (!output.accept(brotli.pull())) {
                    return false;
                }
            } else if (status == DecoderJNI.Status.OK) {
                brotli.push(0);
            } else if (input.hasRemaining()) {
                ByteBuffer room = brotli.getInputBuffer().clear();
                int count = Ints.constrainToRange(input.remaining() - SINGLE_BYTES, 1, room.remaining());
                room.put(input.slice(input.position(), count));
                input.position(input.position() + count);
                brotli.push(count);
            } else {
                break;
            }
        }
        return true;
    }

    @Override
    public boolean complete() {
        return brotli.getStatus() == DecoderJNI.Status.DONE;
    }

    @Override
    public void close() {
        brotli.destroy();
    }
}
