package com.vitrinaengine.net.http;

import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.net.exchange.Failure;
import java.nio.ByteBuffer;

/** Undoes one content coding as the bytes are pushed in, so that a body is never held. */
interface Decoder extends AutoCloseable {
    interface Sink {
        /** Returns whether it wants more. */
        boolean accept(ByteBuffer bytes) throws Failure;
    }

    /** Returns false as soon as {@code output} has had enough. */
    boolean decode(ByteBuffer input, Sink output) throws Failure;

    /** Whether the compressed stream came to its end. */
    boolean complete();

    @Override
    void close();

    static Failure corrupt(String coding) {
        return new Failure(
                Reason.UNDECODABLE_BODY,
                "The body is declared as {0} but cannot be decompressed, so browsers show an error. A proxy may have altered it, or the application printed something before it.",
                coding);
    }
}
