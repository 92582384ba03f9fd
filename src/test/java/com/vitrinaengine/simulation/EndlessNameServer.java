package com.vitrinaengine.simulation;

import com.vitrinaengine.testing.ManualTime;
import com.vitrinaengine.testing.Site;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.SocketException;

/** Says by UDP that its answer is truncated, and then sends zeros by TCP without end. */
final class EndlessNameServer {
    private final DatagramSocket udp;
    private final Site tcp;

    EndlessNameServer() {
        int port = Site.closedPort();
        tcp = new Site(new ManualTime(), "127.0.0.1", port);
        tcp.onConnect = Site.endless("", "\0".repeat(8192));
        try {
            udp = new DatagramSocket(port, InetAddress.getLoopbackAddress());
        } catch (SocketException e) {
            throw new UncheckedIOException(e);
        }
        Thread thread = new Thread(this::answerTruncated);
        thread.setDaemon(true);
        thread.start();
    }

    int port() {
        return udp.getLocalPort();
    }

    void close() {
        udp.close();
        tcp.close();
    }

    private void answerTruncated() {
        try {
            while (!udp.isClosed()) {
                DatagramPacket question = new DatagramPacket(new byte[512], 512);
                udp.receive(question);
                question.getData()[2] |= (byte) 0x82; // the flags QR and TC
                udp.send(question);
            }
        } catch (IOException closed) {
            // The run is over.
        }
    }
}
