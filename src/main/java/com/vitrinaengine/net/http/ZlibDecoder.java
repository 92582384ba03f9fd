package com.vitrinaengine.net.http;

import com.vitrinaengine.net.exchange.Failure;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** gzip and deflate as browsers take them: with or without the zlib wrapper, and ignoring checksums and trailing junk. */
final class ZlibDecoder implements Decoder {
    private static final int MAX_HEADER = 4096;

    /** A header is read again at each of its bytes. This is enough for two of the longest, or 300,000 plain ones. */
    private static final int MAX_HEADER_READING = MAX_HEADER * MAX_HEADER + MAX_HEADER;

    private static final int TRAILER = 8;
    private static final int INCOMPLETE = -1;
    private static final int INVALID = -2;

    private final boolean gzip;
    private final Inflater inflater = new Inflater(true);
    private final ByteBuffer scratch = ByteBuffer.allocate(8192);
    private final ByteArrayOutputStream header = new ByteArrayOutputStream(16);
    private boolean inflating;
    private boolean ended;
    private long skip;
    private long headerReading;

    ZlibDecoder(boolean gzip) {
        this.gzip = gzip;
    }

    @Override
    public boolean decode(ByteBuffer input, Sink output) throws Failure {
        while (input.hasRemaining()) {
            if (skip > 0) {
                int skipped = (int) Math.min(skip, input.remaining());
                input.position(input.position() + skipped);
                skip -= skipped;
            } else if (!(inflating ? inflate(input, output) : readHeader(input.get(), output))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean complete() {
        return ended && !inflating;
    }

    @Override
    public void close() {
        inflater.end();
    }

    private boolean readHeader(byte next, Sink output) throws Failure {
        header.write(next);
        byte[] bytes = header.toByteArray();
        headerReading += bytes.length;
        if (headerReading > MAX_HEADER_READING) {
            throw corrupt();
        }
        int length = gzip ? gzipHeaderLength(bytes) : zlibHeaderLength(bytes);
        if (length == INVALID || bytes.length > MAX_HEADER) {
            if (!ended) {
                throw corrupt();
            }
            skip = Long.MAX_VALUE;
        } else if (length != INCOMPLETE) {
            header.reset();
            inflating = true;
            return inflate(ByteBuffer.wrap(bytes, length, bytes.length - length), output);
        }
        return true;
    }

    private boolean inflate(ByteBuffer input, Sink output) throws Failure {
        inflater.setInput(input);
        try {
            while (inflater.inflate(scratch.clear()) > 0) {
                if (!output.accept(scratch.flip())) {
                    return false;
                }
            }
        } catch (DataFormatException e) {
            throw corrupt();
        }
        if (inflater.finished()) {
            // Another gzip member may follow the trailer.
            inflater.reset();
            inflating = false;
            ended = true;
            skip = gzip ? TRAILER : Long.MAX_VALUE;
        }
        return true;
    }

    private Failure corrupt() {
        return Decoder.corrupt(gzip ? "gzip" : "deflate");
    }

    /** RFC 1950's two bytes, or none for the bare stream that some servers send as "deflate". */
    private static int zlibHeaderLength(byte[] bytes) {
        if (bytes.length < 2) {
            return INCOMPLETE;
        }
        return (bytes[0] & 0x8F) == 8 && ((bytes[0] & 0xFF) << 8 | (bytes[1] & 0xFF)) % 31 == 0 ? 2 : 0;
    }

    /** RFC 1952: ten bytes, then the extra field, name, comment and checksum that the flags announce. */
    private static int gzipHeaderLength(byte[] bytes) {
        if (bytes[0] != 0x1F || (bytes.length > 1 && bytes[1] != (byte) 0x8B) || (bytes.length > 2 && bytes[2] != 8)) {
            return INVALID;
        }
        int flags = bytes.length > 3 ? bytes[3] : 0;
        int at = 10;
        if ((flags & 4) != 0) {
            at += 2 + (bytes.length < 12 ? 0 : (bytes[10] & 0xFF) | (bytes[11] & 0xFF) << 8);
        }
        for (int texts = Integer.bitCount(flags & (8 | 16)); texts > 0; texts--) {
            while (at < bytes.length && bytes[at] != 0) {
                at++;
            }
            at++;
        }
        at += flags & 2;
        return at <= bytes.length ? at : INCOMPLETE;
    }
}
