package com.vitrinaengine.net.exchange;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Timings;
import java.nio.ByteBuffer;

/**
 * A short exchange over one connection, in a protocol other than HTTP. Its methods are called on a network thread, and
 * are given the timings up to that moment. A certificate is judged and reported, but a bad one does not end the dialogue.
 */
public interface Dialogue {
    /** @param text sent before the action, a byte for each character */
    record Next(String text, Action action) {
        public static final Next READ = new Next("", Action.READ);
        public static final Next START_TLS = new Next("", Action.START_TLS);
        public static final Next HANG_UP = new Next("", Action.HANG_UP);
    }

    enum Action {
        READ,
        START_TLS,
        /** Hangs up once the other side has answered the text, or after a moment. */
        QUIT,
        HANG_UP
    }

    /** Called after the handshake if the target is secure. */
    Next connected(Timings soFar);

    /** The buffer is valid only during the call. */
    Next received(ByteBuffer bytes, Timings soFar) throws Failure;

    /** After {@link Action#START_TLS}. */
    default Next secured(Timings soFar) {
        return Next.HANG_UP;
    }

    /** What the dialogue is waiting for, as the end of "Timed out after 10s". */
    Phrase awaited();
}
