package com.vitrinaengine.verify;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ascii;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.ObjectArrays;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.testing.Caddy;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Daemon;
import com.vitrinaengine.testing.Site;
import com.vitrinaengine.web.bot.BotPage;
import com.vitrinaengine.web.bot.GateServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class GateTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private final int port = Site.closedPort();
    private Site application;
    private GateServer server;
    private int gatePort;

    @BeforeEach
    void startTheGate() throws Exception {
        application = fixture.start().site();
        ServerSocketChannel socket =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        gatePort = socket.socket().getLocalPort();
        server = new GateServer(socket, gate("localhost"));
    }

    @AfterEach
    void stopTheGate() {
        server.close();
    }

    @Test
    void behindNginx() throws IOException {
        try (Daemon nginx = new Daemon()) {
            String paths = Stream.of("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
                    .map(it -> it + "_temp_path " + nginx.directory + "/" + it + ";")
                    .collect(Collectors.joining());
            String config =
                    "daemon off; master_process off; pid nginx.pid; events {} http { access_log off; %s server { listen 127.0.0.1:%d; %s location / { return 401; } } }"
                            .formatted(paths, port, recipe("nginx"));
            nginx.start(
                    port,
                    "nginx",
                    "-p",
                    nginx.directory.toString(),
                    "-e",
                    "stderr",
                    "-c",
                    nginx.file("nginx.conf", config).toString());
            onlyOurCheckGetsIn(500);
        }
    }

    @Test
    void behindCaddy() throws IOException {
        try (Daemon caddy = new Daemon()) {
            Caddy.start(
                    caddy,
                    port,
                    "{\n%s}\nhttp://localhost:%d {\nbind 127.0.0.1\n%shandle {\nrespond 401\n}\n}\n"
                            .formatted(Caddy.QUIET, port, recipe("Caddy")));
            onlyOurCheckGetsIn(502);
        }
    }

    @Test
    void itFollowsTheKeysAndFailsClosed() {
        Gate gate = gate("staging.shop.com");
        Gate unnamed = gate();
        assertThat(gate.refusal("GET", signed("staging.shop.com"))).isEmpty();
        assertThat(gate.refusal("GET", signed("other.com")).orElseThrow())
                .asString()
                .contains("not told to guard");
        assertThat(unnamed.refusal("GET", signed("staging.shop.com")).orElseThrow())
                .asString()
                .contains("not told to guard");
        assertThat(unnamed.refusal("GET", signed("nas.local"))).isEmpty();
        ListMultimap<String, String> copied = signed("other.com");
        copied.put("x-forwarded-host", "staging.shop.com");
        assertThat(gate.refusal("GET", copied).orElseThrow()).asString().contains("does not match");

        ListMultimap<String, String> old = signed("staging.shop.com");
        fixture.time.pass(Duration.ofSeconds(2));
        assertThat(gate("staging.shop.com").refusal("GET", old).orElseThrow())
                .asString()
                .contains("older than this run");
        String keyId = fixture.run("keys", "jwks").json().at("/keys/0/kid").asString();
        assertThat(fixture.run("keys", "revoke", keyId).err()).isEmpty();
        fixture.settle();
        assertThat(gate.refusal("GET", signed("staging.shop.com"))).isEmpty();
        assertThat(gate.refusal("GET", old).orElseThrow()).asString().contains("has no key");

        ListMultimap<String, String> last = signed("staging.shop.com");
        fixture.stop();
        fixture.time.pass(Duration.ofSeconds(5));
        assertThat(gate.refusal("GET", last).orElseThrow()).asString().contains("could not be fetched");
        assertThat(fixture.run("gate", "--trust", "http://monitor.example").err())
                .contains("must be https");
    }

    private void onlyOurCheckGetsIn(int withoutGate) {
        String monitor = fixture.monitor("http://localhost:" + port + "/health");
        fixture.minutes(1);
        assertThat(fixture.client.get(monitor + "/results").each("/outcome")).containsOnly("up");
        Client stranger = new Client("http://localhost:" + port);
        String[] replayed = Stream.of("signature", "signature-input", "signature-agent")
                .flatMap(name -> Stream.of(
                        name, Iterables.getLast(application.requests).headers().get(name)))
                .toArray(String[]::new);
        assertThat(stranger.send("GET", "/health", null).status()).isEqualTo(401);
        assertThat(stranger.send("GET", "/health", null, replayed).status()).isEqualTo(401);
        assertThat(stranger.send("GET", "/health", null, fresh()).status()).isEqualTo(200);
        assertThat(stranger.send("GET", "/admin", null, fresh()).status()).isEqualTo(401);
        assertThat(stranger.send(
                                "POST",
                                "/health",
                                "x",
                                ObjectArrays.concat(fresh(), new String[] {"X-Forwarded-Method", "GET"}, String.class))
                        .status())
                .isEqualTo(401);
        server.close();
        assertThat(stranger.send("GET", "/health", null, fresh()).status()).isEqualTo(withoutGate);
    }

    private String[] fresh() {
        return signed("localhost:" + port).entries().stream()
                .filter(it -> !it.getKey().equals("host"))
                .flatMap(it -> Stream.of(it.getKey(), it.getValue()))
                .toArray(String[]::new);
    }

    private ListMultimap<String, String> signed(String authority) {
        ListMultimap<String, String> headers = ArrayListMultimap.create();
        headers.put("host", authority);
        fixture.signer().headers(authority).forEach((name, value) -> headers.put(Ascii.toLowerCase(name), value));
        return headers;
    }

    private Gate gate(String... hosts) {
        return new Gate(
                new TrustedKeys(WebUrl.parse(fixture.client.base()), List.of(), fixture.time),
                Set.of(hosts),
                fixture.time);
    }

    private String recipe(String proxy) throws IOException {
        assertThat(Files.readString(Path.of("docs/gate.md"))).contains(BotPage.RECIPES.values());
        return BotPage.RECIPES
                .get(proxy)
                .replace(":3000", ":" + application.port())
                .replace(":8081", ":" + gatePort);
    }
}
