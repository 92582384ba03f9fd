package com.vitrinaengine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.check.CheckKind;
import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Pki;
import com.vitrinaengine.testing.Receivers;
import com.vitrinaengine.testing.Site;
import com.vitrinaengine.testing.StubDns;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The promises, for the kinds of check that ask for no web page. Promises 3 to 5 are all in {@link PromisesTest}. */
class OtherKindsPromisesTest {
    private static final String HOST = "example.com";
    private static final String DOMAIN = "domain:" + HOST;
    private static final String PING = "ping://" + HOST;
    private static final List<String> STREAM_SCHEMES =
            List.of("tcp", "tls", "smtp", "smtps", "imap", "imaps", "pop3", "pop3s", "postgres");

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private final StubDns nameServer = new StubDns();

    /** By URL, how many connections or questions a server of each kind has had. Echoes cannot be counted. */
    private final Map<String, IntSupplier> contacts = new LinkedHashMap<>();

    /** What the servers of {@link #STREAM_SCHEMES} do with a connection. */
    private volatile Site.Reply greeting = Site.raw("220 " + Site.MARKER + "\r\n");

    private Site registry;
    private String dnsUrl;

    @BeforeEach
    void serveEveryKind() {
        for (String scheme : STREAM_SCHEMES) {
            Site server = fixture.site();
            AtomicInteger connections = new AtomicInteger();
            server.onConnect = (socket, request) -> {
                connections.incrementAndGet();
                greeting.to(socket, request);
            };
            contacts.put(scheme + "://" + HOST + ":" + server.port(), connections::get);
        }
        dnsUrl = "dns://" + HOST + ":" + nameServer.address().getPort() + "/www.site.test";
        contacts.put(dnsUrl, nameServer.asked::size);

        registry = fixture.site();
        registry.tls = Pki.good();
        register(Duration.ofDays(200));
        Site registries = fixture.site();
        registries.reply = Site.body(200, "{\"services\": [[[\"com\"], [\"" + registry.url() + "\"]]]}");
        fixture.environment.put("VITRINA_RDAP_BOOTSTRAP", registries.url());
    }

    @AfterEach
    void stopNameServer() {
        nameServer.close();
    }

    @Test
    void everyKindIsHeldToThePromises() {
        List<String> tested = new ArrayList<>(STREAM_SCHEMES);
        tested.addAll(List.of("http", "dns", "ping", "domain", "heartbeat"));

        assertThat(CheckKinds.ALL).map(CheckKind::id).containsExactlyInAnyOrderElementsOf(tested);
    }

    @Test
    void promise1_aCheckThatFailsIsOneConnectionOrQuestion() {
        greeting = Site.RESET;
        nameServer.everything = "SERVFAIL";
        fixture.dns.set(HOST, "127.0.0.1", "127.0.0.1");
        fixture.start();
        contacts.keySet().forEach(fixture::monitor);
        fixture.seconds(50);

        assertEachWasContacted(1);
    }

    @Test
    void promise2_onceAMinuteAcrossTwinsEditsAndRestarts() {
        fixture.start();
        List<String> first = contacts.keySet().stream().map(fixture::monitor).toList();
        fixture.seconds(20);
        contacts.keySet().forEach(url -> fixture.monitor(url, "timeout", "5s"));
        fixture.restart(Duration.ofSeconds(3));
        fixture.seconds(30);
        assertEachWasContacted(1);

        first.forEach(monitor -> fixture.client.patch(monitor, "timeout", "7s"));
        fixture.seconds(60);
        assertEachWasContacted(2);

        first.forEach(monitor -> fixture.client.api("DELETE", monitor, null));
        fixture.restart(Duration.ZERO);
        fixture.seconds(60);
        assertEachWasContacted(3);
    }

    @Test
    void promise2_aRegistryIsAskedOnceADayAcrossTwinsAndRestarts() {
        fixture.start();
        awaitState(fixture.monitor(DOMAIN), "up");
        fixture.restart(Duration.ofHours(12));
        awaitState(fixture.monitor(DOMAIN, "timeout", "5s"), "up");

        assertThat(registry.requests).hasSize(1);
    }

    @Test
    void promises6And8_aHostThatDisallowsAllItsPagesIsLeftAloneAndThatIsAnnounced() {
        Site receiver = fixture.start().webhook();
        Site site = fixture.site();
        site.robots = Site.body(200, "User-agent: VitrinaEngine\nDisallow: /\n");
        fixture.monitor(site.url(HOST));
        fixture.seconds(5);
        receiver.requests.clear();

        assertEveryKindIsBlocked("robots_disallowed", receiver);
    }

    @Test
    void promises7And8_anyoneCanStopAllChecksOfAHostAndThatIsAnnounced() {
        fixture.start("--opt-out-delay", "1m");
        assertThat(fixture.client.form("/bot", Map.of("url", HOST)).status()).isEqualTo(303);
        fixture.minutes(2);

        assertEveryKindIsBlocked("opted_out", fixture.webhook());
    }

    @Test
    void promise9_noGreetingAnswerOrSignalIsKept() throws IOException {
        Site receiver = fixture.start().webhook();
        List<String> monitors = new ArrayList<>();
        contacts.keySet().forEach(url -> monitors.add(fixture.monitor(url, "confirm_after", 1)));
        monitors.add(fixture.monitor(contacts.keySet().iterator().next(), "contains", "SSH", "confirm_after", 1));
        String domain = fixture.monitor(DOMAIN);
        String heartbeat = heartbeat();
        signal(heartbeat, "/fail");
        fixture.seconds(70);
        awaitState(domain, "up");
        monitors.addAll(List.of(domain, heartbeat));

        assertThat(monitors)
                .allSatisfy(monitor -> assertThat(fixture.client.get(monitor).body()
                                + fixture.client.get(monitor + "/results").body())
                        .containsPattern("\"state\":\"(up|down)\"")
                        .doesNotContain(Site.MARKER));
        assertThat(receiver.requests.toString())
                .contains("text_missing", "invalid_response", "heartbeat_failed")
                .doesNotContain(Site.MARKER);
        assertThat(fixture.everythingStored()).contains("text_missing").doesNotContain(Site.MARKER);
    }

    @Test
    void promise9_noKindTakesAUrlWithAPassword() {
        fixture.start();

        assertThat(everyUrl()).isNotEmpty().allSatisfy(url -> {
            Client.Answer answer =
                    fixture.client.post("/monitors", "name", "x", "url", url.replace(HOST, "me:hunter2@" + HOST));
            assertThat(answer.status()).isEqualTo(422);
            assertThat(answer.body()).doesNotContain("hunter2");
        });
    }

    @Test
    void promise10_aChangeOfStateOfAnyKindIsOnePost() {
        Site receiver = new Receivers(fixture.start()).webhook("events", List.of("monitor.*"));
        receiver.reply = Site.status(500);
        Site secure = fixture.secureSite();
        List<String> monitors = List.of(
                fixture.monitor(contacts.keySet().iterator().next(), "contains", "220"),
                fixture.monitor("tls://www.site.test:" + secure.port()),
                fixture.monitor(dnsUrl),
                fixture.monitor(DOMAIN),
                heartbeat());
        String heartbeat = monitors.get(4);
        signal(heartbeat, "");
        passADayUntil(monitors, "up");

        Site.Reply working = greeting;
        greeting = Site.RESET;
        secure.onConnect = Site.RESET;
        nameServer.everything = "NXDOMAIN";
        register(Duration.ofDays(-1));
        signal(heartbeat, "/fail");
        passADayUntil(monitors, "down");

        greeting = working;
        secure.onConnect = null;
        nameServer.everything = null;
        register(Duration.ofDays(200));
        signal(heartbeat, "");
        passADayUntil(monitors, "up");

        assertThat(monitors)
                .allSatisfy(monitor -> assertThat(receiver.requests)
                        .map(Site.Seen::json)
                        .filteredOn(event -> monitor.equals(
                                "/monitors/" + event.at("/monitor/id").asString()))
                        .map(event -> event.path("type").asString())
                        .containsExactly("monitor.down", "monitor.up"));
    }

    private void assertEveryKindIsBlocked(String reason, Site receiver) {
        List<String> monitors = everyUrl().stream().map(fixture::monitor).toList();
        fixture.minutes(2);

        assertThat(monitors)
                .map(monitor -> fixture.client.get(monitor).text("/reason"))
                .containsOnly(reason);
        assertThat(receiver.events()).containsOnly("monitor.blocked").hasSameSizeAs(monitors);
        assertEachWasContacted(0);
        assertThat(registry.requests).isEmpty();
    }

    private void assertEachWasContacted(int times) {
        assertThat(Maps.transformValues(contacts, IntSupplier::getAsInt))
                .hasSize(STREAM_SCHEMES.size() + 1)
                .allSatisfy((url, count) -> assertThat(count).as(url).isEqualTo(times));
    }

    private List<String> everyUrl() {
        return Stream.concat(contacts.keySet().stream(), Stream.of(PING, DOMAIN))
                .toList();
    }

    /** The server is stopped for a day, after which the registry is asked again. */
    private void passADayUntil(List<String> monitors, String state) {
        fixture.restart(Duration.ofHours(25));
        fixture.minutes(3);
        monitors.forEach(monitor -> awaitState(monitor, state));
        fixture.settle();
    }

    /** The fixture does not wait for a registry's answer. */
    private void awaitState(String monitor, String state) {
        ServerFixture.until(() -> {
            fixture.runLoops();
            return fixture.state(monitor).equals(state);
        });
    }

    private void register(Duration expiresIn) {
        Instant expiry = fixture.time.now().plus(expiresIn);
        registry.reply = Site.body(
                200,
                Json.write(Map.of(
                        "objectClassName",
                        "domain",
                        "handle",
                        Site.MARKER,
                        "events",
                        List.of(Map.of("eventAction", "expiration", "eventDate", expiry.toString())))));
    }

    private String heartbeat() {
        return "/monitors/" + fixture.client.create("/monitors", "name", "Job", "type", "heartbeat", "period", "30d");
    }

    private void signal(String heartbeat, String suffix) {
        String path = fixture.client.get(heartbeat).text("/ping_url").replace(ServerFixture.PUBLIC_URL, "");
        assertThat(fixture.client.send("POST", path + suffix, Site.MARKER).status())
                .isEqualTo(200);
    }
}
