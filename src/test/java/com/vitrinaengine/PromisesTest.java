package com.vitrinaengine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Site;
import java.io.IOException;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.MessageDigest;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A test for each promise in docs/promises.md, against the whole product. See also {@link OtherKindsPromisesTest}. */
class PromisesTest {
    private static final String STOP = "User-agent: VitrinaEngine\nDisallow: /\n";

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void promise1_aCheckIsOneGetOfExactlyTheUrl() {
        Site elsewhere = fixture.start().site();
        Site redirecting = fixture.site();
        redirecting.reply = Site.body(
                302,
                "<img src=/logo.png><a href=/next>",
                "Location: " + elsewhere.url(),
                "Link: </style.css>; rel=preload");
        Site resetting = fixture.site();
        resetting.reply = Site.RESET;
        fixture.dns.set("two.site.test", "127.0.0.1", "127.0.0.1");
        String monitor = fixture.monitor(redirecting.url() + "a%2fb?x=%7B");
        fixture.monitor(resetting.url("two.site.test"));
        fixture.seconds(50);

        assertThat(redirecting.requests)
                .singleElement()
                .satisfies(request -> assertThat(request.head()).startsWith("GET /a%2fb?x=%7B HTTP/1.1\r\n"));
        assertThat(resetting.requests).hasSize(1);
        assertThat(elsewhere.requests).isEmpty();
        assertThat(fixture.client.get(monitor + "/results").each("/location")).containsExactly(elsewhere.url());
    }

    @Test
    void promise2_atMostOnceAMinutePerUrlAcrossTwinsEditsAndRestarts() {
        Site site = fixture.start().site();
        String first = fixture.monitor(site.url());
        fixture.seconds(20);
        String twin = fixture.monitor(site.url().toUpperCase(Locale.ROOT) + "#top", "contains", "Welcome");
        fixture.restart(Duration.ofSeconds(3));
        fixture.seconds(70);
        fixture.client.patch(first, "paused", true);
        fixture.client.api("DELETE", twin, null);
        fixture.seconds(2);
        fixture.monitor(site.url());
        fixture.restart(Duration.ZERO);
        fixture.seconds(100);

        List<Instant> times = site.requests.stream().map(Site.Seen::at).toList();
        assertThat(times)
                .containsExactly(
                        times.get(0),
                        times.get(0).plusSeconds(60),
                        times.get(0).plusSeconds(120),
                        times.get(0).plusSeconds(180));
    }

    @Test
    void promise3_everyRequestCarriesTheIdentityAndASignature() {
        Site registry = fixture.secureSite();
        Site registries = fixture.site();
        registries.reply = Site.body(200, "{\"services\": [[[\"com\"], [\"" + registry.url() + "\"]]]}");
        Site watchdog = fixture.site();
        fixture.environment.put("VITRINA_RDAP_BOOTSTRAP", registries.url());
        Site receiver = fixture.start("--watchdog-url", watchdog.url()).webhook();
        Site site = fixture.secureSite();
        site.reply = Site.status(500);
        fixture.monitor(site.url(), "confirm_after", 1);
        fixture.minutes(2);

        fixture.monitor("domain:example.com");
        ServerFixture.until(() -> {
            fixture.runLoops();
            return !registry.requests.isEmpty();
        });

        List<Site.Seen> all = List.of(
                site.robotsRequests.get(0),
                site.requests.get(0),
                receiver.requests.get(0),
                registries.requests.get(0),
                registry.requests.get(0),
                watchdog.requests.get(0));
        assertThat(all).allSatisfy(request -> {
            assertThat(request.headers())
                    .containsEntry("user-agent", "VitrinaEngine/1.0 (+" + ServerFixture.PUBLIC_URL + "/bot)")
                    .containsEntry("signature-agent", '"' + ServerFixture.PUBLIC_URL + '"');
            assertThat(verifiesFor(request.headers().get("host"), request)).isTrue();
        });
        assertThat(all.stream()
                        .map(request ->
                                request.headers().get("signature-input").replaceAll(".*nonce=\"(.*?)\".*", "$1")))
                .doesNotHaveDuplicates()
                .allSatisfy(
                        nonce -> assertThat(Base64.getDecoder().decode(nonce)).hasSize(64));
    }

    @Test
    void promise4_theKeysArePublishedAndASignatureIsUselessElsewhere() throws Exception {
        Site site = fixture.start().site();
        fixture.monitor(site.url());
        fixture.seconds(2);
        Client.Answer directory = fixture.client.send("GET", Identity.DIRECTORY_PATH, null);

        assertThat(directory.header("Content-Type")).isEqualTo("application/http-message-signatures-directory+json");
        assertThat(directory.json().at("/keys/0").propertyNames())
                .containsExactlyInAnyOrder("kty", "crv", "kid", "x", "use");
        String digest = "sha-256=:"
                + Base64.getEncoder()
                        .encodeToString(MessageDigest.getInstance("SHA-256")
                                .digest(directory.body().getBytes(UTF_8)))
                + ":";
        assertThat(directory.header("Content-Digest")).isEqualTo(digest);
        String rest = "\n\"content-digest\": " + digest;
        // It was asked for as 127.0.0.1, as a mirror might, and still vouches for the public URL alone.
        assertThat(verifies(
                        "\"@authority\";req: monitor.site.test" + rest,
                        directory.header("Signature-Input"),
                        directory.header("Signature")))
                .isTrue();
        assertThat(verifies(
                        "\"@authority\";req: "
                                + URI.create(fixture.client.base()).getAuthority() + rest,
                        directory.header("Signature-Input"),
                        directory.header("Signature")))
                .isFalse();
        assertThat(verifiesFor("other.site.test", site.requests.get(0))).isFalse();
    }

    @Test
    void promise5_reverseDnsCorroboratesAndNoAddressListIsPublished() {
        fixture.start("--rdns-suffix", "probes.site.test");
        fixture.dns.set("9.0.0.127.in-addr.arpa", "PTR one.probes.site.test");
        fixture.dns.set("one.probes.site.test", "127.0.0.9");

        assertThat(fixture.run("verify", "address", "127.0.0.9", "--suffix", "probes.site.test")
                        .out())
                .startsWith("verified")
                .contains("corroborates");
        fixture.probe("paris");
        String address = fixture.client.get("/probes").text("/items/0/address");
        assertThat(address).isEqualTo("127.0.0.1");
        assertThat(fixture.client.send("GET", "/bot", null).body())
                .contains("dig +short -x", ".probes.site.test", "corroboration, not proof")
                .doesNotContain(address);
        assertThat(fixture.client.as("", "admin").get("/probes").status()).isEqualTo(403);
    }

    @Test
    void promise6_aRuleAddedAtTheWorstMomentStopsChecksWithinAnHourAndRemovingItResumesThem() {
        Site site = fixture.start().site();
        site.robots = Site.body(200, "User-agent: *\nDisallow: /\n");
        String monitor = fixture.monitor(site.url());
        assertThat(site.robotsRequests).hasSize(1);
        site.robots = Site.body(200, STOP); // the instant after it was read

        fixture.minutes(20);
        fixture.time.step(Duration.ofMinutes(-19)); // which must not make the reading seem younger
        fixture.minutes(40);

        int requests = site.requests.size();

        assertThat(requests).as("rules for * do not apply").isGreaterThan(30);
        assertThat(fixture.client.get(monitor).text("/reason")).isEqualTo("robots_disallowed");
        fixture.minutes(3);
        assertThat(site.requests).hasSize(requests);

        site.robots = Site.status(404);
        fixture.minutes(57);
        assertThat(fixture.state(monitor)).isEqualTo("up");
        assertThat(site.robotsRequests.size()).as("read, not polled").isLessThan(6);
    }

    @Test
    void promise7_anyoneCanStopChecksWithoutProof() {
        Site site = fixture.start("--opt-out-delay", "3m").site();
        String monitor = fixture.monitor(site.url() + "page?a=1");
        fixture.seconds(5);

        assertThat(fixture.client
                        .form("/bot", Map.of("url", site.url().replace("http:", "https:") + "page"))
                        .status())
                .isEqualTo(303);
        fixture.seconds(170);
        assertThat(site.requests).hasSize(3);
        fixture.minutes(3);
        assertThat(site.requests.size()).isLessThanOrEqualTo(4);
        assertThat(fixture.client.get(monitor).text("/reason")).isEqualTo("opted_out");
    }

    @Test
    void promise8_aRefusalIsAResultAndNothingWorksAroundIt() {
        Site receiver = fixture.start().webhook();
        Site site = fixture.site();
        site.robots = Site.body(200, STOP);
        String monitor = fixture.monitor(site.url());
        fixture.seconds(5);
        site.robots = Site.status(403); // blocking us must not erase the rule
        fixture.restart(Duration.ofHours(2));
        fixture.minutes(3);

        assertThat(site.robotsRequests).hasSize(2);
        assertThat(site.requests).isEmpty();
        assertThat(fixture.client.get(monitor + "/results").each("/outcome"))
                .hasSizeGreaterThan(2)
                .containsOnly("blocked");
        assertThat(receiver.events()).containsExactly("monitor.blocked", "instance.restarted");
    }

    @Test
    void promise9_noBodyIsKeptAndNoCredentialIsSent() throws IOException {
        Site receiver = fixture.start().webhook();
        Site site = fixture.site();
        site.robots = Site.body(
                200, "# " + Site.MARKER + "\nUser-agent: other\nDisallow: /" + Site.MARKER, "Set-Cookie: id=1");
        site.reply = Site.status(401, "Set-Cookie: id=1", "WWW-Authenticate: Basic realm=x");
        String monitor = fixture.monitor(site.url(), "not_contains", "Welcome", "expect_status", "401");
        fixture.seconds(70);
        site.reply = Site.raw(Site.MARKER + " is not HTTP\r\n");
        fixture.seconds(60);

        assertThat(site.requests)
                .hasSize(3)
                .allSatisfy(request -> assertThat(request.headers()).doesNotContainKeys("cookie", "authorization"));
        assertThat(fixture.client
                        .api("POST", "/monitors", "{\"name\": \"x\", \"url\": \"https://me:hunter2@site.test\"}")
                        .body())
                .contains("password")
                .doesNotContain("hunter2");
        assertThat(fixture.client.get(monitor + "/results").body() + receiver.requests)
                .contains("text_found", "invalid_response")
                .doesNotContain(Site.MARKER);
        assertThat(fixture.everythingStored()).contains("text_found").doesNotContain(Site.MARKER);
    }

    @Test
    void promise10_aChangeOfStateIsOnePostToEachWebhook() {
        Site willing = fixture.start().webhook();
        Site failing = fixture.webhook();
        failing.reply = Site.status(500);
        Site hangingUp = fixture.webhook();
        hangingUp.reply = Site.RESET;
        Site site = fixture.site();
        fixture.monitor(site.url());
        fixture.seconds(30);
        site.reply = Site.status(503);
        fixture.minutes(3);
        fixture.restart(Duration.ofSeconds(5));
        fixture.minutes(2);
        site.reply = Site.status(200);
        fixture.minutes(3);

        assertThat(List.of(willing, failing, hangingUp))
                .allSatisfy(receiver -> assertThat(receiver.events())
                        .filteredOn(type -> !type.equals("channel.failing"))
                        .containsExactly("monitor.down", "monitor.up"));
    }

    private boolean verifiesFor(String host, Site.Seen request) {
        Map<String, String> headers = request.headers();
        return verifies(
                "\"@authority\": " + host + "\n\"signature-agent\": " + headers.get("signature-agent"),
                headers.get("signature-input"),
                headers.get("signature"));
    }

    /** With the JDK's Ed25519 and none of the product's code. */
    private boolean verifies(String components, String input, String signature) {
        try {
            byte[] x = Base64.getUrlDecoder()
                    .decode(fixture.client
                            .send("GET", Identity.DIRECTORY_PATH, null)
                            .text("/keys/0/x"));
            Signature verifier = Signature.getInstance("Ed25519");
            verifier.initVerify(KeyFactory.getInstance("Ed25519")
                    .generatePublic(new X509EncodedKeySpec(
                            Bytes.concat(HexFormat.of().parseHex("302a300506032b6570032100"), x))));
            verifier.update((components + "\n\"@signature-params\": " + input.substring(input.indexOf('=') + 1))
                    .getBytes(UTF_8));
            return verifier.verify(Base64.getDecoder()
                    .decode(signature.substring(signature.indexOf(':') + 1, signature.length() - 1)));
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }
}
