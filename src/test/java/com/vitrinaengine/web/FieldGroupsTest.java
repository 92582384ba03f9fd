package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.ShownForm;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A form is sent after someone else has changed fields that only mean something together with the form's. */
class FieldGroupsTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Client api;
    private Person admin;

    @BeforeEach
    void start() {
        api = fixture.start().client;
        admin = Person.administrator(fixture);
        api.create("/monitors", "name", "Shop", "url", "shop.site.test", "tags", List.of("acme"), "paused", true);
    }

    @Test
    void aTimeIsNeverSavedInAZoneThatItsFormDidNotShow() {
        String window = window();
        ShownForm stale = ShownForm.at(admin, window + "/settings");
        ShownForm.at(admin, window + "/settings")
                .send("time_zone", "America/Los_Angeles")
                .answer();
        ShownForm refused = stale.send("starts_at", "2035-03-01T23:00");

        assertThat(conflict(refused)).contains("America/Los_Angeles");
        refused.send().answer();
        assertThat(api.get(window).text("/starts_at")).startsWith("2035-03-01T23:00");
    }

    @Test
    void aGroupThatWasNotTouchedTakesAllItsStoredValues() {
        String window = window();
        ShownForm stale = ShownForm.at(admin, window + "/settings");
        ShownForm.at(admin, window + "/settings")
                .send("field-when", "recurring", "day:fri", "true", "at", "02:00")
                .answer();

        assertThat(stale.send("name", "Renamed").answer()).contains("“Renamed”", "recurs at 02:00");
    }

    @Test
    void aScopeConflictsAsOne() {
        String window = window();
        ShownForm stale = ShownForm.at(admin, window + "/settings");
        ShownForm.at(admin, window + "/settings").send("covers", "all").answer();

        assertThat(conflict(stale.send("monitors", "Shop"))).containsIgnoringCase("all monitors");
    }

    @Test
    void aRuleConflictsWithAnotherUrl() {
        String monitor = "/monitors/" + api.get("/monitors").text("/items/0/id");
        ShownForm stale = ShownForm.at(admin, monitor + "/settings");
        api.patch(monitor, "url", "https://other.site.test/").ok();

        assertThat(conflict(stale.send("expect_status", "401"))).contains("other.site.test");
    }

    @Test
    void twoRulesOfOneUrlAreMerged() {
        String monitor = "/monitors/" + api.get("/monitors").text("/items/0/id");
        ShownForm stale = ShownForm.at(admin, monitor + "/settings");
        api.patch(monitor, "contains", "Welcome").ok();
        stale.send("expect_status", "401").answer();

        assertThat(api.get(monitor).body()).contains("Welcome", "401");
    }

    @Test
    void aScheduleConflictsWithAnotherZone() {
        String job =
                "/monitors/" + api.create("/monitors", "name", "Job", "type", "heartbeat", "schedule", "0 2 * * *");
        ShownForm stale = ShownForm.at(admin, job + "/settings");
        api.patch(job, "time_zone", "Asia/Tokyo").ok();

        assertThat(conflict(stale.send("schedule", "0 3 * * *"))).contains("Asia/Tokyo");
    }

    @Test
    void aSecretIsNeverSavedForAServerThatItsFormDidNotShow() {
        String channel = "/channels/"
                + api.create(
                        "/channels",
                        "name",
                        "Push",
                        "type",
                        "gotify",
                        "url",
                        "https://one.site.test",
                        "token",
                        "first");
        ShownForm stale = ShownForm.at(admin, channel);
        api.patch(channel, "url", "https://two.site.test", "token", "second").ok();

        assertThat(conflict(stale.send("token", "third"))).contains("two.site.test");
    }

    @Test
    void anUpdateIsNeverPostedUnderAStateThatItsFormDidNotShow() {
        String incident = incident();
        ShownForm stale = ShownForm.at(admin, incident);
        ShownForm.at(admin, incident)
                .send("message", "Mended", "status", "resolved")
                .answer();
        ShownForm refused = stale.send("message", "Still broken");

        assertThat(conflict(refused)).contains("It is now: Resolved");
        assertThat(refused.page().select(".timeline").text()).doesNotContain("Still broken");
        assertThat(refused.send().page().select(".timeline li").first().text())
                .contains("Investigating", "Still broken");
    }

    @Test
    void anUpdateIsNeverPostedWithAnImpactThatItsFormDidNotShow() {
        String incident = incident();
        ShownForm stale = ShownForm.at(admin, incident);
        ShownForm.at(admin, incident)
                .send("message", "Worse", "impact", "major")
                .answer();

        assertThat(conflict(stale.send("message", "Looking"))).startsWith("Nothing was posted");
    }

    @Test
    void anUpdateFollowsAnotherThatOnlyAddedText() {
        String incident = incident();
        ShownForm stale = ShownForm.at(admin, incident);
        ShownForm.at(admin, incident).send("message", "First").answer();

        assertThat(stale.send("message", "Second").answer()).contains("was updated");
    }

    private String window() {
        return "/maintenance/"
                + api.create(
                        "/maintenance", "starts_at", "2035-03-01T10:00:00Z", "duration", "1h", "tags", List.of("acme"));
    }

    private String incident() {
        String incidents = "/status-pages/"
                + api.create("/status-pages", "slug", "acme", "title", "Acme", "tags", List.of("acme")) + "/incidents";
        return incidents + "/"
                + api.create(incidents, "title", "Payments fail", "message", "We are looking.", "impact", "minor");
    }

    private static String conflict(ShownForm form) {
        assertThat(form.status()).isEqualTo(409);
        return form.page().select("[role=alert]:not([hidden])").text();
    }
}
