package com.vitrinaengine.check.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import com.vitrinaengine.net.http.BodyText;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a body, held while its check lasts. Most pages have their texts exactly as they were typed, and finding them
 * in the bytes costs a fraction of decoding the page. All such bodies share a thirty-second of the heap.
 */
final class UndecodedBody implements AutoCloseable {
    static final int MAX_BYTES = 1 << 20;

    private static final Semaphore MEMORY =
            new Semaphore(Ints.saturatedCast(Runtime.getRuntime().maxMemory() / 32));

    private byte[] bytes = {};
    private int length;

    /** Returns false, having taken nothing, if there is no room for the piece. */
    boolean add(ByteBuffer piece) {
        int needed = length + piece.remaining();
        if (needed > bytes.length) {
            int capacity = Math.min(MAX_BYTES, Math.max(needed, 4 * bytes.length));
            if (needed > capacity || !MEMORY.tryAcquire(capacity - bytes.length)) {
                return false;
            }
            bytes = Arrays.copyOf(bytes, capacity);
        }
        piece.get(bytes, length, piece.remaining());
        length = needed;
        return true;
    }

    /** Whether it is in UTF-8 and has every text character for character. If not, the texts may still occur once the body is decoded. */
    boolean hasExactly(Collection<SearchText> texts, @Nullable String declaredCharset) {
        // Latin-1 makes one character of each byte, so that String's fast search compares bytes.
        String body = new String(bytes, 0, length, ISO_8859_1);
        for (SearchText text : texts) {
            byte[] encoded = text.text().getBytes(UTF_8);
            // Half of a surrogate pair would be sought as a question mark.
            if (!new String(encoded, UTF_8).equals(text.text()) || !body.contains(new String(encoded, ISO_8859_1))) {
                return false;
            }
        }
        return BodyText.charsetOf(bytes, length, declaredCharset).equals(UTF_8);
    }

    ByteBuffer content() {
        return ByteBuffer.wrap(bytes, 0, length);
    }

    @Override
    public void close() {
        MEMORY.release(bytes.length);
        bytes = new byte[0];
        length = 0;
    }
}
