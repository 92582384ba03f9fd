package com.vitrinaengine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import com.vitrinaengine.cli.Rig;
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
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A test for each promise in docs/promises.md, against the whole product. */
@Tag("store")
class PromisesTest {
    private static final String STOP = "User-agent: VitrinaEngine\nDisallow: /\n";

    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void promise1_aCheckIsOneGetOfExactlyTheUrl() {
        Site elsewhere = rig.start().site();
        Site redirecting = rig.site();
        redirecting.reply = Site.body(
                302,
                "<img src=/logo.png><a href=/next>",
                "Location: " + elsewhere.url(),
                "Link: </style.css>; rel=preload");
        Site resetting = rig.site();
        resetting.reply = Site.RESET;
        rig.dns.set("two.site.test", "127.0.0.1", "127.0.0.1");
        String monitor = rig.monitor(redirecting.url() + "a%2fb?x=%7B");
        rig.monitor(resetting.url("two.site.test"));
        rig.seconds(50);

        assertThat(redirecting.requests)
                .singleElement()
                .satisfies(request -> assertThat(request.head()).startsWith("GET /a%2fb?x=%7B HTTP/1.1\r\n"));
        assertThat(resetting.requests).hasSize(1);
        assertThat(elsewhere.requests).isEmpty();
        assertThat(rig.client.get(monitor + "/results").each("/location")).containsExactly(elsewhere.url());
    }

    @Test
    void promise2_atMostOnceAMinutePerUrlAcrossTwinsEditsAndRestarts() {
        Site site = rig.start().site();
        String first = rig.monitor(site.url());
        rig.seconds(20);
        String twin = rig.monitor(site.url().toUpperCase(Locale.ROOT) + "#top", "contains", "Welcome");
        rig.restart(Duration.ofSeconds(3));
        rig.seconds(70);
        rig.client.patch(first, "paused", true);
        rig.client.api("DELETE", twin, null);
        rig.seconds(2);
        rig.monitor(site.url());
        rig.restart(Duration.ZERO);
        rig.seconds(100);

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
        Site receiver = rig.start().webhook();
        Site site = rig.secureSite();
        site.reply = Site.status(500);
        rig.monitor(site.url(), "confirm_after", 1);
        rig.seconds(5);

        List<Site.Seen> all = List.of(site.robotsRequests.get(0), site.requests.get(0), receiver.requests.get(0));
        assertThat(all).allSatisfy(request -> {
            assertThat(request.headers())
                    .containsEntry("user-agent", "VitrinaEngine/1.0 (+" + Rig.PUBLIC_URL + "/bot)")
                    .containsEntry("signature-agent", '"' + Rig.PUBLIC_URL + '"');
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
        Site site = rig.start().site();
        rig.monitor(site.url());
        rig.seconds(2);
        Client.Answer directory = rig.client.send("GET", Identity.DIRECTORY_PATH, null);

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
                        "\"@authority\";req: " + URI.create(rig.client.base()).getAuthority() + rest,
                        directory.header("Signature-Input"),
                        directory.header("Signature")))
                .isFalse();
        assertThat(verifiesFor("other.site.test", site.requests.get(0))).isFalse();
    }

    @Test
    void promise5_reverseDnsCorroboratesAndNoAddressListIsPublished() {
        rig.start("--rdns-suffix", "probes.site.test");
        rig.dns.set("9.0.0.127.in-addr.arpa", "PTR one.probes.site.test");
        rig.dns.set("one.probes.site.test", "127.0.0.9");

        assertThat(rig.run("verify", "address", "127.0.0.9", "--suffix", "probes.site.test")
                        .out())
                .startsWith("verified")
                .contains("corroborates");
        assertThat(rig.client.send("GET", "/bot", null).body())
                .contains("dig +short -x", ".probes.site.test", "corroboration, not proof")
                .doesNotContain("127.0.0.");
    }

    @Test
    void promise6_aRuleAddedAtTheWorstMomentStopsChecksWithinAnHourAndRemovingItResumesThem() {
        Site site = rig.start().site();
        site.robots = Site.body(200, "User-agent: *\nDisallow: /\n");
        String monitor = rig.monitor(site.url());
        assertThat(site.robotsRequests).hasSize(1);
        site.robots = Site.body(200, STOP); // the instant after it was read

        rig.minutes(20);
        rig.time.step(Duration.ofMinutes(-19)); // which must not make the reading seem younger
        rig.minutes(40);

        int requests = site.requests.size();

        assertThat(requests).as("rules for * do not apply").isGreaterThan(30);
        assertThat(rig.client.get(monitor).text("/reason")).isEqualTo("robots_disallowed");
        rig.minutes(3);
        assertThat(site.requests).hasSize(requests);

        site.robots = Site.status(404);
        rig.minutes(57);
        assertThat(rig.state(monitor)).isEqualTo("up");
        assertThat(site.robotsRequests.size()).as("read, not polled").isLessThan(6);
    }

    @Test
    void promise7_anyoneCanStopChecksWithoutProof() {
        Site site = rig.start("--opt-out-delay", "3m").site();
        String monitor = rig.monitor(site.url() + "page?a=1");
        rig.seconds(5);

        assertThat(rig.client
                        .form("/bot", Map.of("url", site.url().replace("http:", "https:") + "page"))
                        .status())
                .isEqualTo(303);
        rig.seconds(170);
        assertThat(site.requests).hasSize(3);
        rig.minutes(3);
        assertThat(site.requests.size()).isLessThanOrEqualTo(4);
        assertThat(rig.client.get(monitor).text("/reason")).isEqualTo("opted_out");
    }

    @Test
    void promise8_aRefusalIsAResultAndNothingWorksAroundIt() {
        Site receiver = rig.start().webhook();
        Site site = rig.site();
        site.robots = Site.body(200, STOP);
        String monitor = rig.monitor(site.url());
        rig.seconds(5);
        site.robots = Site.status(403); // blocking us must not erase the rule
        rig.restart(Duration.ofHours(2));
        rig.minutes(3);

        assertThat(site.robotsRequests).hasSize(2);
        assertThat(site.requests).isEmpty();
        assertThat(rig.client.get(monitor + "/results").each("/outcome"))
                .hasSizeGreaterThan(2)
                .containsOnly("blocked");
        assertThat(receiver.events()).containsExactly("monitor.blocked");
    }

    @Test
    void promise9_noBodyIsKeptAndNoCredentialIsSent() throws IOException {
        Site receiver = rig.start().webhook();
        Site site = rig.site();
        site.robots = Site.body(
                200, "# " + Site.MARKER + "\nUser-agent: other\nDisallow: /" + Site.MARKER, "Set-Cookie: id=1");
        site.reply = Site.status(401, "Set-Cookie: id=1", "WWW-Authenticate: Basic realm=x");
        String monitor = rig.monitor(site.url(), "not_contains", "Welcome", "expect_status", "401");
        rig.seconds(70);
        site.reply = Site.raw(Site.MARKER + " is not HTTP\r\n");
        rig.seconds(60);

        assertThat(site.requests)
                .hasSize(3)
                .allSatisfy(request -> assertThat(request.headers()).doesNotContainKeys("cookie", "authorization"));
        assertThat(rig.client
                        .api("POST", "/monitors", "{\"name\": \"x\", \"url\": \"https://me:hunter2@site.test\"}")
                        .body())
                .contains("password")
                .doesNotContain("hunter2");
        assertThat(rig.client.get(monitor + "/results").body() + receiver.requests)
                .contains("text_found", "invalid_response")
                .doesNotContain(Site.MARKER);
        assertThat(rig.everythingStored()).contains("text_found").doesNotContain(Site.MARKER);
    }

    @Test
    void promise10_aChangeOfStateIsOnePostToEachWebhook() {
        Site willing = rig.start().webhook();
        Site failing = rig.webhook();
        failing.reply = Site.status(500);
        Site hangingUp = rig.webhook();
        hangingUp.reply = Site.RESET;
        Site site = rig.site();
        rig.monitor(site.url());
        rig.seconds(30);
        site.reply = Site.status(503);
        rig.minutes(3);
        rig.restart(Duration.ofSeconds(5));
        rig.minutes(2);
        site.reply = Site.status(200);
        rig.minutes(3);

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
                    .decode(rig.client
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
