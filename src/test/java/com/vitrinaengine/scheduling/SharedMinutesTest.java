package com.vitrinaengine.scheduling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.monitors.status.Deadlines;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Monitors whose requests cannot be combined take turns: workspaces first, and never faster than once a minute. */
class SharedMinutesTest {
    private static final String GREETING = "ready";

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private final List<Instant> connections = new CopyOnWriteArrayList<>();

    @Test
    void anotherWorkspacesVariantsLeaveEveryOtherSlotAcrossEditsAndRestarts() {
        Site site = fixture.site();
        fixture.start().monitor(site.url(), "accept_language", "fr");
        Client other = otherWorkspace();
        List<String> theirs = variants(other, site, 20);
        fixture.minutes(3);
        other.api("DELETE", theirs.get(0), null);
        other.patch(theirs.get(1), "accept_language", "de");
        fixture.restart(Duration.ZERO);
        fixture.seconds(190);

        assertThat(gaps(site.requests.stream()
                        .filter(it -> "fr".equals(it.headers().get("accept-language")))
                        .map(Site.Seen::at)))
                .hasSize(3)
                .containsOnly(Duration.ofMinutes(2));
        assertThat(gaps(site.requests.stream().map(Site.Seen::at))).containsOnly(Duration.ofMinutes(1));
    }

    @Test
    void replicasAgreeOnTheTurns() {
        Site site = fixture.site();
        fixture.onPostgresql().start().replica();
        fixture.monitor(site.url(), "accept_language", "fr");
        variants(otherWorkspace(), site, 3);
        fixture.seconds(250);

        assertThat(site.requests)
                .map(it -> it.headers().get("accept-language"))
                .containsExactly("fr", "x-0", "fr", "x-1", "fr");
    }

    @Test
    void theRealIntervalIsShownWithItsReason() {
        Site site = fixture.site();
        String monitor = fixture.start().monitor(site.url());
        assertThat(fixture.client.get(monitor).text("/effective_interval")).isEqualTo("1m");
        variants(otherWorkspace(), site, 5);
        fixture.seconds(1);

        Client.Answer shown = fixture.client.get(monitor);
        assertThat(shown.text("/interval")).isEqualTo("1m");
        assertThat(shown.text("/effective_interval")).isEqualTo("2m");
        assertThat(shown.text("/effective_interval_reason")).contains("takes turns");
        Person admin = Person.administrator(fixture);
        assertThat(admin.get(monitor).body())
                .contains("· every 2 min", "not every 1 min", "takes turns")
                .doesNotContain("Their variant");
        assertThat(admin.get("/monitors").body()).contains("checked every 2 min");
    }

    @Test
    void aMonitorThatWaitsForItsTurnIsNotOverdue() {
        Site site = fixture.site();
        String old = fixture.start().monitor(site.url());
        fixture.seconds(5);
        Client other = otherWorkspace();
        List<String> theirs = variants(other, site, 5);

        for (int i = 0; i < 14; i++) {
            fixture.seconds(30);
            assertThat(fixture.state(old)).isEqualTo("up");
        }
        assertThat(theirs).map(it -> other.get(it).text("/state")).containsOnly("up", "pending");
    }

    @Test
    void aMonitorThatHasMissedATurnIsGivenNoMoreTime() {
        String monitor = fixture.start().monitor(fixture.site().url());
        fixture.seconds(5);
        Instant checked = Instant.parse(fixture.client.get(monitor).text("/checked_at"));

        try (Database database = fixture.database()) {
            for (int minutes : List.of(2, 4)) {
                Deadlines.NextCheck next =
                        new Deadlines.NextCheck(checked.plus(Duration.ofMinutes(minutes)), Duration.ofMinutes(2));
                database.update(handle -> Deadlines.postpone(handle, Map.of(1L, next), fixture.time.now()));
            }
        }
        fixture.time.pass(Duration.ofMinutes(2));
        assertThat(fixture.state(monitor)).isEqualTo("up");
        fixture.time.pass(Duration.ofMinutes(1));
        assertThat(fixture.state(monitor)).isEqualTo("unknown");
    }

    @Test
    void anotherWorkspacesLocationsLeaveEveryOtherSlot() {
        Site site = fixture.site();
        fixture.start();
        Client other = otherWorkspace();
        List.of("paris", "oslo", "rome").forEach(fixture::probe);
        String monitor = fixture.monitor(site.url(), "locations", "local");
        other.create("/monitors", "name", "Daily", "url", site.url(), "locations", "paris", "interval", "24h");
        other.create("/monitors", "name", "Often", "url", site.url(), "locations", List.of("oslo", "rome"));
        fixture.seconds(310);

        assertThat(gaps(fixture.client.get(monitor + "/results").each("/at").stream()
                        .map(Instant::parse)))
                .hasSizeGreaterThan(1)
                .isNotEmpty()
                .allMatch(gap -> gap.compareTo(Duration.ofSeconds(121)) < 0);
        assertThat(fixture.client.get(monitor).text("/effective_interval")).isEqualTo("2m");
    }

    @Test
    void namesThatDialOneAddressAndPortShareItsMinute() {
        int port = server("127.0.0.3", Site.closedPort());
        fixture.start();
        List<String> monitors = Stream.of("a.lan", "b.lan", "127.0.0.3")
                .map(host -> portMonitor("tcp://" + host + ":" + port, host.endsWith("lan") ? "127.0.0.3" : null))
                .toList();
        fixture.seconds(100);
        fixture.restart(Duration.ZERO);
        fixture.seconds(100);

        assertThat(gaps(connections.stream())).hasSize(3).containsOnly(Duration.ofMinutes(1));
        assertThat(monitors).map(fixture::state).containsOnly("up");
    }

    @Test
    void urlsWithSlotsOfTheirOwnKeepAMinuteApartOnceTheyDialOneAddress() {
        int port = server("127.0.0.3", Site.closedPort());
        fixture.start();
        String early = portMonitor("tcp://a.lan:" + port, null);
        fixture.seconds(20);
        String late = portMonitor("tcp://b.lan:" + port, null);
        fixture.seconds(5);
        List.of(early, late).forEach(monitor -> fixture.client.patch(monitor, "address", "127.0.0.3"));
        fixture.minutes(7);

        assertThat(gaps(connections.stream()))
                .hasSizeGreaterThan(1)
                .isNotEmpty()
                .allMatch(gap -> gap.toSeconds() >= 60);
        assertThat(List.of(early, late)).map(fixture::state).containsOnly("up");
    }

    @Test
    void aUrlsMinuteAndAnAddresssMinuteAreBothKept() {
        int port = server("127.0.0.3", Site.closedPort());
        fixture.dns.set("a.site.test", "127.0.0.3");
        fixture.start();
        List<String> monitors = List.of(
                portMonitor("tcp://a.site.test:" + port, "127.0.0.3"),
                portMonitor("tcp://a.site.test:" + port, null),
                portMonitor("tcp://b.site.test:" + port, "127.0.0.3"));
        fixture.seconds(370);

        assertThat(monitors).map(fixture::state).containsOnly("up");
        assertThat(gaps(checks(monitors.get(0), monitors.get(1)))).isNotEmpty().allMatch(gap -> gap.toSeconds() >= 60);
        assertThat(gaps(checks(monitors.get(0), monitors.get(2)))).isNotEmpty().allMatch(gap -> gap.toSeconds() >= 60);
    }

    private Stream<Instant> checks(String... monitors) {
        return Stream.of(monitors)
                .flatMap(it -> fixture.client.get(it + "/results").each("/at").stream())
                .map(Instant::parse);
    }

    private Client otherWorkspace() {
        return fixture.client.as(
                "/workspaces/" + fixture.client.create("/workspaces", "name", "B", "networks", List.of("127.0.0.0/8")),
                "editor");
    }

    private static List<String> variants(Client client, Site site, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "/monitors/"
                        + client.create(
                                "/monitors", "name", "Their variant", "url", site.url(), "accept_language", "x-" + i))
                .toList();
    }

    private int server(String address, int port) {
        fixture.own(new Site(fixture.time, address, port)).onConnect = (socket, request) -> {
            connections.add(fixture.time.now());
            socket.getOutputStream().write(GREETING.getBytes(UTF_8));
        };
        return port;
    }

    /** The check waits for the greeting, so the clock cannot move on before the server has noted the connection. */
    private String portMonitor(String url, String address) {
        return fixture.monitor(url, "contains", GREETING, "address", address);
    }

    private static List<Duration> gaps(Stream<Instant> times) {
        List<Instant> sorted = times.sorted().toList();
        return IntStream.range(1, sorted.size())
                .mapToObj(i -> Duration.between(sorted.get(i - 1), sorted.get(i)))
                .toList();
    }
}
