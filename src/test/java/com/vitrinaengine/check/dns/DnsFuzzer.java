package com.vitrinaengine.check.dns;

import static com.google.common.base.Verify.verify;

import com.google.common.primitives.Bytes;
import com.vitrinaengine.check.CheckFixture;
import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.testing.Site;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;

/** Answers a real check from loopback with the input: by UDP, or by TCP if its first byte is odd. */
public final class DnsFuzzer {
    private static CheckFixture checks;
    private static Site tcp;
    private static DatagramSocket udp;

    private DnsFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws Exception {

        if (input.length < 5) {
            return;
        }
        boolean byTcp = (input[0] & 1) == 1;
        String type = Question.TYPES.get((input[0] >> 1 & 0x7F) % Question.TYPES.size());
        CompletableFuture<Result> result = checks.start("dns://127.0.0.1:" + tcp.port() + "/a.test?type=" + type);
        DatagramPacket question = new DatagramPacket(new byte[512], 512);
        udp.receive(question);

        byte[] answer = Arrays.copyOfRange(input, 1, input.length);
        System.arraycopy(question.getData(), 0, answer, byTcp ? 2 : 0, 2); // the question's id
        // Zeros follow, so that an answer which is passed over ends the check too.
        tcp.onConnect = (socket, none) -> {
            socket.getOutputStream().write(Bytes.concat(byTcp ? answer : new byte[0], new byte[66_000]));
            socket.getInputStream().readAllBytes();
        };
        if (byTcp) {
            question.getData()[2] |= (byte) 0x82; // a response, truncated
            udp.send(question);
        } else {
            udp.send(new DatagramPacket(answer, answer.length, question.getSocketAddress()));
            for (int i = 0; i < 16; i++) {
                udp.send(new DatagramPacket(new byte[1], 1, question.getSocketAddress()));
            }
        }
        verify(result.join().outcome() != Outcome.UNKNOWN, "%s", result.join());
    }

    public static void fuzzerInitialize() throws IOException {
        checks = new CheckFixture(Files.createTempDirectory("fuzz"), false);
        tcp = checks.site(Site.SILENCE);
        udp = new DatagramSocket(tcp.port(), InetAddress.getLoopbackAddress());
    }
}
