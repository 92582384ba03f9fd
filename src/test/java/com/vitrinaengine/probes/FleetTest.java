package com.vitrinaengine.probes;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.FakeRemoteProbe;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Observation;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.probes.agent.ServerClient;
import com.vitrinaengine.probes.protocol.ProbeProtocol;
import com.vitrinaengine.probes.protocol.WireObservation;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Site;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FleetTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Site receiver;
    private Site site;
    private FakeRemoteProbe paris;
    private FakeRemoteProbe tokyo;

    @BeforeEach
    void startWithTwoProbes() {
        receiver = fixture.start("--no-local-probe", "--rdns-suffix", "probes.site.test")
                .webhook();
        site = fixture.secureSite();
        paris = fixture.probe("paris");
        tokyo = fixture.probe("tokyo");
    }

    @Test
    void locationsTakeTurnsAndTheSiteStillSeesOneSignedRequestAMinute() {
        String monitor = fixture.monitor(site.url());
        fixture.seconds(190);

        List<String> from = probes(monitor);
        assertThat(from)
                .containsExactly(from.get(0), from.get(1), from.get(0), from.get(1))
                .contains("paris", "tokyo");
        assertOnceAMinute();
        assertThat(site.robotsRequests).hasSize(1);
        Path jwks = fixture.file("jwks", fixture.run("keys", "jwks").out());
        assertThat(fixture.run(
                                "verify",
                                "request",
                                fixture.file("request", site.requests.get(3).head())
                                        .toString(),
                                "--jwks",
                                jwks.toString())
                        .out())
                .startsWith("verified");
        assertThat(fixture.client
                        .get(monitor + "/latency")
                        .json()
                        .path("by_location")
                        .propertyNames())
                .containsExactly("paris", "tokyo");
        assertThat(fixture.client.get(monitor + "/latency?location=paris").text("/overall/checks/up"))
                .isEqualTo("2");
    }

    @Test
    void aFailureFromOneLocationIsAPartialOutageAndFromBothAnIncident() {
        tokyo.dns.set("www.site.test", "SERVFAIL");
        String monitor = fixture.monitor(site.url(), "confirm_after", 1);
        fixture.seconds(190);
        assertThat(fixture.client.get(monitor).json().path("partial_outage")).hasToString("[\"tokyo\"]");
        assertThat(fixture.client.get("/monitors?partial=true&state=up").text("/total"))
                .isEqualTo("1");
        assertThat(receiver.events()).containsExactly("monitor.partial");

        site.reply = Site.status(500);
        fixture.minutes(2);
        assertThat(receiver.events()).containsExactly("monitor.partial", "monitor.down");
    }

    @Test
    void aSilentProbeRaisesOneNoticeAndOthersTakeOver() {
        String monitor = fixture.monitor(site.url());
        fixture.seconds(50);
        tokyo.pulls = false;
        fixture.minutes(4);
        assertThat(probes(monitor).subList(0, 3)).containsOnly("paris");
        assertThat(fixture.client
                        .get(monitor + "/uptime")
                        .json()
                        .at("/seconds/down")
                        .asDouble())
                .isZero();

        tokyo.pulls = true;
        fixture.seconds(15);
        assertThat(receiver.events()).containsExactly("probe.down", "probe.up");
        assertOnceAMinute();
    }

    @Test
    void aProbeWhoseClockIsOffSaysSoAndStandsDown() {
        tokyo.clockError = Duration.ofSeconds(30);
        fixture.seconds(5);
        String monitor = fixture.monitor(site.url());
        fixture.seconds(70);

        assertThat(probes(monitor)).containsExactly("paris", "paris");
        assertThat(fixture.client.get("/probes").each("/state")).containsExactly("working", "clock_off");
        assertThat(receiver.requests)
                .singleElement()
                .satisfies(notice -> assertThat(notice.body()).contains("probe.down", "tokyo", "clock"));
    }

    @Test
    void resultsAreSpooledWhileTheServerIsAwayAndCountOnce() {
        String monitor = fixture.monitor(site.url(), "locations", "paris");
        fixture.seconds(20);
        paris.uploads = false;
        fixture.seconds(60);
        fixture.restart(Duration.ofMinutes(10));
        paris.uploads = true;
        fixture.seconds(2);

        assertThat(fixture.client.get(monitor + "/results").each("/at").stream().map(Instant::parse))
                .containsExactly(site.requests.get(1).at(), site.requests.get(0).at());
        assertThat(receiver.events())
                .as("our own absence is not the probes' silence")
                .containsExactly("instance.restarted");
    }

    @Test
    void aProbeWithAFullSpoolTakesNoMoreWorkUntilItIsEmptied() {
        fixture.maxSpooled = 1;
        FakeRemoteProbe lima = fixture.probe("lima");
        String monitor = fixture.monitor(site.url(), "locations", "lima");
        fixture.seconds(20);
        lima.uploads = false;
        fixture.seconds(110);
        assertThat(site.requests).hasSize(2);

        lima.uploads = true;
        fixture.seconds(60);
        assertThat(fixture.client.get(monitor + "/results").each("/outcome"))
                .filteredOn("up"::equals)
                .hasSize(3);
    }

    @Test
    void aProbeMayReportOnlyOnItsOwnWorkAndOnlyOnce() throws ServerClient.Away {
        String monitor = fixture.monitor(site.url(), "locations", "paris");
        fixture.seconds(45);
        paris.pulls = false;
        List<ProbeProtocol.Assignment> given = new ArrayList<>();
        while (given.isEmpty()) {
            fixture.seconds(1);
            given.addAll(serverClient(paris).pull(RemoteProbe.Condition.WORKING).assignments());
        }
        assertThat(serverClient(paris).pull(RemoteProbe.Condition.WORKING).assignments())
                .as("handed out once")
                .isEmpty();
        ProbeProtocol.Assignment it = given.get(0);
        ProbeProtocol.Report honest = report(it, it.request().slot());

        assertThat(serverClient(tokyo).upload(List.of(honest)).accepted()).isZero();
        assertThat(serverClient(paris)
                        .upload(List.of(
                                report(it, it.request().slot() - 3_600_000),
                                new ProbeProtocol.Report(it.batch(), 7, honest.seen(), null, null)))
                        .accepted())
                .isZero();
        assertThat(serverClient(paris).upload(List.of(honest, honest)).accepted())
                .isOne();
        assertThat(serverClient(paris).upload(List.of(honest)).accepted()).isZero();
        assertThat(fixture.client.get(monitor + "/results").each("/message"))
                .containsExactly("Slow\uFFFD.", "The site answered 200.");
    }

    @Test
    void aRevokedTokenAnotherVersionAndPlainHttpAreRefusedClearly() {
        Client.Answer mismatch = fixture.client.send(
                "POST",
                ProbeProtocol.WORK_PATH,
                "{}",
                "Authorization",
                "Bearer " + paris.token,
                ProbeProtocol.VERSION_HEADER,
                "99");
        assertThat(mismatch.status()).isEqualTo(409);
        assertThat(mismatch.text("/detail")).contains("version 2", "99");
        assertThat(fixture.client
                        .send("GET", "/api/v1/monitors", null, "Authorization", "Bearer " + paris.token)
                        .status())
                .isEqualTo(401);

        fixture.run("probes", "revoke", "paris");
        assertThat(fixture.run("probe", "--server", fixture.client.base(), "--token", paris.token)
                        .err())
                .contains("revoked")
                .hasLineCount(1);
        assertThat(fixture.run("probe", "--server", "http://monitor.site.test", "--token", tokyo.token)
                        .err())
                .contains("must be https");
    }

    @Test
    void twinsPinnedApartTakeTurnsWithoutAGap() {
        String french = fixture.monitor(site.url(), "locations", "paris");
        String japanese = fixture.monitor(site.url(), "locations", "tokyo");
        fixture.minutes(5);

        assertThat(probes(french)).hasSizeGreaterThan(1).containsOnly("paris");
        assertThat(probes(japanese)).hasSizeGreaterThan(1).containsOnly("tokyo");
        assertOnceAMinute();
        assertThat(fixture.client
                        .get(japanese + "/uptime?last=2m")
                        .json()
                        .at("/seconds/up")
                        .asDouble())
                .isEqualTo(120);
        assertThat(fixture.client.patch(french, "locations", "pariss").text("/detail"))
                .contains("The nearest is \"paris\"");
    }

    @Test
    void aPrivateAddressGoesOnlyToProbesMarkedForIt() {
        fixture.probe("public", "networks", null);
        String anywhere = fixture.monitor(site.url());
        String misplaced = fixture.monitor(fixture.site().url(), "locations", "public");
        fixture.seconds(190);

        assertThat(probes(anywhere)).hasSizeGreaterThan(2).doesNotContain("public");
        assertThat(fixture.client.get(misplaced).body()).contains("\"unknown\"", "not marked for its network");
        assertThat(receiver.events()).isEmpty();
    }

    @Test
    void onePrivateUrlOnTwoNamedNetworksIsTwoSites() {
        fixture.probe("shop-a", "lan", "a");
        fixture.probe("shop-b", "lan", "b");
        Site router = fixture.site();
        List<String> monitors = Stream.of("shop-a", "shop-b")
                .map(probe -> fixture.monitor(router.url("127.0.0.1"), "locations", probe))
                .toList();
        fixture.seconds(70);

        assertThat(monitors.stream().map(this::probes))
                .containsExactly(List.of("shop-a", "shop-a"), List.of("shop-b", "shop-b"));
        assertThat(router.robotsRequests).hasSize(2);
    }

    @Test
    void robotsRedirectsAndOptOutsHoldAcrossTheFleet() {
        Site elsewhere = fixture.site();
        elsewhere.robots = Site.body(200, "User-agent: VitrinaEngine\nDisallow: /private\n");
        site.robots = Site.status(301, "Location: " + elsewhere.url("files.site.test") + "robots.txt");
        String barred = fixture.monitor(site.url() + "private");
        String leaving = fixture.monitor(site.url());
        fixture.seconds(10);
        fixture.client.create("/opt-outs", "url", site.url());
        fixture.minutes(2);

        assertThat(Stream.of(barred, leaving)
                        .map(monitor -> fixture.client.get(monitor).text("/reason")))
                .containsExactly("robots_disallowed", "opted_out");
        assertThat(List.of(site.requests, site.robotsRequests, elsewhere.robotsRequests))
                .allMatch(requests -> requests.size() == 1);
        assertThat(elsewhere.robotsRequests.get(0).headers().get("signature"))
                .isNotEqualTo(site.robotsRequests.get(0).headers().get("signature"));
    }

    @Test
    void aProbesReverseDnsIsShownToAdministratorsOnly() {
        fixture.dns.set("1.0.0.127.in-addr.arpa", "PTR paris.probes.site.test");
        fixture.time.pass(Duration.ofMinutes(61));
        fixture.seconds(2);

        assertThat(fixture.client.get("/probes").each("/reverse_dns/verdict")).containsExactly("verified", "verified");
        assertThat(fixture.client.send("GET", "/bot", null).ok().body()).doesNotContain("paris");
    }

    private List<String> probes(String monitor) {
        return fixture.client.get(monitor + "/results").each("/probe");
    }

    private void assertOnceAMinute() {
        assertThat(site.requests).hasSizeGreaterThan(1);
        for (int i = 1; i < site.requests.size(); i++) {
            assertThat(Duration.between(
                            site.requests.get(i - 1).at(), site.requests.get(i).at()))
                    .isGreaterThanOrEqualTo(Duration.ofMinutes(1));
        }
    }

    private ServerClient serverClient(FakeRemoteProbe probe) {
        return new ServerClient(List.of(WebUrl.parse(fixture.client.base())), probe.token, List.of());
    }

    private static ProbeProtocol.Report report(ProbeProtocol.Assignment it, long at) {
        return new ProbeProtocol.Report(
                it.batch(),
                it.index(),
                WireObservation.of(
                        Observation.nothingSent(Instant.ofEpochMilli(at), new Fault(Reason.TIMEOUT, "Slow\0."))),
                null,
                null);
    }
}
