package com.vitrinaengine.web.monitors;

import static com.vitrinaengine.testing.Answers.flashes;
import static com.vitrinaengine.testing.Answers.page;
import static com.vitrinaengine.testing.Answers.send;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Person;
import java.util.Map;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The paste box, uploaded lists, and their preview. */
class PasteTest {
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
    void aUrlThatIsMonitoredIsNotOfferedWhateverItsRulesAndItsMonitorIsLinked() {
        String id = api.create("/monitors", "name", "Old", "url", "a.site.test/?p=2", "contains", "x", "paused", true);

        Document preview = preview("a.site.test/?p=1\na.site.test/?p=2");

        assertThat(preview.select("tbody [type=checkbox]").eachAttr("aria-label"))
                .containsExactly("a.site.test/?p=1");
        assertThat(preview.select("tbody a").eachAttr("href")).containsExactly("/monitors/" + id);
    }

    @Test
    void aNameThatIsTakenIsShownAsItWillBeSaved() {
        api.create("/monitors", "name", "Shop", "url", "a.site.test", "paused", true);

        assertThat(preview("Shop https://b.site.test").select("tbody b").text()).isEqualTo("Shop (2)");
    }

    @Test
    void aLineThatIsUntickedIsLeftOutAndTheAnswerNamesTheRest() {
        Document preview = preview("Shop https://a.site.test\nb.site.test\nc.site.test");

        assertThat(flashes(admin, send(admin, preview, "#preview", "add:1", null)))
                .isEqualTo("2 monitors were added: Shop, c.site.test 1 monitor was not ticked, and was left out.");
        assertThat(api.get("/monitors").each("/name")).containsExactly("Shop", "c.site.test");
    }

    @Test
    void aUrlThatWasShownAsSkippedIsNotAddedAfterItsMonitorIsDeleted() {
        String id = api.create("/monitors", "name", "Old", "url", "a.site.test", "paused", true);
        Document preview = preview("a.site.test\nb.site.test");
        api.api("DELETE", "/monitors/" + id, null);

        send(admin, preview, "#preview");

        assertThat(api.get("/monitors").each("/name")).containsExactly("b.site.test");
    }

    @Test
    void cancelGivesBackAllThatWasTypedThoughThePreviewHoldsNoPassword() {
        String text = "a.site.test\nhttps://me:SECRET@b.site.test/\n<b>TODO</b>";
        Map<String, String> typed = Map.of("urls", text, "tags", "a, b\nc", "interval", "2", "unit:interval", "h");
        Document preview = page(admin, admin.post("/monitors/batch", typed));

        Document box = page(admin, send(admin, preview, "#cancel"));

        assertThat(preview.html()).doesNotContain("SECRET");
        assertThat(preview.text()).contains("https://…@b.site.test/ (line 2)", "<b>TODO</b> (line 3)");
        assertThat(box.select("textarea")).extracting(it -> it.wholeText()).containsExactly(text, "a, b\nc");
        assertThat(box.select("#field-interval, #unit-interval [selected]").eachAttr("value"))
                .containsExactly("2", "h");
    }

    @Test
    void aListThatIsAddedAtOnceNamesWhatWasSkipped() {
        api.create("/monitors", "name", "Old", "url", "a.site.test", "contains", "x", "paused", true);

        assertThat(flashes(
                        admin, admin.post("/monitors/batch", Map.of("urls", "a.site.test\nb.site.test\nb.site.test/"))))
                .contains("1 monitor was added: b.site.test", "monitored already: Old", "1 URL repeated");
    }

    @Test
    void theAnswerQuotesTheLinesThatWereSkippedOrRefused() {
        assertThat(flashes(admin, send(admin, preview("a.site.test\n# b.site.test\nTODO"), "#preview")))
                .contains(
                        "1 line was skipped, since it begins with #: # b.site.test (line 2)",
                        "1 entry could not be added: TODO (line 3)");
    }

    @Test
    void aGuessAtANameAddsNothingBeforeThePreview() {
        Document preview = page(admin, admin.post("/monitors/batch", Map.of("urls", "https://a.site.test/y7,Bakery")));
        assertThat(preview.select("tbody b").text()).isEqualTo("Bakery");
        assertThat(api.get("/monitors").each("/name")).isEmpty();
    }

    @Test
    void anUploadedListTakesTheWorkspacesDefaults() {
        api.patch("/defaults", "interval", "5m", "timeout", "20s", "tags", "new");

        send(admin, page(admin, admin.upload("/import", "a.site.test".getBytes(UTF_8))), "#preview");

        assertThat(api.get("/monitors?tag=new").each("/interval")).containsExactly("5m");
        assertThat(api.get("/monitors").each("/timeout")).containsExactly("20s");
    }

    @Test
    void aTableImportedByTheCommandTakesTheDefaultsForWhatItLacks() {
        api.patch("/defaults", "interval", "5m");
        String table = fixture.file("sites.csv", "url,interval\na.site.test,\nb.site.test,2m")
                .toString();

        fixture.run("import", "--apply", table).ok();

        assertThat(api.get("/monitors").each("/interval")).containsExactly("5m", "2m");
    }

    @Test
    void aListOfBoxesToTickIsNotTakenForJson() {
        Document preview = page(admin, admin.upload("/import", "[ ] a.site.test".getBytes(UTF_8)));

        assertThat(preview.select("h1").text()).isEqualTo("1 monitor will be added");
    }

    private Document preview(String text) {
        return page(admin, admin.post("/monitors/batch", Map.of("urls", text, "preview", "true")));
    }
}
