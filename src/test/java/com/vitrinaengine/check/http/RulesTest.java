package com.vitrinaengine.check.http;

import static com.vitrinaengine.check.CheckFixture.expect;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.check.CheckFixture;
import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.check.CheckSettings;
import com.vitrinaengine.check.Job;
import com.vitrinaengine.core.check.Evaluation;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RulesTest {
    private static final String OK = "$.status == \"ok\"";

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void aMessageNamesTheRuleAndNothingOfTheAnswer() {
        try (CheckFixture checks = new CheckFixture(fixture.data, true)) {
            Site site = checks.site(Site.body(
                    200,
                    "{\"status\":\"" + Site.MARKER + "\",\"cache\":{\"status\":\"ok\"}}",
                    "X-Build: " + Site.MARKER,
                    "x-build: two",
                    "Set-Cookie: a=b; HttpOnly"));
            expect(checks.check(site.url(), "expect_json", OK), Reason.JSON_MISMATCH, OK, "another value");
            expect(
                    checks.check(site.url(), "expect_json", List.of("$.cache.status == 'ok'", "$.cache > 1")),
                    Reason.JSON_MISMATCH,
                    "an object, not a number");
            expect(checks.check(site.url(), "matches", "(?i)CACHE.+ok", "not_matches", "^ok"), null);
            expect(checks.check(site.url(), "not_matches", "b\\dd"), Reason.TEXT_FOUND, "b\\dd");
            expect(checks.check(site.url(), "matches", "ok$"), Reason.TEXT_MISSING);
            expect(
                    checks.check(
                            site.url(),
                            "expect_headers",
                            Map.of("X-BUILD", "two", "set-cookie", "HttpOnly", "Content-Length", "")),
                    null);
            expect(
                    checks.check(site.url(), "expect_headers", "X-Build: three"),
                    Reason.HEADER_MISMATCH,
                    "does not contain \"three\"");
            expect(checks.check(site.url(), "expect_headers", "ETag"), Reason.HEADER_MISMATCH, "ETag is missing");

            site.reply =
                    Site.body(200, Site.gzip("\uFEFF{\"status\":\"ok\"}".getBytes(UTF_8)), "Content-Encoding: gzip");
            expect(checks.check(site.url(), "expect_json", OK), null);
            site.reply = Site.body(200, "[".repeat(100_000));
            expect(checks.check(site.url(), "expect_json", "$"), Reason.JSON_MISMATCH, "not valid JSON");
            site.reply = Site.endless("HTTP/1.1 200 OK\r\n\r\n{\"status\":\"ok\"}", " ".repeat(8000));
            expect(checks.check(site.url(), "expect_json", OK), Reason.JSON_MISMATCH, "4 MiB");
            expect(checks.check(site.url(), "not_matches", "error"), Reason.UNDECODABLE_BODY, "4 MiB");
            site.reply = Site.status(401);
            expect(checks.check(site.url(), "expect_json", OK), Reason.REFUSED, ServerFixture.PUBLIC_URL + "/bot/gate");
        }
    }

    @Test
    void aCostlyPatternIsGivenUpOnAndHoldsUpNoOtherMonitorsRules() {
        try (CheckFixture checks = new CheckFixture(fixture.data, true)) {
            Site huge = checks.site(Site.body(200, "a".repeat(4_000_000)));
            CompletableFuture<Result> costly =
                    checks.start(huge.url(), "not_matches", "[a-z]{1000}[a-y]{1000}[a-x]{1000}!");
            ServerFixture.until(() -> !huge.requests.isEmpty() && checks.egress.openSockets() == 0);
            expect(checks.check(checks.site(Site.status(200)).url(), "matches", "Wel+come"), null);
            assertThat(costly).isNotDone();
            expect(costly.join(), Reason.PROBE_FAULT, "within 5 s");
        }
    }

    @Test
    void aStoredPatternThatCannotBeCompiledHarmsOnlyItsOwnMonitor() {
        try (CheckFixture checks = new CheckFixture(fixture.data, true)) {
            WebUrl url = WebUrl.parse(checks.site(Site.status(200)).url());
            List<CheckSettings> twins = Stream.of("(unclosed", "(?i)WELCOME[ À-ỹ]*")
                    .map(pattern -> CheckSettings.restore(CheckKinds.of(url), Map.of("matches", pattern)))
                    .toList();
            Job job = new Job(twins, List.of(1L, 2L), Job.request(url, twins.get(0), AddressPolicy.OPERATOR));

            assertThat(job.run(checks.egress).join().orElseThrow().evaluations())
                    .extracting(Evaluation::reason)
                    .containsExactly(Reason.PROBE_FAULT, null);
        }
    }

    @Test
    void twinsThatAskForDifferentThingsTakeTurnsAlsoOnAProbe() {
        Site site = fixture.site();
        site.reply = (socket, request) -> Site.body(
                        200,
                        request.headers().get("accept").contains("json")
                                ? "{\"status\":\"ok\"}"
                                : "<p>" + request.headers().get("accept-language"),
                        "X-Kind: any")
                .to(socket, request);
        fixture.start().probe("paris");
        String api = fixture.monitor(
                site.url(),
                "accept",
                "application/json",
                "expect_json",
                OK,
                "expect_headers",
                Map.of("X-Kind", "an"),
                "locations",
                "paris");
        String french = fixture.monitor(site.url(), "accept_language", "fr", "matches", "<p>fr$");
        String plain = fixture.monitor(site.url(), "contains", "<p>null");
        fixture.minutes(6);
        assertThat(List.of(api, french, plain))
                .allSatisfy(it -> assertThat(fixture.client.get(it + "/results").each("/outcome"))
                        .containsOnly("up")
                        .hasSizeBetween(2, 3));
        assertThat(site.requests).hasSizeBetween(6, 7);
        assertThat(site.robotsRequests)
                .isNotEmpty()
                .allMatch(it -> it.headers().get("accept").equals("*/*"));

        Person admin = Person.administrator(fixture);
        assertThat(admin.get(api + "/settings").body()).contains(">X-Kind: an</textarea>");
        assertThat(fixture.run("export").out()).contains("expect_headers:\n      X-Kind: an");
        assertThat(fixture.client.patch(api, "accept", "a\r\nCookie: b").text("/detail"))
                .contains("not a list of media types");
    }
}
