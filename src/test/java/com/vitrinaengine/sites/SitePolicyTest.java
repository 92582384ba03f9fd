package com.vitrinaengine.sites;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Opt-outs, robots.txt and the limit of ports go by the address that is dialled as well as by the name. */
class SitePolicyTest {
    private static final Site.Reply DISALLOW_ALL = Site.body(200, "User-agent: VitrinaEngine\nDisallow: /\n");

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private final List<Instant> connections = new CopyOnWriteArrayList<>();

    @Test
    void robotsTxtAtAFixedAddressStopsOnlyTheChecksAtThatAddress() {
        Site impostor = refusingSite("127.0.0.3");
        int port = server("127.0.0.1").port();
        fixture.start().monitor(impostor.url("db.site.test"), "address", "127.0.0.3");
        fixture.seconds(5);
        String byName = fixture.monitor("tcp://db.site.test:" + port);
        String dns = fixture.monitor("dns://" + fixture.dns.hostAndPort() + "/db.site.test");
        String there = fixture.monitor("tcp://db.site.test:" + impostor.port(), "address", "127.0.0.3");
        fixture.seconds(70);

        assertThat(List.of(byName, dns, there)).map(fixture::state).containsExactly("up", "up", "blocked");
    }

    @Test
    void robotsTxtOfAnAddressStopsAnotherNameThatIsDialledThere() {
        fixture.start().monitor(refusingSite("127.0.0.3").url("127.0.0.3"));
        fixture.seconds(5);
        String monitor = fixture.monitor("tcp://a.lan:" + server("127.0.0.3").port(), "address", "127.0.0.3");
        fixture.seconds(5);

        assertThat(reason(monitor)).isEqualTo("robots_disallowed");
        assertThat(connections).isEmpty();
    }

    @Test
    void robotsTxtThatNoMonitorReadsAnyMoreCountsForADay() {
        String page = fixture.start().monitor(refusingSite("127.0.0.1").url("db.site.test"));
        fixture.seconds(5);
        String monitor =
                fixture.monitor("tcp://db.site.test:" + server("127.0.0.1").port());
        fixture.client.api("DELETE", page, null);
        fixture.restart(Duration.ofHours(23));
        fixture.seconds(70);
        assertThat(reason(monitor)).isEqualTo("robots_disallowed");

        fixture.restart(Duration.ofHours(1));
        fixture.seconds(70);
        assertThat(fixture.state(monitor)).isEqualTo("up");
    }

    @Test
    void robotsTxtOfAMonitoredPageStillCountsAfterALongDowntime() {
        fixture.start().monitor(refusingSite("127.0.0.1").url("db.site.test"));
        fixture.seconds(30);
        fixture.monitor("tcp://db.site.test:" + server("127.0.0.1").port());
        fixture.restart(Duration.ofDays(2).minusSeconds(5));
        fixture.seconds(70);

        assertThat(connections).isEmpty();
    }

    @Test
    void anOptOutOfAnAddressStopsEveryKindThatIsGivenIt() {
        int port = server("127.0.0.3").port();
        fixture.start().client.create("/opt-outs", "host", "127.0.0.3");
        List<String> monitors = Stream.of(
                        "tcp://a.lan:" + port, "smtp://a.lan:" + port, "http://a.lan:" + port, "ping://a.lan")
                .map(url -> fixture.monitor(url, "address", "127.0.0.3"))
                .toList();
        fixture.seconds(10);

        assertThat(monitors).map(this::reason).containsOnly("opted_out");
        assertThat(fixture.run("check", "tcp://a.lan:" + port, "--address", "127.0.0.3")
                        .out())
                .contains("BLOCKED");
        assertThat(Person.administrator(fixture).get("/opt-outs").body()).contains(monitors.get(0));
        assertThat(connections).isEmpty();
    }

    @Test
    void anOptOutOfAnAddressStopsTheNamesThatLeadThereAndIsAnnounced() {
        Site hook = fixture.start().webhook();
        int port = server("127.0.0.1").port();
        fixture.client.create("/opt-outs", "host", "127.0.0.1");
        List<String> monitors = Stream.of(
                        "tcp://a.site.test:" + port,
                        "http://a.site.test:" + port,
                        "dns://a.site.test:" + port + "/b.test",
                        "ping://a.site.test")
                .map(fixture::monitor)
                .toList();
        fixture.seconds(10);

        assertThat(monitors).map(this::reason).containsOnly("opted_out");
        assertThat(hook.events()).hasSize(4).containsOnly("monitor.blocked");
        assertThat(connections).isEmpty();
    }

    @Test
    void aRemoteProbeObeysTheOptOutOfAnAddress() {
        int port = server("127.0.0.3").port();
        fixture.start().probe("paris").dns.set("a.site.test", "127.0.0.3");
        fixture.client.create("/opt-outs", "host", "127.0.0.3");
        List<String> monitors = List.of(
                fixture.monitor("tcp://a.site.test:" + port, "locations", "paris"),
                fixture.monitor("http://a.site.test:" + port, "locations", "paris"),
                fixture.monitor("tcp://a.lan:" + port, "locations", "paris", "address", "127.0.0.3"));
        fixture.seconds(20);

        assertThat(monitors).map(this::reason).containsOnly("opted_out");
        assertThat(connections).isEmpty();
    }

    @Test
    void aHostsOtherAddressesAreStillChecked() {
        Site open = fixture.own(
                new Site(fixture.time, "127.0.0.2", server("127.0.0.3").port()));
        fixture.dns.set("pool.site.test", "127.0.0.2", "127.0.0.3");
        Site hook = fixture.start().webhook();
        fixture.client.create("/opt-outs", "host", "127.0.0.3");
        fixture.monitor(open.url("pool.site.test"));
        fixture.seconds(190);

        assertThat(open.requests).hasSize(4);
        assertThat(connections).isEmpty();
        assertThat(hook.events()).isEmpty();
    }

    @Test
    void portsAreCountedAtTheAddressWhateverTheNames() {
        Client client = fixture.start().client;
        for (int port = 1; port <= 16; port++) {
            client.create(
                    "/monitors",
                    "name",
                    "x",
                    "paused",
                    true,
                    "url",
                    "tcp://n" + port + ".lan:" + port,
                    "address",
                    "93.184.216.34");
        }
        String other = "/monitors/" + client.create("/monitors", "name", "x", "paused", true, "url", "tls://a.lan:17");

        assertThat(List.of(
                        client.patch(other, "address", "93.184.216.34"),
                        client.patch(other, "address", "64:ff9b::93.184.216.34"),
                        client.patch(other, "url", "tcp://93.184.216.34:17")))
                .allSatisfy(
                        answer -> assertThat(answer.text("/detail")).contains("more than 16 ports of 93.184.216.34"));
    }

    private String reason(String monitor) {
        return fixture.client.get(monitor).text("/reason");
    }

    private Site refusingSite(String address) {
        Site site = fixture.own(new Site(fixture.time, address, Site.closedPort()));
        site.robots = DISALLOW_ALL;
        return site;
    }

    private Site server(String address) {
        Site server = fixture.own(new Site(fixture.time, address, Site.closedPort()));
        server.onConnect = (socket, request) -> connections.add(fixture.time.now());
        return server;
    }
}
