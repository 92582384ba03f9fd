package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.deque.html.axecore.args.AxeRunOptions;
import com.deque.html.axecore.results.Results;
import com.deque.html.axecore.selenium.AxeBuilder;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Programs;
import com.vitrinaengine.testing.Site;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The main journeys in Chromium. */
class BrowserTest {
    private static ChromeDriver browser;

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @BeforeEach
    void openBrowser() {
        Path chromium = Programs.require("chromium");
        Path driver = Programs.require("chromedriver");
        if (browser == null) {
            ChromeOptions options = new ChromeOptions()
                    .setBinary(chromium.toFile())
                    .addArguments(
                            "--headless",
                            "--disable-gpu",
                            "--disable-quic",
                            "--no-first-run",
                            "--disable-background-networking",
                            "--disable-component-update",
                            "--disable-sync",
                            "--window-size=1200,900",
                            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
            if (System.getProperty("user.name").equals("root")) {
                options.addArguments("--no-sandbox");
            }
            browser = new ChromeDriver(
                    new ChromeDriverService.Builder()
                            .usingDriverExecutable(driver.toFile())
                            .build(),
                    options);
            // On a busy machine axe can need more than the standard 30 s for the longest page.
            browser.manage().timeouts().scriptTimeout(Duration.ofMinutes(3));
        }
    }

    @AfterAll
    static void closeBrowser() {
        if (browser != null) {
            browser.quit();
        }
    }

    @Test
    void aNewUserAddsASiteSeesItUpAndIsToldWhenItGoesDownAndComesBack() {
        setUp();
        Site site = fixture.secureSite();
        Site receiver = fixture.site();
        type("url", "https://me:secret@shop.test");
        press("Add monitor");
        shows("never sends credentials");
        type("url", site.url());
        type("name", "<img src=x> & Co");
        press("Add monitor");
        shows("The first check is on its way");

        fixture.settle();
        fixture.seconds(2);
        shows("<img src=x> & Co", "Up for", "80 days", " ms");

        press("Channels");
        press("Webhook");
        type("name", "ops");
        type("url", receiver.url());
        press("Save and send a test");
        shows("Delivered", "The receiver accepted it.");
        site.reply = Site.status(503);
        fixture.minutes(2);
        press("Home");
        shows("1 monitor is down", "The site answered 503");
        site.reply = Site.status(200);
        browser.executeScript("document.querySelector('table a').focus()");
        fixture.minutes(1);
        shows("1 monitor is up");
        assertThat(browser.switchTo().activeElement().getText()).isEqualTo("<img src=x> & Co");
        assertThat(receiver.events()).containsExactly("channel.test", "monitor.down", "monitor.up");
    }

    @Test
    void aMonitorsDailyBarsAreVisible() {
        setUp();
        browser.get(fixture.client.base() + fixture.monitor(fixture.site().url()));
        assertThat(browser.executeScript("return document.querySelector('.strip-days i').offsetWidth"))
                .isNotEqualTo(0L);
    }

    @Test
    void aMonitorIsEditedPausedAndDeleted() {
        setUp();
        String monitor = fixture.monitor(fixture.site().url());
        browser.get(fixture.client.base() + monitor);
        press("Settings");
        type("interval", "30s");
        // This line empties a moment later, and what is below it would move from under a click.
        await().ignoreExceptions()
                .untilAsserted(
                        () -> assertThat(browser.findElement(By.id("how-soon")).getText())
                                .isEmpty());
        press("Location and connection");
        browser.findElement(By.cssSelector("[type=checkbox][name=verify_tls]")).click();
        press("Save");
        shows("at least 1m");
        type("interval", "5");
        shows("You are told within 10 min");
        press("Save");
        shows("every 5m");
        assertThat(fixture.client.get(monitor).text("/verify_tls")).isEqualTo("false");

        press("Pause");
        shows("Paused for");
        press("Settings");
        press("Delete this monitor");
        press("Yes, I am sure");
        shows("No monitors yet");
    }

    @Test
    void aSiteOwnerAsksToStopInFrenchAndTheOperatorAppliesItInOneClick() {
        setUp();
        Site site = fixture.site();
        String monitor = fixture.monitor(site.url());
        fixture.seconds(2);

        browser.get(fixture.client.base() + "/bot");
        press("Français");
        shows("Arrêter les contrôles");
        type("url", "pas une adresse");
        type("note", "<script>merci</script>");
        press("Demander l’arrêt");
        shows("pas un hôte valide : il contient une espace");
        type("url", site.url());
        press("Demander l’arrêt");
        shows("Votre demande est enregistrée");

        browser.get(fixture.client.base());
        press("Review");
        shows("<script>merci</script>", "the request is applied in");
        press("Apply now");
        shows("Stopped", "admin@site.test");
        fixture.minutes(1);
        browser.get(fixture.client.base() + monitor);
        shows("Unreachable", "asked for requests to this address to stop");
        assertThat(site.requests).hasSize(1);
    }

    @Test
    void anAgencyPastesAClientsSitesTagsThemAndInvitesTheClient() {
        setUp();
        press("Main");
        press("Workspaces");
        type("name", "Bakery");
        press("Add workspace");
        press("Paste a list of URLs");
        type("urls", "shop.site.test\nblog.site.test");
        press("Add them");
        shows("shop.site.test", "blog.site.test");
        type("q", "shop");
        press("Search");
        shows("All 1");
        browser.findElement(By.cssSelector("tbody [type=checkbox]")).click();
        press("Change or delete");
        shows("Change 1 monitor");
        browser.findElement(By.cssSelector("input#field-add_tags")).sendKeys("sales, north", Keys.ENTER);
        shows("sales, north", "×");
        press("Save");
        shows("Done: 1.", "sales, north", "All 1");

        press("Bakery");
        press("Members");
        type("email", "baker@site.test");
        press("Make a link");
        shows("Send them this link");
        browser.navigate().refresh();
        String link = browser.getPageSource().replaceAll("(?s).*(/join\\?token=[\\w-]+).*", "$1");
        press("More");
        press("Log out");
        shows("Log in");
        browser.get(fixture.client.base() + link);
        type("password", "fresh bread daily");
        press("Join");
        press("Monitors");
        shows("blog.site.test");
        assertThat(browser.getPageSource()).doesNotContain("Add monitors", "Members");
    }

    @Test
    void aStatusPageRedrawsItselfAndSaysWhenItCannot() {
        setUp();
        String status = "/status-pages/"
                + fixture.client.create("/status-pages", "slug", "shop", "published", true, "accent", "#0a66c2");
        browser.get(fixture.client.base() + "/status/shop");
        String lookAgain = "document.dispatchEvent(new Event('visibilitychange'))";

        fixture.client.create(status + "/incidents", "title", "Payments fail", "message", "Looking.");
        browser.executeScript(lookAgain);
        shows("Payments fail");
        fixture.client.patch(status, "published", false);
        browser.executeScript(lookAgain);
        shows("Payments fail", "may be out of date");
    }

    @Test
    void noPageHasASeriousAccessibilityFindingOrOverflowsAPhone() {
        setUp();
        Site site = fixture.secureSite();
        site.reply = (socket, request) ->
                Site.status(site.requests.size() == 1 ? 200 : 500).to(socket, request);
        fixture.webhook();
        String monitor = fixture.monitor(site.url(), "tags", "shop");
        fixture.minutes(3);
        String status = fixture.client.create("/status-pages", "slug", "shop", "monitors", "Shop", "published", true);
        List<String> pages = fixture.routes().stream()
                .filter(route -> route.matches(
                                "GET /([a-z-]*|monitors/.*|docs/api|.*/new|reports/view|reports/sender|status/\\{slug}|status-pages/\\{id})")
                        && !route.matches("GET /(healthz|metrics|language|setup|join|reset|monthly-reports|down|sent)"))
                .map(route -> route.substring(4)
                        .replace("/monitors/{id}", monitor)
                        .replace("{slug}", "shop")
                        .replace("{id}", status))
                .toList();

        assertThat(pages).hasSizeGreaterThan(15);
        for (String page : pages) {
            // Each page in one look, and the two richest in both.
            for (boolean dark : page.equals("/status/shop") || page.equals(monitor)
                    ? List.of(true, false)
                    : List.of(pages.indexOf(page) % 2 == 0)) {
                browser.executeCdpCommand(
                        "Emulation.setDeviceMetricsOverride",
                        Map.of("width", 375, "height", 700, "deviceScaleFactor", 1, "mobile", false));
                browser.executeCdpCommand(
                        "Emulation.setEmulatedMedia",
                        Map.of(
                                "features",
                                List.of(Map.of("name", "prefers-color-scheme", "value", dark ? "dark" : "light"))));
                browser.get(fixture.client.base() + page);
                assertThat((Long) browser.executeScript("return document.documentElement.scrollWidth"))
                        .as(page)
                        .isLessThanOrEqualTo(375);
                assertThat((List<?>) browser.executeScript("""
                        return [...document.querySelectorAll('form [name]')].map((it) => it.name)
                          .filter((name) => typeof document.createElement('form')[name] === 'function')"""))
                        .as("controls that hide a method of their form on " + page)
                        .isEmpty();
                // Only the colours differ in the dark.
                AxeBuilder axe = new AxeBuilder()
                        .setLegacyMode(true)
                        .disableIframeTesting()
                        .withOptions(detailsOfViolationsOnly());
                Results results = (dark ? axe.withOnlyRules(List.of("color-contrast", "link-in-text-block")) : axe)
                        .analyze(browser);
                assertThat(results.getPasses()).as(page).isNotEmpty();
                assertThat(results.getViolations().stream()
                                .filter(rule -> List.of("serious", "critical").contains(rule.getImpact()))
                                .map(rule -> rule.getId() + " "
                                        + rule.getNodes().get(0).getHtml()))
                        .as(page)
                        .isEmpty();
            }
        }
    }

    /** Describing every element that passes takes longer than the rules do. */
    private static AxeRunOptions detailsOfViolationsOnly() {
        AxeRunOptions options = new AxeRunOptions();
        options.setResultTypes(List.of("violations"));
        return options;
    }

    @AfterEach
    void restoreTheScreen() {
        if (browser != null) {
            browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        }
    }

    private void setUp() {
        browser.get(fixture.start().client.base() + "/setup?token=" + fixture.setupToken());
        type("email", "admin@site.test");
        type("password", "correct horse");
        press("Create and log in");
        shows("Add your first site");
    }

    private static void type(String field, String text) {
        await().ignoreExceptions()
                .untilAsserted(() -> browser.findElement(By.name(field)).clear());
        browser.findElement(By.name(field)).sendKeys(text);
    }

    private static void press(String label) {
        await().ignoreExceptions()
                .untilAsserted(() -> browser.findElement(
                                By.xpath("(//button|//a|//summary)[normalize-space()='" + label + "']"))
                        .click());
    }

    private static void shows(String... texts) {
        await().ignoreExceptions()
                .untilAsserted(
                        () -> assertThat(browser.findElement(By.tagName("main")).getText())
                                .contains(texts));
    }
}
