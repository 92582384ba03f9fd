package com.vitrinaengine.check.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.base.Ascii;
import com.google.common.net.InetAddresses;
import com.vitrinaengine.check.CheckFixture;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.net.exchange.Exchange;
import com.vitrinaengine.net.exchange.Request;
import com.vitrinaengine.net.http.BodyReader;
import com.vitrinaengine.testing.Site;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NamesVerdictTest {
    private static CheckFixture bench;

    @BeforeAll
    static void open(@TempDir Path directory) {
        bench = new CheckFixture(directory, true);
    }

    @AfterAll
    static void close() {
        bench.close();
    }

    @ParameterizedTest
    @CsvSource({
        "NXDOMAIN, DNS_NOT_FOUND, does not exist",
        "EMPTY, DNS_NOT_FOUND, no address",
        "SERVFAIL, DNS_FAILED, SERVFAIL",
        "SILENT, DNS_FAILED, no answer"
    })
    void aFailedLookupSaysHow(String behaviour, Reason reason, String words) {
        String host = Ascii.toLowerCase(behaviour) + ".site.test";
        bench.dns.set(host, behaviour);

        CheckFixture.expect(bench.check("http://" + host, "timeout", "500ms"), reason, host, words);
    }

    @ParameterizedTest
    @ValueSource(strings = {"::1", "127.0.0.2", "SILENT_AAAA", "LOSE_FIRST"})
    void oneWorkingAddressIsEnoughAndGetsOneRequest(String obstacle) {
        Site site = bench.site(Site.status(200));
        String host = "h" + site.port() + ".site.test";
        bench.dns.set(host, obstacle, "127.0.0.1");
        Result result = bench.check(site.url(host));

        CheckFixture.expect(result, null);
        assertThat(result.address()).isEqualTo(InetAddresses.forString("127.0.0.1"));
        assertThat(site.requests).hasSize(1);
    }

    @Test
    void anAnswerTooLargeForUdpIsReadWhole() {
        Site site = bench.site(Site.status(200));
        bench.dns.set(
                "many.site.test",
                IntStream.range(0, 80).mapToObj(i -> "127.0.0." + (80 - i)).toArray(String[]::new));

        CheckFixture.expect(bench.check(site.url("many.site.test")), null);
    }

    @ParameterizedTest
    @CsvSource({"20, , 200", "80, PROBE_FAULT, cannot be reached by TCP"})
    void withoutTcpALargeAnswerComesByEdnsAndATruncatedOneIsNotTakenForNoAddress(
            int addresses, Reason reason, String words, @TempDir Path directory) {
        try (CheckFixture own = new CheckFixture(directory, true)) {
            own.dns.closeTcp();
            own.dns.set(
                    "many.site.test",
                    IntStream.rangeClosed(1, addresses)
                            .mapToObj(i -> "127.0.0." + i)
                            .toArray(String[]::new));

            CheckFixture.expect(own.check(own.site(Site.status(200)).url("many.site.test")), reason, words);
        }
    }

    @Test
    void aResolverFromBeforeEdnsIsAskedWithoutIt(@TempDir Path directory) {
        try (CheckFixture own = new CheckFixture(directory, true)) {
            own.dns.refusesEdns = true;

            CheckFixture.expect(own.check(own.site(Site.status(200)).url(), "timeout", "900ms"), null);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"SILENT", "SERVFAIL"})
    void aResolverThatFailsForEveryNameIsOurFault(String failure, @TempDir Path directory) {
        try (CheckFixture own = new CheckFixture(directory, true)) {
            own.dns.everything = failure;

            CheckFixture.expect(
                    own.check("http://www.site.test", "timeout", "200ms"), Reason.PROBE_FAULT, "own DNS resolver");
        }
    }

    @Test
    void anAddressThatSwallowsPacketsIsOvertakenOrNamed() throws IOException {
        Site site = bench.site(Site.status(200));
        // A listener whose queue is full drops further attempts, as a firewall would.
        try (ServerSocket full = new ServerSocket(site.port(), 1, InetAddresses.forString("127.0.0.3"));
                Socket first = new Socket();
                Socket second = new Socket()) {
            first.connect(full.getLocalSocketAddress());
            second.connect(full.getLocalSocketAddress());
            bench.dns.set("race.site.test", "127.0.0.3", "127.0.0.1");

            CheckFixture.expect(bench.check(site.url("race.site.test")), null);
            CheckFixture.expect(
                    bench.check(site.url("127.0.0.3"), "timeout", "300ms"), Reason.TIMEOUT, "Connecting to 127.0.0.3");
        }
    }

    @Test
    void aMovedHostIsFollowedWhenTheShortestTtlRunsOut() {
        Site site = bench.site(Site.status(200));
        bench.dns.set("alias.site.test", "CNAME old.site.test");
        CheckFixture.expect(bench.check(site.url("alias.site.test")), null);
        await().until(() -> bench.dns.asked.contains("alias.site.test 28"));
        CheckFixture.expect(bench.check(site.url("alias.site.test")), null);
        bench.dns.set("alias.site.test", "127.0.0.2");

        CheckFixture.expect(bench.check(site.url("alias.site.test")), null);
        bench.time.pass(Duration.ofSeconds(11));
        CheckFixture.expect(bench.check(site.url("alias.site.test")), Reason.CONNECTION_REFUSED, "127.0.0.2");
    }

    @Test
    void localhostNeedsNoDns() {
        Site site = bench.site(Site.status(200));
        Stream.of("localhost", "app.localhost").forEach(host -> CheckFixture.expect(bench.check(site.url(host)), null));

        assertThat(bench.dns.asked).noneMatch(question -> question.contains("localhost"));
    }

    @Test
    void theAddressVettedIsTheOneThatWouldBeDialled() {
        Site site = bench.site(Site.status(200));
        Exchange exchange = bench.egress
                .send(
                        Request.get(WebUrl.parse(site.url()), Duration.ofSeconds(5), AddressPolicy.PUBLIC),
                        BodyReader.NONE)
                .join();

        assertThat(exchange.fault()).isEqualTo(Fault.ADDRESS_NOT_ALLOWED);
        assertThat(site.robotsRequests).isEmpty();
        assertThat(site.requests).isEmpty();
    }
}
