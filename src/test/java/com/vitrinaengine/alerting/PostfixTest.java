package com.vitrinaengine.alerting;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.net.smtp.MailTrust;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Mailbox;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Postfix;
import com.vitrinaengine.testing.Site;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Mail through a real relay. */
@OnEachDatabase
class PostfixTest {
    private static Mailbox mailbox;
    private static Postfix postfix;

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private String channel;

    @BeforeEach
    void start() throws Exception {
        if (postfix == null) {
            mailbox = new Mailbox();
            postfix = new Postfix(mailbox);
            mailbox.beforeEach(null);
        }
        mailbox.clear();
        postfix.answer(Map.of());
        channel = "/channels/"
                + fixture.start()
                        .client
                        .create(
                                "/channels",
                                "name",
                                "mail",
                                "type",
                                "email",
                                "to",
                                "ops@site.test",
                                "from",
                                "vitrina@site.test",
                                "host",
                                "127.0.0.1",
                                "port",
                                postfix.port,
                                "certificate",
                                postfix.fingerprint());
    }

    @AfterAll
    static void stop() throws IOException {
        if (postfix != null) {
            postfix.close();
            mailbox.afterEach(null);
        }
    }

    @Test
    void aSelfSignedCertificateIsShownAndThenTrustedAlone() throws Exception {
        String fingerprint = MailTrust.parseFingerprint(postfix.fingerprint());
        fixture.client.patch(channel, "certificate", "0".repeat(64));
        assertThat(fixture.client.post(channel + "/test").text("/error"))
                .contains("not the one that this channel trusts");
        fixture.client.patch(channel, "certificate", null);
        Person person = Person.administrator(fixture);
        assertThat(person.get(person.post(channel + "/test", Map.of()).header("Location"))
                        .body())
                .contains("self-signed", "relay", "value=\"" + fingerprint + "\"");

        assertThat(person.get(person.post(channel + "/trust", Map.of("certificate", fingerprint))
                                .header("Location"))
                        .body())
                .contains("The receiver accepted it.");
        assertThat(String.join("\n", arrived("ops@site.test", 1).get(0).getHeader("Received")))
                .contains("from monitor.site.test", "ESMTPS");
    }

    @Test
    void eachRecipientIsTrackedAndKeepsTheOrder() throws Exception {
        fixture.client.patch(channel, "to", "ops@site.test, gone@site.test", "bcc", "late@site.test");
        postfix.answer(Map.of("late@site.test", 451, "gone@site.test", 550));
        Site site = fixture.site();
        site.reply = Site.status(500);
        fixture.monitor(site.url(), "confirm_after", 1);
        fixture.seconds(20);
        assertThat(fixture.client.get("/deliveries?state=failed").each("/error"))
                .containsExactly(
                        "It was not delivered to gone@site.test. The mail server answered 550. It refused this recipient. Look for a mistake in the channel's to or bcc.");
        assertThat(fixture.client.get("/deliveries?state=pending").each("/recipient"))
                .containsExactly("late@site.test");

        postfix.answer(Map.of("gone@site.test", 550));
        fixture.seconds(30);
        MimeMessage late = arrived("late@site.test", 1).get(0);
        assertThat(late.getSubject()).isEqualTo("Shop is down");
        assertThat(late.getAllRecipients())
                .extracting(Object::toString)
                .containsExactly("ops@site.test", "gone@site.test");
        arrived("ops@site.test", 1);
    }

    @Test
    void aSubscribersMailsKeepTheirOrderAndTheirFailuresAreLogged() throws Exception {
        String page = "/status-pages/"
                + fixture.client.create(
                        "/status-pages", "slug", "acme", "title", "Acme", "published", true, "mail_channel", "mail");
        fixture.settle();
        fixture.client.form("/status/acme/subscribe", Map.of("email", "fan@site.test"));
        fixture.settle();
        fixture.client.form(
                Mailbox.part(arrived("fan@site.test", 1).get(0), "text/plain")
                        .replaceAll("(?s).*(/status/acme/confirm/\\S+).*", "$1"),
                Map.of());

        postfix.answer(Map.of("fan@site.test", 451));
        String incident = fixture.client.create(page + "/incidents", "title", "Payments", "message", "Looking");
        fixture.settle();
        postfix.answer(Map.of());
        assertThat(fixture.client
                        .post(page + "/incidents/" + incident + "/updates", "status", "resolved", "message", "Mended")
                        .status())
                .isEqualTo(200);
        fixture.seconds(30);
        Client.Answer waiting = fixture.client.get("/deliveries?state=pending");
        assertThat(waiting.each("/event/type")).containsExactly("mail.subscriber");
        assertThat(waiting.body()).doesNotContain("fan@");
        arrived("fan@site.test", 1);

        fixture.seconds(45);
        assertThat(arrived("fan@site.test", 3))
                .map(MimeMessage::getSubject)
                .endsWith("[Acme] Investigating: Payments", "[Acme] Resolved: Payments");
        assertThat(fixture.client.get("/deliveries").each("/state")).containsExactly("delivered");
    }

    @Test
    void aReportThatOneRecipientRefusedIsWarnedOfAndCanBeSentAgain() throws Exception {
        postfix.answer(Map.of("boss@site.test", 550));
        fixture.monitor(fixture.site().url(), "tags", "acme");
        fixture.client.create(
                "/monthly-reports", "title", "Acme", "to", "boss@site.test, cfo@site.test", "tags", "acme");
        fixture.restart(Duration.ofDays(32));
        fixture.seconds(5);
        Client.Answer missed = fixture.client.get("/deliveries?state=missed");
        assertThat(missed.each("/recipient")).containsOnly("boss@site.test");

        postfix.answer(Map.of());
        missed.each("/id").forEach(id -> fixture.client.post("/deliveries/" + id + "/resend"));
        fixture.seconds(15);
        int months = missed.each("/id").size();
        assertThat(Mailbox.part(arrived("boss@site.test", months).get(0), "application/pdf"))
                .startsWith("%PDF");
        arrived("cfo@site.test", months);
        assertThat(fixture.client.get("/deliveries").each("/state")).containsOnly("delivered");
    }

    private List<MimeMessage> arrived(String address, int count) {
        ServerFixture.until(() -> mailbox.to(address).size() >= count);
        assertThat(mailbox.to(address)).hasSize(count);
        return mailbox.to(address);
    }
}
