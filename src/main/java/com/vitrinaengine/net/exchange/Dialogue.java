package com.vitrinaengine.net.exchange;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Timings;
import java.nio.ByteBuffer;

/**
 * A short exchange over one connection, in a protocol other than HTTP. Its methods are called on a network thread, and
 * are given the timings up to that moment. A certificate is judged and reported, but does not stop it.
 */
public interface Dialogue {
    /** @param text sent first, a byte for each character */
    record Next(String text, Then then) {
        public static final Next READ = new Next("", Then.READ);
        public static final Next HANG_UP = new Next("", Then.HANG_UP);
    }

    enum Then {
        READ,
        START_TLS,
        /** Hangs up once the other side has answered the text, or after a moment. */
        LEAVE,
        HANG_UP
    }

    /** If the request's URL is secure, after the handshake. */
    Next connected(Timings soFar);

    /** The buffer is valid only during the call. */
    Next received(ByteBuffer bytes, Timings soFar) throws Failure;

    /** After {@link Then#START_TLS}. */
    default Next secured(Timings soFar) {
        return Next.HANG_UP;
    }

    /** What it is waiting for, as the end of "Timed out after 10s". */
    Phrase awaited();
}
