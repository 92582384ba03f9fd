package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

/** The main journeys in Chromium. */
class BrowserTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @RegisterExtension
    final Browser browser = new Browser();

    @Test
    void aNewUserAddsASiteSeesItUpAndIsToldWhenItGoesDownAndComesBack() {
        browser.setUp(fixture.start());
        browser.shows("Add your first site");
        Site site = fixture.secureSite();
        Site receiver = fixture.site();
        browser.type("url", "https://me:secret@shop.test");
        browser.press("Add monitor");
        browser.shows("never sends credentials");
        browser.type("url", site.url());
        browser.type("name", "<img src=x> & Co");
        browser.press("Add monitor");
        browser.shows("The first check is on its way");

        fixture.settle();
        fixture.seconds(2);
        browser.shows("<img src=x> & Co", "Up for", "80 days", " ms");

        browser.press("Channels");
        browser.press("Webhook");
        browser.type("name", "ops");
        browser.type("url", receiver.url());
        browser.press("Save and send a test");
        browser.shows("Delivered", "The receiver accepted it.");
        site.reply = Site.status(503);
        fixture.minutes(2);
        browser.press("Home");
        browser.shows("1 monitor is down", "The site answered 503");
        site.reply = Site.status(200);
        browser.run("document.querySelector('table a').focus()");
        fixture.minutes(1);
        browser.shows("1 monitor is up");
        assertThat(browser.driver().switchTo().activeElement().getText()).isEqualTo("<img src=x> & Co");
        assertThat(receiver.events()).containsExactly("channel.test", "monitor.down", "monitor.up");
    }

    @Test
    void aMonitorsDailyBarsAreVisible() {
        browser.setUp(fixture.start());
        browser.open(fixture.monitor(fixture.site().url()));
        assertThat(browser.run("return document.querySelector('.strip-days i').offsetWidth"))
                .isNotEqualTo(0L);
    }

    @Test
    void aMonitorIsEditedPausedAndDeleted() {
        browser.setUp(fixture.start());
        String monitor = fixture.monitor(fixture.site().url());
        browser.open(monitor);
        browser.press("Settings");
        browser.type("interval", "30s");
        // This line empties a moment later, and what is below it would move from under a click.
        await().ignoreExceptions()
                .untilAsserted(
                        () -> assertThat(browser.find("#how-soon").getText()).isEmpty());
        browser.press("Location and connection");
        browser.find("[type=checkbox][name=verify_tls]").click();
        browser.press("Save");
        browser.shows("at least 1 min");
        browser.type("interval", "5");
        browser.shows("You are told within 10 min");
        browser.press("Save");
        browser.shows("every 5 min");
        assertThat(fixture.client.get(monitor).text("/verify_tls")).isEqualTo("false");

        browser.press("Pause");
        browser.shows("Paused for");
        browser.press("Settings");
        browser.press("Delete this monitor");
        browser.press("Yes, I am sure");
        browser.shows("No monitors yet");
    }

    @Test
    void aSiteOwnerAsksToStopInFrenchAndTheOperatorAppliesItInOneClick() {
        browser.setUp(fixture.start());
        Site site = fixture.site();
        String monitor = fixture.monitor(site.url());
        fixture.seconds(2);

        browser.open("/bot");
        browser.press("Français");
        browser.shows("Arrêter les contrôles");
        browser.type("url", "pas une adresse");
        browser.type("note", "<script>merci</script>");
        browser.press("Demander l’arrêt");
        browser.shows("pas un hôte valide : il contient une espace");
        browser.type("url", site.url());
        browser.press("Demander l’arrêt");
        browser.shows("Votre demande est enregistrée");

        browser.open("/");
        browser.press("Review");
        browser.shows("<script>merci</script>", "the request is applied in");
        browser.press("Apply now");
        browser.shows("Stopped", "admin@site.test");
        fixture.minutes(1);
        browser.open(monitor);
        browser.shows("Unreachable", "asked for requests to this address to stop");
        assertThat(site.requests).hasSize(1);
    }

    @Test
    void anAgencyPastesAClientsSitesTagsThemAndInvitesTheClient() {
        browser.setUp(fixture.start());
        browser.press("Main");
        browser.press("Workspaces");
        browser.type("name", "Bakery");
        browser.press("Add workspace");
        browser.press("Paste a list of URLs");
        browser.type("urls", "shop.site.test\nblog.site.test");
        browser.press("Add them");
        browser.shows("shop.site.test", "blog.site.test");
        browser.type("q", "shop");
        browser.press("Search");
        browser.shows("All 1");
        browser.find("tbody [type=checkbox]").click();
        browser.press("Change or delete");
        browser.shows("Change 1 monitor");
        browser.find("input#field-add_tags").sendKeys("sales, north", Keys.ENTER);
        browser.shows("sales, north", "×");
        browser.press("Save");
        browser.shows("1 monitor was changed (Add tags: sales, north)", "sales, north", "All 1");

        browser.press("Bakery");
        browser.press("Members");
        browser.type("email", "baker@site.test");
        browser.press("Make a link");
        browser.shows("Send them this link");
        browser.driver().navigate().refresh();
        String link = browser.driver().getPageSource().replaceAll("(?s).*(/join\\?token=[\\w-]+).*", "$1");
        browser.press("More");
        browser.press("Log out");
        browser.shows("Log in");
        browser.open(link);
        browser.type("password", "fresh bread daily");
        browser.press("Join");
        browser.press("Monitors");
        browser.shows("blog.site.test");
        assertThat(browser.driver().getPageSource()).doesNotContain("Add monitors", "Members");
    }

    @Test
    void aStatusPageRedrawsItselfAndSaysWhenItCannot() {
        browser.setUp(fixture.start());
        String status = "/status-pages/"
                + fixture.client.create("/status-pages", "slug", "shop", "published", true, "accent", "#0a66c2");
        browser.open("/status/shop");
        String lookAgain = "document.dispatchEvent(new Event('visibilitychange'))";

        fixture.client.create(status + "/incidents", "title", "Payments fail", "message", "Looking.");
        browser.run(lookAgain);
        browser.shows("Payments fail");
        fixture.client.patch(status, "published", false);
        browser.run(lookAgain);
        browser.shows("Payments fail", "may be out of date");
    }
}
