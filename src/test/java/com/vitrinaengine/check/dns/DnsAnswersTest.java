package com.vitrinaengine.check.dns;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;
import org.xbill.DNS.Section;
import org.xbill.DNS.Type;
import tools.jackson.databind.JsonNode;

/** Answers that hold something other than the records that were asked for, from a server on loopback. */
class DnsAnswersTest {
    private static final String ALIAS = "www.acme.test CNAME edge.cdn.test.";
    private static final String SPF =
            "v=spf1 ip4:192.0.2.0/24 ip4:198.51.100.0/24 ip4:203.0.113.0/24 include:_spf.mail.test ";

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private final List<Message> questions = new CopyOnWriteArrayList<>();
    private volatile BiConsumer<Message, Message> reply;
    private DatagramSocket server;

    @BeforeEach
    void listen() throws IOException {
        server = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        Thread thread = new Thread(this::serve);
        thread.setDaemon(true);
        thread.start();
    }

    @AfterEach
    void close() {
        server.close();
    }

    @Test
    void anAliasIntoAnotherZoneIsUpAndIsNotFollowed() {
        answer(Flags.AA, Rcode.NOERROR, List.of(ALIAS), List.of());
        assertThat(check("A")).startsWith("up:").contains("alias (CNAME) of edge.cdn.test", "another zone");
        assertThat(questions).hasSize(1);
    }

    @Test
    void anAliasThatComesWithARefusalToLookFurtherIsUp() {
        answer(Flags.AA, Rcode.REFUSED, List.of(ALIAS), List.of());
        assertThat(check("A")).startsWith("up:");
    }

    @Test
    void anAliasIntoAnotherZoneIsNotTheExpectedAddress() {
        answer(Flags.AA, Rcode.NOERROR, List.of(ALIAS), List.of());
        assertThat(check("A", "192.0.2.7")).startsWith("records_differ:").contains("edge.cdn.test", "type CNAME");
    }

    @Test
    void anAliasThatAResolverFollowedHasTheRecordsOfItsTarget() {
        answer(
                Flags.RA,
                Rcode.NOERROR,
                List.of("EDGE.cdn.test A 192.0.2.7", ALIAS, "other.test A 192.0.2.8"),
                List.of());
        assertThat(check("A", "192.0.2.7")).startsWith("up:");
    }

    @Test
    void anAliasWhoseTargetHasNoSuchRecordIsDown() {
        answer(Flags.AA, Rcode.NOERROR, List.of(ALIAS), List.of("cdn.test SOA ns.cdn.test. a.cdn.test. 1 1 1 1 1"));
        assertThat(check("A")).startsWith("dns_not_found:").contains("edge.cdn.test, which has no A record");
    }

    @Test
    void anAliasWhoseTargetDoesNotExistNamesTheTarget() {
        answer(Flags.RA, Rcode.NXDOMAIN, List.of(ALIAS), List.of());
        assertThat(check("A")).startsWith("dns_not_found:").contains("edge.cdn.test, which does not exist");
    }

    @Test
    void aliasesInACircleAreDown() {
        answer(Flags.AA, Rcode.NOERROR, List.of(ALIAS, "edge.cdn.test CNAME www.acme.test."), List.of());
        assertThat(check("A")).startsWith("dns_failed:").contains("circle");
    }

    @Test
    void aReferralIsDownAndNamesTheServerToAsk() {
        answer(Flags.RD, Rcode.NOERROR, List.of(), List.of("acme.test NS ns1.host.test."));
        assertThat(check("A")).startsWith("dns_failed:").contains("referral", "acme.test", "ns1.host.test");
    }

    @Test
    void theReferralOfAParentZoneGivesTheDelegatedServers() {
        answer(Flags.RD, Rcode.NOERROR, List.of(), List.of("www.acme.test NS ns1.host.test."));
        assertThat(check("NS", "ns1.host.test")).startsWith("up:");
    }

    @Test
    void aReferralToTheRootMeansThatTheZoneIsNotServed() {
        answer(Flags.RD, Rcode.NOERROR, List.of(), List.of(". NS a.root-servers.test."));
        assertThat(check("A")).startsWith("dns_failed:").contains("does not serve the zone");
    }

    @Test
    void anAnswerForAnotherNameIsDown() {
        answer(Flags.AA, Rcode.NOERROR, List.of("other.test A 192.0.2.7"), List.of());
        assertThat(check("A", "192.0.2.7")).startsWith("invalid_response:").contains("other.test");
    }

    @Test
    void aServerWithoutEdnsIsUpAtItsFirstQuestion() {
        refuseEdns("www.acme.test A 192.0.2.7");
        assertThat(check("A")).startsWith("up:");
        assertThat(questions).hasSize(1);
    }

    @Test
    void aServerThatRefusesEdnsForATextIsNextAskedWithoutIt() {
        refuseEdns("www.acme.test TXT hello");
        assertThat(check("TXT")).startsWith("probe_fault:").contains("EDNS").doesNotContain("failed to load");
        assertThat(check("TXT")).startsWith("up:");
        assertThat(questions).hasSize(2);
    }

    @Test
    void aQuestionThatIsNotUnderstoodIsNotBlamedOnTheZone() {
        answer(Flags.RD, Rcode.FORMERR, List.of(), List.of());
        assertThat(check("A")).startsWith("dns_failed:").contains("FORMERR").doesNotContain("zone");
    }

    @Test
    void aChangeLateInALongRecordIsShown() {
        answer(Flags.AA, Rcode.NOERROR, List.of("www.acme.test TXT \"" + SPF + "include:evil.test -all\""), List.of());
        assertThat(check("TXT", SPF + "include:good.test -all"))
                .matches(
                        ".*New: \"v=spf1.*….*include:evil.test -all\"\\. Gone: \"v=spf1.*….*include:good.test -all\"\\.");
    }

    @Test
    void aChangeInTheMiddleOfAKeyIsShownWithoutTheRest() {
        String key = "v=DKIM1; p=" + "a".repeat(200) + "%s" + "z".repeat(200);
        answer(Flags.AA, Rcode.NOERROR, List.of("www.acme.test TXT \"" + key.formatted("NEW\" \"") + "\""), List.of());
        assertThat(check("TXT", key.formatted("OLD")))
                .contains("aNEWz", "aOLDz")
                .hasSizeLessThan(400);
    }

    @Test
    void changesThatLieFarApartAreAllShown() {
        String record = "v=spf1 ip4:192.0.2.%d " + SPF.substring(7) + "include:%s.test " + SPF.substring(7) + "%sall";
        answer(
                Flags.AA,
                Rcode.NOERROR,
                List.of("www.acme.test TXT \"" + record.formatted(2, "evil", "+") + "\""),
                List.of());

        assertThat(check("TXT", record.formatted(1, "good", "-")))
                .containsSubsequence(
                        "New",
                        "192.0.2.2",
                        "include:evil.test",
                        "+all",
                        "Gone",
                        "192.0.2.1",
                        "include:good.test",
                        "-all");
    }

    @ParameterizedTest
    @CsvSource({
        "v=DKIM1; k=rsa; p=MIGfMA0, v=DKIM1; k=rsa; p=migfma0, records_differ",
        "k=rsa; p=MIGfMA0, k=rsa; p=MIGFMA0, records_differ",
        "v=DKIM1; k=rsa; p=MIGfMA0; t=y, v=dkim1; k=RSA; p=MIGfMA0; t=Y, up",
        "v=DMARC1; p=reject, v=DMARC1; p=Reject, up"
    })
    void letterCaseMattersOnlyInADkimKey(String served, String expected, String result) {
        answer(Flags.AA, Rcode.NOERROR, List.of("www.acme.test TXT \"" + served + "\""), List.of());

        assertThat(check("TXT", expected)).startsWith(result + ":");
    }

    @Test
    void anAliasWithinTheServersOwnZoneNeedsItsTargetsRecords() {
        answer(
                Flags.AA,
                Rcode.NOERROR,
                List.of("www.acme.test CNAME gone.acme.test."),
                List.of("acme.test NS ns.acme.test."));

        assertThat(check("A")).startsWith("dns_not_found:").contains("gone.acme.test, which has no A record");
    }

    @ParameterizedTest
    @CsvSource({"edge.cdn.test., acme.test", "edge.cdn.test., .", "www.shop.acme.test., shop.acme.test"})
    void nsRecordsOfAnotherZoneDoNotMakeAnAliasDangle(String target, String zone) {
        answer(Flags.AA, Rcode.NOERROR, List.of("www.acme.test CNAME " + target), List.of(zone + " NS ns.host.test."));

        assertThat(check("A")).startsWith("up:").contains("another zone");
    }

    private void refuseEdns(String record) {
        answer(Flags.AA, Rcode.NOERROR, List.of(record), List.of());
        BiConsumer<Message, Message> plain = reply;
        reply = (query, response) -> {
            if (query.getOPT() == null) {
                plain.accept(query, response);
            } else {
                response.getHeader().setRcode(Rcode.FORMERR);
            }
        };
    }

    private void answer(int flag, int code, List<String> records, List<String> authority) {
        reply = (query, response) -> {
            response.getHeader().setFlag(flag);
            response.getHeader().setRcode(code);
            response.addRecord(query.getQuestion(), Section.QUESTION);
            records.forEach(line -> response.addRecord(parse(line), Section.ANSWER));
            authority.forEach(line -> response.addRecord(parse(line), Section.AUTHORITY));
        };
    }

    /** The reason, or "up", and the message. */
    private String check(String type, String... expected) {
        String url = "dns://127.0.0.1:" + server.getLocalPort() + "/www.acme.test?type=" + type;
        JsonNode result = fixture.run(Stream.concat(
                                Stream.of("check", "--json", url),
                                Stream.of(expected).map(it -> "--expect-records=" + it))
                        .toArray(String[]::new))
                .json();
        return result.path("reason").stringValue("up") + ": "
                + result.path("message").asString();
    }

    private static Record parse(String line) {
        String[] parts = line.split(" ", 3);
        try {
            return Record.fromString(
                    Name.fromString(parts[0], Name.root), Type.value(parts[1]), DClass.IN, 60, parts[2], Name.root);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void serve() {
        try {
            while (!server.isClosed()) {
                DatagramPacket packet = new DatagramPacket(new byte[512], 512);
                server.receive(packet);
                Message query = new Message(packet.getData());
                questions.add(query);
                Message response = new Message(query.getHeader().getID());
                response.getHeader().setFlag(Flags.QR);
                reply.accept(query, response);
                byte[] bytes = response.toWire();
                server.send(new DatagramPacket(bytes, bytes.length, packet.getSocketAddress()));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }
}
