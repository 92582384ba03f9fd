package com.vitrinaengine.check.robots;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import com.vitrinaengine.check.CheckFixture;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.core.robots.RobotsReading;
import com.vitrinaengine.net.exchange.Request;
import com.vitrinaengine.testing.Site;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RobotsFetcherTest {
    private static final String STOP = "User-agent: VitrinaEngine\nDisallow: /\n";

    private static CheckFixture bench;

    @BeforeAll
    static void open(@TempDir Path directory) {
        bench = new CheckFixture(directory, true);
    }

    @AfterAll
    static void close() {
        bench.close();
    }

    static Stream<Arguments> answers() {
        RobotsReading.Attempt read = RobotsReading.Attempt.READ;
        return Stream.of(
                argumentSet("a byte-order mark", Site.body(200, "\uFEFF" + STOP), read, false),
                argumentSet("UTF-16", Site.body(200, STOP.getBytes(StandardCharsets.UTF_16)), read, false),
                argumentSet(
                        "gzip, as text/html",
                        Site.body(
                                200,
                                Site.gzip(STOP.getBytes(UTF_8)),
                                "Content-Encoding: gzip",
                                "Content-Type: text/html"),
                        read,
                        false),
                argumentSet(
                        "a rule just inside the limit",
                        Site.body(200, "#".repeat(500 * 1024 - 100) + "\n" + STOP + "#".repeat(9000)),
                        read,
                        false),
                argumentSet("a rule past the limit", Site.body(200, "#".repeat(500 * 1024) + "\n" + STOP), read, true),
                argumentSet("endless", Site.endless("HTTP/1.1 200 OK\r\n\r\n" + STOP, "<".repeat(999)), read, false),
                argumentSet("a page instead", Site.status(200), read, true),
                argumentSet("a 404 with rules in it", Site.body(404, STOP), read, true),
                argumentSet("403", Site.body(403, STOP), RobotsReading.Attempt.REFUSED, true),
                argumentSet("429", Site.status(429), RobotsReading.Attempt.REFUSED, true),
                argumentSet("503", Site.body(503, STOP), RobotsReading.Attempt.FAILED, true),
                argumentSet(
                        "cut off",
                        Site.raw("HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n" + STOP),
                        RobotsReading.Attempt.FAILED,
                        true),
                argumentSet(
                        "a redirect to nowhere",
                        Site.status(302, "Location: ftp://site.test/"),
                        RobotsReading.Attempt.REFUSED,
                        true));
    }

    @ParameterizedTest
    @MethodSource("answers")
    void readsWhatTheRfcSaysToRead(Site.Reply reply, RobotsReading.Attempt attempt, boolean allowed) {
        Site site = bench.site(Site.status(200));
        site.robots = reply;
        RobotsReading reading = fetch(site);

        assertThat(reading.attempt()).isEqualTo(attempt);
        assertThat(reading.rules().allows("/")).isEqualTo(allowed);
    }

    @ParameterizedTest
    @CsvSource({"5, false", "6, true"})
    void followsFiveRedirectsEachSignedForItsOwnHost(int redirects, boolean allowed) {
        Site site = bench.site(Site.status(200));
        site.robots = (socket, request) -> {
            int hop = site.robotsRequests.size();
            (hop > redirects
                            ? Site.body(200, STOP)
                            : Site.status(301, "Location: " + site.url("hop" + hop + ".site.test") + "robots.txt"))
                    .to(socket, request);
        };

        assertThat(fetch(site).rules().allows("/")).isEqualTo(allowed);
        assertThat(site.robotsRequests)
                .hasSize(6)
                .extracting(request -> request.headers().get("signature"))
                .doesNotHaveDuplicates()
                .doesNotContainNull();
    }

    private static RobotsReading fetch(Site site) {
        Request check =
                Request.get(WebUrl.parse(site.url() + "deep/page"), Duration.ofSeconds(10), AddressPolicy.OPERATOR);
        return new RobotsFetcher(bench.egress)
                .fetch(check, check.timeout(), Request.ANY_TIME)
                .join()
                .orElseThrow()
                .reading();
    }
}
