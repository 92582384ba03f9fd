package com.vitrinaengine.alerting;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Mailbox;
import com.vitrinaengine.testing.Pki;
import com.vitrinaengine.testing.Site;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmailTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @RegisterExtension
    final Mailbox mailbox = new Mailbox();

    @Test
    void anOutageArrivesAsTextAndHtmlWithItsNameAsText() throws Exception {
        mailbox.channel(fixture.start().client, "tags", "shop");
        Site site = fixture.site();
        site.reply = Site.status(500);
        fixture.monitor(site.url(), "name", "Café <b>", "confirm_after", 1, "tags", "shop");
        fixture.seconds(12);

        MimeMessage mail = Iterables.getOnlyElement(mailbox.to("ops@site.test"));
        assertThat(mail.getSubject()).isEqualTo("Café <b> is down");
        assertThat(Mailbox.part(mail, "text/plain")).contains("answered 500", "/acknowledge/");
        assertThat(Mailbox.part(mail, "text/html")).contains("Café &lt;b&gt;").doesNotContain("<b>");
    }

    @Test
    void aWrongPasswordIsNamedAndNothingIsSentWithoutTheStarttlsThatWasAskedFor() {
        String channel = "/channels/" + mailbox.channel(fixture.start().client);

        fixture.client.patch(channel, "password", "wrong-one");
        assertThat(fixture.client.post(channel + "/test").text("/error"))
                .contains("535", "user name or the password")
                .doesNotContain("wrong-one");
        fixture.client.patch(channel, "password", Mailbox.PASSWORD, "security", "starttls");
        assertThat(fixture.client.post(channel + "/test").text("/error")).contains("does not offer STARTTLS");
        assertThat(mailbox.to("ops@site.test")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"tls", "starttls"})
    void mailGoesOverTlsOnlyToACertificateOfTheRightName(String security) {
        Site front = fixture.start().site();
        front.onConnect = (plain, request) -> terminateTls(plain, security.equals("starttls"));
        String channel = "/channels/" + mailbox.channel(fixture.client);

        fixture.client.patch(
                channel,
                "host",
                "mail.elsewhere.test",
                "port",
                front.port(),
                "security",
                security,
                "password",
                Mailbox.PASSWORD);
        assertThat(fixture.client.post(channel + "/test").text("/error")).contains("No trusted TLS connection");
        fixture.client.patch(channel, "host", "www.site.test", "password", Mailbox.PASSWORD);
        assertThat(fixture.client.post(channel + "/test").text("/state")).isEqualTo("delivered");
        assertThat(mailbox.to("ops@site.test")).hasSize(1);
    }

    @Test
    void aServerThatIsBusyIsTriedAgainAndAnotherWorkspaceCannotReachOneOnLoopback() {
        Site busy = fixture.start().site();
        busy.onConnect = Site.raw("421 later\r\n");
        fixture.client.patch(
                "/channels/" + mailbox.channel(fixture.client), "port", busy.port(), "password", Mailbox.PASSWORD);
        fixture.monitor("http://127.0.0.1:" + Site.closedPort(), "confirm_after", 1);
        fixture.seconds(18);
        assertThat(fixture.client.get("/deliveries").json().at("/items/0").toString())
                .contains("\"pending\"", "\"attempts\":2", "421");

        Client tenant =
                fixture.client.as("/workspaces/" + fixture.client.create("/workspaces", "name", "Other"), "editor");
        assertThat(tenant.post("/channels/" + mailbox.channel(tenant) + "/test").text("/state"))
                .isEqualTo("failed");
        assertThat(mailbox.to("ops@site.test")).isEmpty();
    }

    @Test
    void anAccessTokenIsFetchedKeptAndRenewedAndItsSecretGoesToNoOtherServer() {
        Site issuer = fixture.start().site();
        String channel = "/channels/" + mailbox.channel(fixture.client);
        fixture.client.patch(
                channel,
                "password",
                null,
                "oauth_token_url",
                issuer.url("127.0.0.1") + "token",
                "oauth_client_id",
                "app",
                "oauth_client_secret",
                "s&cret");
        issuer.reply = Site.body(401, "{\"error\":\"invalid_client\"}");
        assertThat(fixture.client.post(channel + "/test").text("/error"))
                .contains("No access token", "client secret is wrong");

        issuer.reply = Site.body(200, Json.write(Map.of("access_token", Mailbox.PASSWORD, "expires_in", 180)));
        fixture.client.post(channel + "/test");
        fixture.client.post(channel + "/test");
        assertThat(mailbox.to("ops@site.test")).hasSize(2);
        assertThat(issuer.requests).hasSize(2);
        assertThat(issuer.requests.get(1).body())
                .isEqualTo(
                        "grant_type=client_credentials&client_id=app&client_secret=s%26cret&scope=https%3A%2F%2Foutlook.office365.com%2F.default");

        fixture.seconds(61);
        issuer.reply = Site.body(200, Json.write(Map.of("access_token", "without-rights", "expires_in", 3600)));
        assertThat(fixture.client.post(channel + "/test").text("/error")).contains("refused the access token");
        assertThat(fixture.client
                        .patch(channel, "oauth_token_url", "https://elsewhere.site.test/")
                        .text("/detail"))
                .contains("Enter this secret again");
    }

    /** GreenMail has no STARTTLS, and no way to be given a certificate. */
    private void terminateTls(Socket plain, boolean starttls) throws IOException {
        try (Socket back = new Socket(InetAddress.getLoopbackAddress(), mailbox.port())) {
            if (starttls) {
                skipLine(back);
                for (String answer : List.of("220 ready\r\n", "250-front\r\n250 STARTTLS\r\n")) {
                    plain.getOutputStream().write(answer.getBytes(UTF_8));
                    skipLine(plain);
                }
                plain.getOutputStream().write("220 go on\r\n".getBytes(UTF_8));
            }
            Socket secure = Pki.good().getSocketFactory().createSocket(plain, null, true);
            new Thread(new FutureTask<>(() -> back.getInputStream().transferTo(secure.getOutputStream()))).start();
            secure.getInputStream().transferTo(back.getOutputStream());
        }
    }

    private static void skipLine(Socket socket) throws IOException {
        int next = 0;
        while (next != '\n' && next != -1) {
            next = socket.getInputStream().read();
        }
    }
}
