package com.vitrinaengine.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.ShownForm;
import com.vitrinaengine.testing.Site;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the pages say when a mail server refuses all or a part of a message. */
@OnEachDatabase
class MailMistakesTest {
    private static final String SECOND_RECIPIENT = "RCPT TO:<relay@site.test>";

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    /** The mail server's replies, by the start of the command. It accepts all other commands. */
    private final Map<String, String> refusals = new ConcurrentHashMap<>();

    private Person admin;
    private String id;

    @BeforeEach
    void start() {
        admin = Person.administrator(fixture.start());
        Site server = fixture.site();
        server.onConnect = (socket, request) -> converse(socket);
        id = fixture.client.create(
                "/channels",
                "name",
                "mail",
                "type",
                "email",
                "to",
                "ops@site.test, relay@site.test",
                "from",
                "vitrina@site.test",
                "host",
                "127.0.0.1",
                "port",
                server.port(),
                "security",
                "none");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MAIL | 530 5.7.0 Authentication required                  | It requires a login              | username
            RCPT | 530 5.7.0 Authentication required                  | It requires a login              | password
            MAIL | 530 5.7.0 Must issue a STARTTLS command first      | only over an encrypted           | security
            MAIL | 553 No                                             | It refused the sender            | from
            RCPT | 553 5.7.1 <v@site.test>: Sender address rejected   | It refused the sender            | from
            RCPT | 550 5.1.1 User unknown in relay recipient table    | It knows no such recipient       | to
            RCPT | 550 <relay@site.test> at relay.site.test: no       | It refused this recipient        | to
            RCPT | 554 5.7.1 <ops@site.test>: Relay access denied     | It does not relay mail           | username
            .    | 554 5.7.1 Spam                                     | It refused the message itself    | from
            """)
    void aRefusalIsExplainedByItsStageAndLinksToTheField(String command, String reply, String advice, String field) {
        refusals.put(command, reply);

        Document page = test();

        assertThat(page.select(".list").text()).contains(advice).doesNotContain(reply.substring(4));
        assertThat(page.select(".list a").eachAttr("href")).contains("/channels/" + id + "#field-" + field);
    }

    @Test
    void aRefusedSenderNamesNoRecipient() {
        refusals.put("MAIL", "550 No");

        assertThat(test().select(".list").text()).contains("550").doesNotContain("ops@site.test");
    }

    @Test
    void aMissingStarttlsLinksToTheSecuritySettingInTheLogToo() {
        fixture.client.patch("/channels/" + id, "security", "starttls");
        test();

        assertThat(page("/deliveries").select(".list a[href$=#field-security]").text())
                .isEqualTo("Security");
    }

    @Test
    void aTestThatReachesOneOfTwoAddressesIsAWarning() {
        refusals.put(SECOND_RECIPIENT, "550 5.1.1 No");

        Document page = test();

        assertThat(page.select("[data-flash].notice-serious").text()).contains("1 of 2 addresses");
        assertThat(page.select("h1 [data-state=warning]").text()).isEqualTo("Delivered to 1 of 2 addresses");
        assertThat(page("/deliveries").select(".list .state").eachAttr("data-state"))
                .containsExactly("warning");
    }

    @Test
    void theTimelineSaysHowManyAddressesAnAlertReached() {
        refusals.put(SECOND_RECIPIENT, "550 5.1.1 No");
        outage();

        String incident = fixture.client.get("/incidents").text("/items/0/id");

        assertThat(page("/incidents/" + incident).text())
                .contains("mail: Delivered to 1 of 2 addresses", "mail (relay@site.test) could not be told")
                .doesNotContain("was told");
    }

    @Test
    void homeListsEachUndeliveredAlertInWords() {
        refusals.put("MAIL", "550 No");
        outage();

        assertThat(page("/").select(".notice-lines a").eachText())
                .containsExactly("mail was not told about Shop: Monitor is down", "Send again or dismiss");
    }

    @Test
    void aFailedTestLinksToTheChannelsSettings() {
        refusals.put("MAIL", "550 No");

        assertThat(test().select(".actions a").eachAttr("href")).contains("/channels/" + id);
    }

    @Test
    void aFailingChannelShowsItsLatestErrorWithALink() {
        refusals.put("MAIL", "550 No");
        test();
        refusals.put("MAIL", "530 No");
        test();
        String latest = fixture.client.get("/deliveries").text("/items/0/id");

        Document page = page("/channels");

        assertThat(page.select("li .text-error").text())
                .contains("It requires a login")
                .doesNotContain("550");
        assertThat(page.select("li .text-error a").eachAttr("href")).contains("/deliveries/" + latest);
    }

    @Test
    void theLogIsFilteredByChannelAndPagedByTwenty() {
        String other = fixture.client.create(
                "/channels", "name", "hook", "url", fixture.site().url());
        for (int i = 0; i < 21; i++) {
            fixture.client.post("/channels/" + other + "/test");
        }
        test();

        Document first = page("/deliveries?channel=" + other);

        assertThat(first.select(".list li").eachText()).hasSize(20).allMatch(it -> it.contains("hook"));
        assertThat(page(first.select(".pager a").attr("href")).select(".list li"))
                .hasSize(1);
        assertThat(page("/deliveries?channel=" + id).select(".list li")).hasSize(1);
    }

    @Test
    void theFormShowsEveryBadFieldAtOnce() {
        ShownForm form =
                ShownForm.at(admin, "/channels/" + id).send("name", " ", "to", "ops", "from", "me", "port", "0");

        assertThat(form.page().select(".field .text-error").eachAttr("id"))
                .containsExactly("about-name", "about-to", "about-from", "about-port");
    }

    private void outage() {
        Site site = fixture.site();
        site.reply = Site.status(500);
        fixture.monitor(site.url(), "confirm_after", 1);
        fixture.seconds(20);
    }

    private Document test() {
        return page(admin.post("/channels/" + id + "/test", Map.of()).header("Location"));
    }

    private Document page(String path) {
        return Jsoup.parse(admin.get(path).body());
    }

    private void converse(Socket socket) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
        socket.getOutputStream().write("220 ready\r\n".getBytes(UTF_8));
        boolean inMessage = false;
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            if (inMessage && !line.equals(".")) {
                continue;
            }
            String command = line;
            inMessage = command.equals("DATA");
            String reply = refusals.entrySet().stream()
                    .filter(it -> command.startsWith(it.getKey()))
                    .map(Map.Entry::getValue)
                    .findAny()
                    .orElse(inMessage ? "354 go on" : "250 ok");
            socket.getOutputStream().write((reply + "\r\n").getBytes(UTF_8));
        }
    }
}
