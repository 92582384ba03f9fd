package com.vitrinaengine.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import com.google.common.io.Closer;
import com.vitrinaengine.app.ServerFixture;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Clients that are slow, or behind a proxy. */
class ClientsTest {
    /** Several times as many as the web server has threads. */
    private static final int SLOW_CLIENTS = 200;

    private static final int UNSENT = 100;

    /** Half of the time after which the server gives up on a body, and so frees any thread that waits for it. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void formsThatAreUnfinishedKeepNobodyWaitingAndAreAnsweredOnceFinished() throws IOException {
        fixture.start();
        try (Closer sockets = Closer.create()) {
            List<Socket> unfinished = beginForms(sockets, 1);

            assertThatOthersAreServed();
            for (Socket socket : unfinished) {
                socket.getOutputStream().write("a".repeat(UNSENT).getBytes(UTF_8));
                assertThat(statusLine(socket)).matches("HTTP/1.1 (422|429) .*");
            }
        }
    }

    @Test
    void formsThatAreTooLongAreRefusedWithoutWaitingForTheirEnd() throws IOException {
        fixture.start();
        try (Closer sockets = Closer.create()) {
            List<Socket> unfinished = beginForms(sockets, 70_000);

            for (Socket socket : unfinished) {
                assertThat(statusLine(socket)).matches("HTTP/1.1 (413|503) .*");
            }
            assertThatOthersAreServed();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"192.0.2.%d", "192.0.2.%d:PORT", "[2001:db8:%d::1]:PORT", "2001:db8:%d::1"})
    void eachVisitorBehindAProxyHasALimitOfTheirOwn(String hop) {
        fixture.start("--trusted-proxy", "127.0.0.1");
        assertThat(IntStream.range(0, 11).map(i -> ask(hop.formatted(1).replace("PORT", "4000" + i % 10))))
                .startsWith(303)
                .endsWith(429);
        assertThat(ask(hop.formatted(2).replace("PORT", "40000"))).isEqualTo(303);
    }

    private List<Socket> beginForms(Closer sockets, int sent) throws IOException {
        int port = URI.create(fixture.client.base()).getPort();
        String start = "POST /login HTTP/1.1\r\nHost: vitrina\r\nContent-Length: " + (sent + UNSENT) + "\r\n\r\n"
                + "a".repeat(sent);
        List<Socket> begun = new ArrayList<>();
        for (int i = 0; i < SLOW_CLIENTS; i++) {
            Socket socket = sockets.register(new Socket(InetAddress.getLoopbackAddress(), port));
            socket.setSoTimeout((int) PATIENCE.toMillis());
            socket.getOutputStream().write(start.getBytes(UTF_8));
            begun.add(socket);
        }
        return begun;
    }

    private void assertThatOthersAreServed() {
        assertTimeout(PATIENCE, () -> {
            assertThat(fixture.client.send("GET", "/healthz", null).status()).isEqualTo(200);
            assertThat(fixture.client
                            .form("/login", Map.of("email", "a@site.test", "password", "b"))
                            .status())
                    .isEqualTo(422);
        });
    }

    private static String statusLine(Socket socket) throws IOException {
        return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
    }

    private int ask(String forwardedFor) {
        return fixture.client
                .form("/bot", Map.of("url", "shop.example"), "X-Forwarded-For", forwardedFor)
                .status();
    }
}
