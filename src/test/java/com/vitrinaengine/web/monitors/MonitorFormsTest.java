package com.vitrinaengine.web.monitors;

import static com.vitrinaengine.testing.Answers.flashes;
import static com.vitrinaengine.testing.Answers.page;
import static com.vitrinaengine.testing.Answers.send;
import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The forms that add, edit, pause and delete one monitor, and their answers. */
@OnEachDatabase
class MonitorFormsTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Person admin;
    private Client api;

    @BeforeEach
    void start() {
        api = fixture.start().client;
        admin = Person.administrator(fixture);
    }

    @Test
    void aBareNameKeepsTheMonitorsKind() {
        String monitor = paused("Shop", "domain:a.example");

        assertThat(flashes(admin, save(monitor, "url", "b.example")))
                .isEqualTo("Shop was saved. Changed: URL (domain:b.example).");
        assertThat(api.get(monitor).text("/type")).isEqualTo("domain");
    }

    @Test
    void aChangeOfKindIsSaidWithTheSettingsThatItRemoves() {
        String monitor = paused("Shop", "a.site.test");
        api.patch(monitor, "expect_status", "204");

        assertThat(flashes(admin, save(monitor, "url", "smtp://a.site.test")))
                .contains("Mail server (SMTP) instead of Web page", "were removed: Expected status.");
    }

    @Test
    void inTheApiABareNameKeepsTheKindThatIsGivenWithIt() {
        String monitor = paused("Shop", "tcp://a.site.test:22");

        assertThat(api.patch(monitor, "url", "b.site.test", "type", "tcp").text("/url"))
                .isEqualTo("tcp://b.site.test:22");
    }

    @Test
    void inTheApiABareNameAloneIsAWebUrlAndTheAnswerGivesItsType() {
        String monitor = paused("Shop", "tcp://a.site.test:22");

        assertThat(api.patch(monitor, "url", "b.site.test").text("/type")).isEqualTo("http");
    }

    @Test
    void anEditThatWouldMakeADuplicateLinksTheOtherMonitorAndWaitsForATick() {
        String other = paused("Other", "b.site.test");
        String monitor = paused("Shop", "a.site.test");

        Document refusal = page(admin, save(monitor, "url", "https://B.site.test"));

        assertThat(refusal.select("main a").eachAttr("href")).contains(other);
        assertThat(api.get(monitor).text("/url")).isEqualTo("https://a.site.test/");
        assertThat(flashes(admin, send(admin, refusal, "form[action$=/settings]", "again", "true")))
                .endsWith("https://b.site.test/ is now monitored more than once, by: Other, Shop");
    }

    @Test
    void anotherWorkspacesMonitorIsNoDuplicate() {
        api.as("/workspaces/" + api.create("/workspaces", "name", "Other"), "editor")
                .create("/monitors", "name", "Theirs", "url", "b.site.test", "paused", true);

        assertThat(flashes(admin, save(paused("Shop", "a.site.test"), "url", "b.site.test")))
                .doesNotContain("Theirs");
    }

    @Test
    void anEmptiedFieldTakesTheWorkspacesDefaultAsItsHintSays() {
        String monitor = paused("Shop", "a.site.test");
        api.patch("/defaults", "interval", "5m", "timeout", "20s", "confirm_after", 3);

        assertThat(open(monitor + "/settings").select("#about-timeout").text()).endsWith("default, 20 s.");
        save(monitor, "interval", "", "timeout", "", "confirm_after", "");

        assertThat(Stream.of("/interval", "/timeout", "/confirm_after").map(api.get(monitor)::text))
                .containsExactly("5m", "20s", "3");
    }

    @Test
    void aNewMonitorsEmptiedFieldTakesTheWorkspacesDefault() {
        api.patch("/defaults", "interval", "5m", "slow_after", "2s");

        send(
                admin,
                open("/monitors/new?type=http"),
                "main form",
                "url",
                "a.site.test",
                "interval",
                "",
                "slow_after",
                "");

        assertThat(Stream.of("/items/0/interval", "/items/0/slow_after").map(api.get("/monitors")::text))
                .containsExactly("5m", "2s");
    }

    @Test
    void aMonitorCanStillBeNeverSlowWhereTheWorkspaceHasALimit() {
        api.patch("/defaults", "slow_after", "2s");
        String monitor = paused("Shop", "a.site.test");

        save(monitor, "slow_after", "0");

        assertThat(api.get(monitor).json().path("slow_after").isNull()).isTrue();
        assertThat(open(monitor + "/settings").select("#field-slow_after").val())
                .startsWith("0");
    }

    @Test
    void theFieldForOneUrlReadsANameAndSaysWhatItMended() {
        assertThat(flashes(admin, admin.post("/monitors", Map.of("url", "Bakery https://a.site.test/menu."))))
                .startsWith("Bakery was added, and watches https://a.site.test/menu The final \".\" was taken off");
    }

    @Test
    void aUrlOfAnotherKindThanTheFormsIsSaid() {
        assertThat(flashes(
                        admin, send(admin, open("/monitors/new?type=tcp"), "main form", "url", "https://a.site.test")))
                .contains("Web page instead of TCP port");
    }

    @Test
    void pausingResumingAndDeletingNameTheMonitor() {
        String monitor = paused("<Shop>", "a.site.test");

        assertThat(Stream.of("true", "false", "true")
                        .map(wanted -> flashes(admin, admin.post(monitor + "/change", Map.of("paused", wanted)))))
                .containsExactly("<Shop> was already paused.", "<Shop> was resumed.", "<Shop> was paused.");
        assertThat(flashes(admin, admin.post(monitor + "/delete", Map.of()))).startsWith("<Shop> was deleted.");
    }

    @Test
    void anAnswerIsShownOnceAndOnlyOnItsPageAndInItsSession() {
        String monitor = paused("Shop", "a.site.test");
        Person other = Person.invited(api, "", "other@site.test", "editor");
        save(monitor, "name", "Store");

        assertThat(List.of(other.get(monitor), admin.get("/monitors"), admin.get(monitor), admin.get(monitor)))
                .extracting(answer -> answer.body().contains("was saved"))
                .containsExactly(false, false, true, false);
    }

    @Test
    void onlyAWebUrlIsALinkAndItSendsNoReferrer() {
        String link = ".heading a[rel~=noreferrer]";

        assertThat(open(paused("Shop", "a.site.test/?q=\"'")).select(link).eachAttr("href"))
                .containsExactly("https://a.site.test/?q=%22%27");
        assertThat(open(paused("Port", "tcp://a.site.test:22")).select(link)).isEmpty();
    }

    private String paused(String name, String url) {
        return "/monitors/" + api.create("/monitors", "name", name, "url", url, "paused", true);
    }

    private Document open(String path) {
        return page(admin, admin.get(path));
    }

    private Client.Answer save(String monitor, String... changes) {
        return send(admin, open(monitor + "/settings"), "form[action$=/settings]", changes);
    }
}
