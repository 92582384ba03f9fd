package com.vitrinaengine.check.tls;

import static com.google.common.base.Verify.verify;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.net.exchange.Dialogue;
import com.vitrinaengine.net.exchange.Failure;
import java.nio.ByteBuffer;
import java.time.Duration;

/** Holds each protocol's dialogue with a server that sends the input, a NUL between two reads. */
public final class GreetingFuzzer {
    private static final WebUrl SITE = WebUrl.parse("http://mail.test:25");

    private GreetingFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws Exception {

        for (Protocol protocol : Protocol.values()) {
            ServerDialogue session =
                    new ServerDialogue(protocol, SITE, true, "VitrinaEngine/1.0 (+https://monitor.test/bot)");
            Dialogue.Next next = session.connected(Timings.NOTHING_SENT);
            try {
                for (String read : Splitter.on('\0').omitEmptyStrings().split(new String(input, ISO_8859_1))) {
                    if (next.action() == Dialogue.Action.READ) {
                        next = session.received(ByteBuffer.wrap(read.getBytes(ISO_8859_1)), Timings.NOTHING_SENT);
                    }
                }
            } catch (Failure refused) {
                continue;
            }
            if (next.action() == Dialogue.Action.START_TLS) {
                next = session.secured(Timings.NOTHING_SENT);
            }
            if (next.action() != Dialogue.Action.READ) {
                String message = session.evaluate(protocol != Protocol.NONE, Duration.ofSeconds(10), null)
                        .message()
                        .toString();
                verify(message.length() < 300 && message.chars().allMatch(c -> c >= ' ' && c < 0x7F), "%s", message);
            }
        }
    }
}
