package com.vitrinaengine.monitors;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Answers;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** A redirect is neither up nor down until a person settles it. */
@OnEachDatabase
class RedirectsTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void aRedirectIsAnnouncedOnceAndNeverCountedAsUp() {
        Site hook = fixture.start().webhook();
        Site broken = fixture.site();
        broken.reply = Site.status(500);
        String monitor = fixture.monitor(redirectingTo(broken.url()).url());
        fixture.client.create("/status-pages", "slug", "shop", "monitors", "Shop", "published", true);
        fixture.seconds(30);
        fixture.restart(Duration.ZERO);
        fixture.seconds(90);

        assertThat(fixture.state(monitor)).isEqualTo("redirected");
        assertThat(fixture.client.get(monitor).text("/redirects_to")).isEqualTo(broken.url());
        assertThat(hook.events()).containsExactly("monitor.redirected");
        assertThat(broken.requests).isEmpty();
        JsonNode uptime = fixture.client.get(monitor + "/uptime").json();
        assertThat(uptime.path("percent").isNull()).isTrue();
        assertThat(uptime.at("/seconds/redirected").asDouble()).isBetween(119.0, 121.0);
        assertThat(fixture.client.send("GET", "/status/shop", null).body())
                .contains("Not checked: it redirects", "2 min redirected, not counted")
                .doesNotContain("All systems operational", "site.test:");
        Person person = Person.administrator(fixture);
        assertThat(person.get("/reports/view?month=this").body()).contains("checks saw only a redirect");
        assertThat(person.get("/").body()).contains("1 monitor only sees a redirect", "href=\"/redirects\"");
    }

    @Test
    void aPageThatBecomesARedirectIsDownEvenAfterAPauseAndIsNotTickedForMoving() {
        Site hook = fixture.start().webhook();
        Site site = fixture.site();
        String monitor = fixture.monitor(site.url(), "confirm_after", 1);
        fixture.seconds(5);
        fixture.client.patch(monitor, "paused", true);
        site.reply = Site.status(302, "Location: /suspended");
        fixture.client.patch(monitor, "paused", false);
        fixture.seconds(60);

        assertThat(fixture.client.get(monitor + "/results").each("/reason"))
                .first()
                .isEqualTo("unexpected_redirect");
        assertThat(hook.events()).containsExactly("monitor.down");
        assertThat(Person.administrator(fixture).get("/redirects").body())
                .contains("/suspended")
                .doesNotContain(" checked ");
        assertThat(settle("move").text("/changed")).isEqualTo("0");
    }

    @Test
    void eachHopIsOneClickAndASecondClickGoesNoFurther() {
        Site hook = fixture.start().webhook();
        Site page = fixture.site();
        Site second = redirectingTo(page.url());
        String monitor = fixture.monitor(redirectingTo(second.url()).url());
        Person person = Person.administrator(fixture);
        fixture.seconds(2);

        Map<String, String> click = click(person.get(monitor).body(), "move");
        person.post(monitor + "/redirect", click);
        fixture.awaitGrants();
        fixture.seconds(2);
        assertThat(Answers.flashes(person, person.post("/redirects", click)))
                .startsWith("1 monitor was not changed")
                .endsWith(": Shop");
        assertThat(fixture.client.get(monitor).text("/url")).isEqualTo(second.url());
        assertThat(fixture.state(monitor)).isEqualTo("redirected");

        person.post("/redirects", click(person.get("/redirects").body(), "move"));
        fixture.awaitGrants();
        fixture.seconds(2);
        assertThat(fixture.client.get(monitor + "/results").each("/outcome"))
                .containsExactly("up", "redirected", "redirected");
        assertThat(hook.events()).containsExactly("monitor.redirected", "monitor.up");
    }

    @Test
    void bothLeavesAMonitorThatNoticesWhenTheRedirectChanges() {
        Site page = fixture.start().site();
        Site old = redirectingTo(page.url() + "?session=1");
        fixture.monitor(fixture.site().url(), "name", "Router");
        fixture.monitor(old.url(), "contains", "Welcome", "tags", "a", "confirm_after", 1, "depends_on", "Router");
        fixture.monitor(fixture.site().url(), "name", "Router");
        fixture.seconds(2);

        assertThat(settle("both").text("/changed")).isEqualTo("1");
        assertThat(settle("both").text("/changed")).isEqualTo("0");
        old.reply = Site.status(301, "Location: " + page.url() + "?session=2");
        fixture.seconds(60);
        Client.Answer tagged = fixture.client.get("/monitors?tag=a");
        assertThat(tagged.each("/name")).containsExactly("Shop", "Shop (redirect)");
        assertThat(tagged.each("/state")).containsOnly("up");

        old.reply = Site.status(301, "Location: /parked");
        fixture.seconds(60);
        assertThat(fixture.client.get("/monitors?state=down").each("/name")).containsExactly("Shop (redirect)");
    }

    @Test
    void whatCannotBeMonitoredIsSkippedAndTheRestIsExpected() {
        String good = fixture.start().monitor(redirectingTo("/login?state=1").url());
        String bad =
                fixture.monitor(redirectingTo("https://user:secret@site.test/").url());
        fixture.seconds(2);

        assertThat(fixture.client
                        .post("/monitors/bulk", "redirect", "move", "paused", true)
                        .status())
                .isEqualTo(422);
        assertThat(settle("follow").status()).isEqualTo(422);
        assertThat(settle("expect").body()).isEqualTo("{\"changed\":1,\"skipped\":1}");
        assertThat(fixture.state(good)).isEqualTo("pending");
        fixture.seconds(60);
        assertThat(List.of(fixture.state(good), fixture.state(bad))).containsExactly("up", "redirected");
    }

    @Test
    void theLinesShownForTheConfigFileSettleIt() {
        Site page = fixture.site();
        Site old = redirectingTo(page.url() + "?a=${B}");
        String start = "monitors:\n  - name: Shop\n";
        fixture.start(
                "--config",
                fixture.file("vitrina.yaml", start + "    url: " + old.url()).toString());
        fixture.seconds(2);
        assertThat(settle("move").text("/skipped")).isEqualTo("1");

        List<String> lines = Jsoup.parse(
                        Person.administrator(fixture).get("/redirects").body())
                .select("pre")
                .eachText();
        fixture.file(
                "vitrina.yaml", start + lines.get(0).indent(4) + lines.get(1).indent(2));
        fixture.restart(Duration.ZERO);
        fixture.seconds(62);

        assertThat(fixture.client.get("/monitors").each("/state")).containsExactly("up", "up");
        assertThat(page.requests.get(0).target()).isEqualTo("/?a=${B}");
    }

    @Test
    void aRedirectPagesNobodyButEndsTheOutageThatSomeoneWasPagedFor() {
        Site pager = fixture.start().site();
        fixture.client.create(
                "/channels", "name", "pager", "type", "pagerduty", "routing_key", "key", "url", pager.url());
        Site site = fixture.site();
        site.reply = Site.status(500);
        fixture.monitor(site.url(), "confirm_after", 1);
        fixture.monitor(redirectingTo("/other").url());
        fixture.seconds(5);
        site.reply = Site.status(301, "Location: /login");
        fixture.seconds(60);

        assertThat(pager.requests)
                .extracting(it -> it.json().path("event_action").asString())
                .containsExactly("trigger", "resolve");
    }

    private Site redirectingTo(String location) {
        Site site = fixture.site();
        site.reply = Site.status(301, "Location: " + location);
        return site;
    }

    private Client.Answer settle(String how) {
        return fixture.client.post("/monitors/bulk?state=redirected", "redirect", how);
    }

    private static Map<String, String> click(String html, String button) {
        var field = Jsoup.parse(html).expectFirst("input[name^=target-]");
        return Map.of(field.attr("name"), field.val(), "redirect", button);
    }
}
