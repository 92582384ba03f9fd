package com.vitrinaengine.web.monitors;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.ShownForm;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Forms whose fields can contradict each other, or apply to only some monitors. */
class ShownIsSavedTest {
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
    void aPickedChannelAndTellNoChannelAreRefusedTogether() {
        String monitor = paused("Shop", "a.site.test");

        ShownForm form = settings(monitor).send("channels", channel(), "silent", "true");

        assertThat(form.page().select("details[open] [role=alert]").text()).contains("also ticked “Tell no channel”");
        assertThat(api.get(monitor).json().path("channels").isNull()).isTrue();
    }

    @Test
    void removingTheChannelAndTickingTellNoChannelTellsNobody() {
        String monitor = paused("Shop", "a.site.test");
        api.patch(monitor, "channels", channel());

        settings(monitor).send("channels", "", "silent", "true").answer();

        assertThat(api.get(monitor).json().path("channels")).hasToString("[]");
    }

    @Test
    void aBulkAnswerGivesEachMonitorOnlyTheSettingsOfItsKind() {
        paused("Web", "a.site.test");
        paused("Port", "tcp://a.site.test:22");
        api.create("/monitors", "name", "Job", "type", "heartbeat", "period", "1h");

        assertThat(changeAll("interval", "5", "expect_status", "418")
                        .page()
                        .select("[data-flash]")
                        .eachText())
                .containsExactly(
                        "1 monitor was changed (Check every: 5m): Port",
                        "1 monitor was changed (Check every: 5m; Expected status: 418): Web",
                        "1 monitor was not given a setting that its kind does not have (Check every): Job",
                        "2 monitors were not given a setting that their kinds do not have (Expected status): Job, Port");
    }

    @Test
    void aTagCannotBeBothAddedAndRemoved() {
        paused("Web", "a.site.test");

        assertThat(changeAll("add_tags", "a\nb", "remove_tags", "b").errorAt("remove_tags"))
                .contains("both added and removed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dns://127.0.0.1:5399/d.site.test | '' | dns://127.0.0.1:5399/d.site.test?type=MX
            dns:d.site.test | 127.0.0.1:5399 | dns://127.0.0.1:5399/d.site.test?type=MX
            DNS://127.0.0.1:5399/d.site.test?type=mx | 127.0.0.1:5399 | dns://127.0.0.1:5399/d.site.test?type=MX
            """)
    void aDnsUrlTakesWhatItLacksFromTheOtherFields(String typed, String server, String saved) {
        assertThat(addMx(typed, server).answer()).endsWith("watches " + saved);
    }

    @ParameterizedTest
    @CsvSource({"dns:d.site.test?type=TXT, record type TXT", "dns://127.0.0.2:5399/d.site.test, name server"})
    void aDnsUrlThatContradictsAnotherFieldIsRefused(String typed, String cause) {
        assertThat(addMx(typed, "127.0.0.1:5399").errorAt("url")).contains(cause, "Make the two agree");
    }

    @Test
    void aSchemeThatOverrulesTheMailFormsProtocolIsSaid() {
        assertThat(ShownForm.at(admin, "/monitors/new?type=imap")
                        .send("url", "smtp://a.site.test")
                        .answer())
                .contains("Mail server (SMTP) instead of Mail server (IMAP)");
    }

    @Test
    void aBareNameInAWebMonitorsSettingsIsAWholeUrlAndTheAnswerGivesIt() {
        assertThat(settings(paused("Shop", "http://a.site.test:8080/health?x=1"))
                        .send("url", "b.site.test")
                        .answer())
                .isEqualTo("Shop was saved. Changed: URL (https://b.site.test/).");
    }

    @Test
    void inTheApiABareNameIsAWholeUrlOfAWebMonitor() {
        String monitor = paused("Shop", "http://a.site.test/health");

        assertThat(api.patch(monitor, "url", "b.site.test", "type", "http").text("/url"))
                .isEqualTo("https://b.site.test/");
    }

    @Test
    void theApiAndAConfigRefuseTwoSchemes() {
        String config = "monitors: [{name: Shop, url: 'https://http://a.site.test'}]";

        assertThat(List.of(
                        api.post("/monitors", "name", "Shop", "url", "http://https://a.site.test"),
                        api.post("/apply", "files", List.of(Map.of("name", "a.yaml", "content", config)))))
                .allSatisfy(answer -> assertThat(answer.body()).contains("two schemes"));
    }

    @Test
    void aStoredUrlWithTwoSchemesIsStillRead() {
        assertThat(CheckKinds.restore("http://https//a.site.test/")).hasToString("http://https//a.site.test/");
    }

    private ShownForm addMx(String name, String server) {
        return ShownForm.at(admin, "/monitors/new?type=dns").send("url", name, "server", server, "record_type", "MX");
    }

    /** The page's first form holds only its buttons, so it is taken out. */
    private ShownForm changeAll(String... fields) {
        ShownForm form = ShownForm.at(admin, "/monitors/bulk");
        form.page().select("main form.actions").remove();
        return form.send(fields);
    }

    private String channel() {
        api.create(
                "/channels",
                "name",
                "Hook",
                "type",
                "webhook",
                "url",
                fixture.site().url());
        return "Hook";
    }

    private ShownForm settings(String monitor) {
        return ShownForm.at(admin, monitor + "/settings");
    }

    private String paused(String name, String url) {
        return "/monitors/" + api.create("/monitors", "name", name, "url", url, "paused", true);
    }
}
