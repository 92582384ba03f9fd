package com.vitrinaengine.check.dns;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Daemon;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

class DnsCheckTest {
    private static final String KEY = "k".repeat(200);
    private static final int PORT = Site.closedPort();
    private static Daemon dnsmasq;

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @AfterAll
    static void stop() throws IOException {
        if (dnsmasq != null) {
            dnsmasq.close();
        }
    }

    @Test
    void everyTypeComparesAsASetWhateverItsSpelling() {
        Map.of(
                        "acme.test?type=A", List.of("192.0.2.8", "192.0.2.7"),
                        "ACME.test.?TYPE=aaaa", List.of("2001:DB8:0::0007"),
                        "www.acme.test?type=CNAME", List.of("Acme.Test."),
                        "acme.test?type=MX", List.of("20  Backup.acme.test.", "10 mail.acme.test"),
                        "acme.test?type=NS", List.of("ns.acme.test"),
                        "acme.test?type=TXT", List.of("\"v=spf1\" \" -ALL\"", "hello; world"),
                        "acme.test?type=CAA", List.of("0 issue letsencrypt.org"),
                        "_sip._tcp.acme.test?type=SRV", List.of("10 5 5060 sip.acme.test."),
                        "acme.test?type=SOA", List.of("ns.acme.test. admin.acme.test 7 1200 180 1209600 600"))
                .forEach((question, records) -> {
                    JsonNode any = check(named(question), List.of());
                    expect(any, null, "records: ");
                    expect(check(named(question), records), null, "has the expected");
                    expect(
                            check(
                                    named(question),
                                    any.path("records")
                                            .valueStream()
                                            .map(JsonNode::asString)
                                            .toList()),
                            null,
                            "has the expected");
                });
    }

    @Test
    void theMessageSaysWhatCameAndWentOrWhyThereIsNoAnswer() {
        expect(
                check(named("acme.test?type=MX"), List.of("10 mail.acme.test", "5 old.acme.test")),
                "records_differ",
                "New: \"20 backup.acme.test\". Gone: \"5 old.acme.test\".");
        expect(check(named("gone.acme.test"), List.of()), "dns_not_found", "does not exist");
        expect(check(named("acme.test?type=SRV"), List.of()), "dns_not_found", "has no SRV record");
        expect(check(named("other.test"), List.of()), "dns_failed", "REFUSED");
        expect(
                check("dns://127.0.0.1:" + Site.closedPort() + "/acme.test", List.of()),
                "connection_refused",
                "nothing listens");
        fixture.dns.set("acme.test", "SILENT");
        expect(
                fixture.run(
                                "check",
                                "--json",
                                "--timeout",
                                "200ms",
                                "dns://" + fixture.dns.hostAndPort() + "/acme.test")
                        .json(),
                "timeout",
                "gave no answer in 200ms");
        fixture.dns.set("acme.test", "SERVFAIL");
        expect(check("dns:acme.test", List.of()), "dns_failed", "SERVFAIL");
        fixture.dns.everything = "SERVFAIL";
        expect(check("dns:acme.test", List.of()), "probe_fault", "own DNS resolver");
    }

    @Test
    void anAnswerThatDoesNotFitADatagramComesByTcp() {
        expect(check(named("big.acme.test?type=TXT"), List.of(KEY.repeat(8))), null, "has the expected");
    }

    @Test
    void itIsNeverAnsweredFromOurCacheAndOneClickExpectsTodaysAnswer() {
        fixture.dns.set("shop.site.test", "127.0.0.1");
        fixture.start().probe("paris");
        fixture.monitor(fixture.site().url("shop.site.test"));
        String monitor = fixture.monitor("dns:shop.site.test", "confirm_after", 1, "locations", "local");
        String remote = fixture.monitor("dns:shop.site.test?type=A", "locations", "paris");
        fixture.minutes(2);
        Person admin = Person.administrator(fixture);
        assertThat(admin.get(monitor).body()).contains("Expect exactly these records", "value=\"127.0.0.1\"");
        assertThat(admin.get(monitor + "/settings").body()).contains("Expect exactly these records");
        assertThat(fixture.client.get(remote + "/results").text("/items/0/records/0"))
                .isEqualTo("127.0.0.1");

        admin.post(monitor + "/change", Map.of("expect_records", "127.0.0.1"));
        fixture.dns.set("shop.site.test", "127.0.0.2");
        fixture.minutes(2);
        assertThat(fixture.client.get(monitor).text("/message")).endsWith("New: \"127.0.0.2\". Gone: \"127.0.0.1\".");
    }

    @Test
    void aClientLearnsNothingOfPrivateServersOrAddressesAndAnOptOutOfTheNameStopsIt() {
        Client guest = fixture.start()
                .client
                .as(
                        "/workspaces/" + fixture.client.create("/workspaces", "name", "Bakery", "resolver", true),
                        "editor");
        fixture.dns.set("intranet.site.test", "10.9.8.7");
        guest.create("/monitors", "name", "Private name", "url", "dns:intranet.site.test");
        guest.create(
                "/monitors",
                "name",
                "Private server",
                "url",
                "dns://" + fixture.dns.hostAndPort() + "/secret.site.test");
        fixture.client.create("/opt-outs", "host", "gone.test");
        String stopped = fixture.monitor("dns://" + fixture.dns.hostAndPort() + "/gone.test");
        fixture.minutes(1);

        assertThat(guest.get("/monitors").each("/reason"))
                .containsExactly("address_not_allowed", "address_not_allowed");
        guest.get("/monitors")
                .each("/id")
                .forEach(id -> assertThat(
                                guest.get("/monitors/" + id + "/results").ok().body())
                        .doesNotContain("10.9.8.7"));
        assertThat(fixture.client.get(stopped).text("/reason")).isEqualTo("opted_out");
        assertThat(fixture.dns.asked).doesNotContain("secret.site.test 1", "gone.test 1");
    }

    @Test
    void badInputNamesItsCause() {
        Client client = fixture.start().client;
        Map.of(
                        "dns:acme.test?type=PTR",
                        "\"PTR\" is not a record type",
                        "dns://192.0.2.53",
                        "Give the name",
                        "dns://192.0.2.53:0/acme.test",
                        "port must be",
                        "dns:a..b",
                        "empty part",
                        "dns:acme.test?class=CH",
                        "not a record type")
                .forEach((url, cause) -> assertThat(client.post("/monitors", "name", "x", "url", url)
                                .text("/detail"))
                        .contains(cause));
        assertThat(client.post(
                                "/monitors",
                                "name",
                                "x",
                                "url",
                                "dns:acme.test?type=MX",
                                "expect_records",
                                "mail.acme.test")
                        .text("/detail"))
                .isEqualTo(
                        "expect_records: \"mail.acme.test\" is not a record of the type MX. Write it like 10 mail.example.com");
    }

    private static String named(String question) {
        try {
            if (dnsmasq == null) {
                Daemon daemon = new Daemon();
                dnsmasq = daemon.start(
                        PORT,
                        "dnsmasq",
                        "--keep-in-foreground",
                        "--pid-file=",
                        "--conf-file=" + daemon.file("dnsmasq.conf", """
                        port=%d
                        listen-address=127.0.0.1
                        bind-interfaces
                        no-resolv
                        no-hosts
                        log-facility=-
                        auth-server=ns.acme.test,127.0.0.1
                        auth-zone=acme.test
                        auth-soa=7,admin.acme.test
                        host-record=acme.test,192.0.2.7,2001:db8::7
                        host-record=acme.test,192.0.2.8
                        cname=www.acme.test,acme.test
                        mx-host=acme.test,mail.acme.test,10
                        mx-host=acme.test,backup.acme.test,20
                        txt-record=acme.test,"v=spf1 ","-all"
                        txt-record=acme.test,"hello; world"
                        caa-record=acme.test,0,issue,letsencrypt.org
                        srv-host=_sip._tcp.acme.test,sip.acme.test,5060,10,5
                        """.formatted(PORT)),
                        "--txt-record=big.acme.test" + ("," + KEY).repeat(8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return "dns://127.0.0.1:" + PORT + "/" + question;
    }

    private JsonNode check(String url, List<String> records) {
        ServerFixture.Output output = fixture.run(Stream.concat(
                        Stream.of("check", "--json", url), records.stream().map(it -> "--expect-records=" + it))
                .toArray(String[]::new));
        assertThat(output.err()).isEmpty();
        return output.json();
    }

    private static void expect(JsonNode result, String reason, String inMessage) {
        assertThat(result.path("reason").stringValue(null)).as("%s", result).isEqualTo(reason);
        assertThat(result.path("message").asString()).contains(inMessage);
    }
}
