package com.vitrinaengine.check.tcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.FakeRemoteProbe;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TcpTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private final List<Instant> connections = new CopyOnWriteArrayList<>();

    @Test
    void aPortGoesDownAndUpWithAlertsHistoryAStatusPageAndAReport() {
        Site hook = fixture.start().webhook();
        Site server = server("");
        String monitor = fixture.monitor("TCP://DB.site.test:" + server.port() + "/");
        fixture.client.create("/status-pages", "slug", "db", "title", "Data", "published", true, "monitors", "Shop");
        fixture.minutes(2);

        Client.Answer up = fixture.client.get(monitor);
        assertThat(List.of(up.text("/type"), up.text("/url"), up.text("/state")))
                .containsExactly("tcp", url(server), "up");
        assertThat(up.json().path("latency_ms").isNumber()).isTrue();
        assertThat(up.json().has("expect_status")).isFalse();
        assertThat(server.robotsRequests).isEmpty();

        server.close();
        fixture.minutes(3);
        assertThat(fixture.client.get(monitor).text("/reason")).isEqualTo("connection_refused");
        assertThat(fixture.client.send("GET", "/status/db", null).body())
                .contains("Outage of Shop")
                .doesNotContain("site.test:" + server.port());

        fixture.own(new Site(fixture.time, "127.0.0.1", server.port()));
        fixture.minutes(2);
        assertThat(hook.events()).containsExactly("monitor.down", "monitor.up");
        assertThat(fixture.client.get("/reports?month=this").json().path("incidents"))
                .hasSize(1);
        assertThat(fixture.client
                        .get(monitor + "/uptime")
                        .json()
                        .path("percent")
                        .asDouble())
                .isBetween(40.0, 80.0);
    }

    @Test
    void twinsShareOneConnectionAMinuteAndTheGreetingIsNotKept() throws IOException {
        fixture.start();
        Site server = server("SSH-2.0-" + Site.MARKER + "\r\n");
        List<String> monitors = List.of(
                fixture.monitor(url(server)),
                fixture.monitor(url(server), "contains", "ssh-2.0", "ignore_case", true),
                fixture.monitor(url(server), "contains", List.of("SSH", "OpenSSH")));
        fixture.minutes(3);

        assertThat(monitors).map(fixture::state).containsExactly("up", "up", "down");
        assertThat(fixture.client.get(monitors.get(2)).text("/message"))
                .endsWith("its greeting does not contain \"OpenSSH\".");
        assertThat(connections).hasSizeBetween(3, 4);
        assertThat(fixture.everythingStored()).doesNotContain(Site.MARKER);
    }

    @Test
    void aTwinThatWaitsInVainDoesNotSlowTheOneThatOnlyConnects() {
        fixture.start();
        Site silent = fixture.site();
        silent.onConnect = Site.SILENCE;
        String plain = fixture.monitor(url(silent), "timeout", "300ms");
        String waiting = fixture.monitor(url(silent), "contains", "220", "timeout", "400ms", "confirm_after", 1);
        fixture.seconds(65);

        assertThat(fixture.state(plain)).isEqualTo("up");
        assertThat(fixture.client.get(waiting).text("/message"))
                .startsWith("Timed out after 400ms waiting for the greeting");
    }

    @Test
    void aRemoteProbeChecksItUnlessItSaysThatItCannot() {
        FakeRemoteProbe paris = fixture.start().probe("paris");
        String monitor = fixture.monitor(url(server("220 ready")), "locations", "paris", "contains", "220");
        fixture.seconds(70);
        assertThat(fixture.client
                        .get(monitor + "/results")
                        .json()
                        .at("/items/0")
                        .toString())
                .contains("\"probe\":\"paris\"", "\"outcome\":\"up\"");

        paris.pulls = false;
        for (int i = 0; i < 14; i++) {
            assertThat(fixture.client
                            .send(
                                    "POST",
                                    "/probe/work",
                                    "{\"condition\": \"WORKING\", \"kinds\": [\"http\"]}",
                                    "Authorization",
                                    "Bearer " + paris.token,
                                    "Vitrina-Probe-Protocol",
                                    "2")
                            .json()
                            .path("assignments"))
                    .hasSizeLessThanOrEqualTo(i == 0 ? 1 : 0);
            fixture.seconds(5);
        }
        assertThat(fixture.client.get(monitor).text("/message"))
                .isEqualTo("No probe that may check this monitor is running.");
    }

    @Test
    void anOptOutOfTheHostStopsIt() {
        fixture.start();
        String monitor = fixture.monitor(url(server("")));
        fixture.client.create("/opt-outs", "host", "db.site.test");
        fixture.seconds(5);
        connections.clear();
        fixture.minutes(3);

        assertThat(fixture.client.get(monitor).text("/reason")).isEqualTo("opted_out");
        assertThat(connections).isEmpty();
    }

    @Test
    void aKnownRobotsTxtThatDisallowsEverythingStopsItUntilThatIsLifted() {
        Site web = fixture.site();
        web.robots = Site.body(200, "User-agent: VitrinaEngine\nDisallow: /\n");
        fixture.start().monitor(web.url("db.site.test"));
        fixture.seconds(5);
        fixture.restart(Duration.ZERO);
        String url = url(server(""));
        String monitor = fixture.monitor(url);
        fixture.minutes(2);

        assertThat(fixture.client.get(monitor).text("/reason")).isEqualTo("robots_disallowed");
        assertThat(fixture.run("check", url).out()).contains("BLOCKED");
        assertThat(connections).isEmpty();

        web.robots = Site.body(200, "User-agent: VitrinaEngine\nDisallow: /private\n");
        fixture.restart(Duration.ofHours(1));
        fixture.minutes(3);
        assertThat(fixture.state(monitor)).isEqualTo("up");
    }

    @Test
    void aWorkspaceWatchesSixteenPortsOfAPublicHostAndNoMore() {
        Client client = fixture.start().client;
        for (String host : List.of("db.site.test", "127.0.0.1")) {
            client.post(
                    "/monitors/batch",
                    "paused",
                    true,
                    "urls",
                    IntStream.rangeClosed(1, 16)
                            .mapToObj(port -> "tcp://" + host + ":" + port)
                            .toList());
        }
        String twin = client.create("/monitors", "name", "Twin", "paused", true, "url", "tcp://db.site.test:16");
        client.create("/monitors", "name", "Private", "paused", true, "url", "tcp://127.0.0.1:17");

        assertThat(client.post("/monitors", "name", "x", "url", "tcp://DB.site.test.:17")
                        .text("/detail"))
                .contains("more than 16 ports");
        assertThat(client.patch("/monitors/" + twin, "url", "tcp://db.site.test:17")
                        .status())
                .isEqualTo(422);
    }

    @Test
    void badInputNamesItsCause() {
        Client client = fixture.start().client;
        Map.of(
                        "tcp://db.site.test",
                        "Give the port",
                        "tcp://db.site.test:1-100",
                        "port must be a number",
                        "tcp://10.0.0.0/24:22",
                        "no path or range",
                        "tcp://me:pw@db.site.test:1",
                        "credentials",
                        "tcp://:22",
                        "no host")
                .forEach((url, cause) -> assertThat(client.post("/monitors", "name", "x", "url", url)
                                .text("/detail"))
                        .contains(cause));
        assertThat(client.post("/monitors", "name", "x", "url", "tcp://[::1]:22", "expect_status", "200")
                        .text("/detail"))
                .isEqualTo("expect_status: A check of the type tcp has no such setting.");
        assertThat(client.post("/monitors", "name", "x", "url", "tcp://[::1]:22", "type", "http")
                        .text("/field"))
                .isEqualTo("type");
        assertThat(fixture.run("check", "tcp://db.site.test:1", "--not-contains", "x")
                        .err())
                .contains("--not-contains: None of these URLs");
    }

    @Test
    void itWorksFromTheFormTheFileAndTheCommandLine() {
        String url = url(server("+PONG"));
        fixture.start(
                "--config",
                fixture.file("config.yaml", "monitors: [{name: Cache, url: '" + url + "', contains: PONG}]")
                        .toString());
        Person admin = Person.administrator(fixture);
        String page =
                admin.post("/monitors", Map.of("url", url, "again", "true")).header("Location");
        assertThat(admin.get(page + "/settings").body())
                .contains("The greeting must contain")
                .doesNotContain("Expected status");
        admin.post(
                page + "/settings",
                Map.of("name", "Typed", "url", url, "interval", "1m", "contains", "PING", "confirm_after", "1"));
        fixture.seconds(70);

        assertThat(fixture.client.get("/monitors").each("/state")).containsExactly("up", "down");
        assertThat(admin.get(page).ok().body()).doesNotContain("robots.txt");
        assertThat(fixture.run("check", url, "--contains", "PONG", "--json")
                        .json()
                        .path("outcome")
                        .asString())
                .isEqualTo("up");
        assertThat(fixture.run("check", url, "--contains", "PING").code()).isEqualTo(1);
        assertThat(fixture.run("export").out()).contains("url: " + url, "contains: PONG");
    }

    private Site server(String greeting) {
        Site server = fixture.site();
        server.onConnect = Site.inTurn((socket, request) -> connections.add(fixture.time.now()), Site.raw(greeting));
        return server;
    }

    private static String url(Site server) {
        return "tcp://db.site.test:" + server.port();
    }
}
