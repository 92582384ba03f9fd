package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.vitrinaengine.cli.Rig;
import com.vitrinaengine.testing.Programs;
import com.vitrinaengine.testing.Site;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The main journeys in Chromium. */
class BrowserTest {
    private static ChromeDriver browser;

    @RegisterExtension
    final Rig rig = new Rig();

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
        Site site = rig.secureSite();
        Site receiver = rig.site();
        type("url", "https://me:secret@shop.test");
        press("Add monitor");
        shows("never sends credentials");
        type("url", site.url());
        type("name", "<img src=x> & Co");
        press("Add monitor");
        shows("The first check is on its way");

        rig.settle();
        rig.seconds(2);
        shows("<img src=x> & Co", "Up for", "80 days", " ms");

        press("Channels");
        type("name", "ops");
        type("url", receiver.url());
        press("Add webhook");
        shows("with a secret");
        site.reply = Site.status(503);
        rig.minutes(2);
        press("Monitors");
        shows("1 monitor is down", "The site answered 503");
        site.reply = Site.status(200);
        rig.minutes(1);
        assertThat(receiver.events()).containsExactly("monitor.down", "monitor.up");
    }

    @Test
    void aMonitorIsEditedPausedAndDeleted() {
        setUp();
        String monitor = rig.monitor(rig.site().url());
        browser.get(rig.client.base() + monitor);
        press("Settings");
        type("interval", "30s");
        browser.findElement(By.cssSelector("[type=checkbox]")).click();
        press("Save");
        shows("at least 1m");
        type("interval", "5m");
        press("Save");
        shows("every 5m");
        assertThat(rig.client.get(monitor).text("/verify_tls")).isEqualTo("false");

        press("Pause");
        shows("Paused for");
        press("Settings");
        press("Delete this monitor");
        press("Delete it and its history");
        shows("Add your first site");
    }

    @Test
    void aSiteOwnerAsksToStopInFrenchAndTheOperatorAppliesItInOneClick() {
        setUp();
        Site site = rig.site();
        String monitor = rig.monitor(site.url());
        rig.seconds(2);

        browser.get(rig.client.base() + "/bot");
        press("Français");
        shows("Arrêter les contrôles");
        type("url", "pas une adresse");
        type("note", "<script>merci</script>");
        press("Demander l’arrêt");
        shows("pas une URL http ou https valide");
        type("url", site.url());
        press("Demander l’arrêt");
        shows("Votre demande est enregistrée");

        browser.get(rig.client.base());
        press("Review");
        shows("<script>merci</script>", "It applies itself in");
        press("Apply now");
        shows("Stopped", "admin@site.test");
        rig.minutes(1);
        browser.get(rig.client.base() + monitor);
        shows("Unreachable", "asked for requests to this address to stop");
        assertThat(site.requests).hasSize(1);
    }

    private void setUp() {
        browser.get(rig.start().client.base() + "/setup?token="
                + rig.parts().accounts().setupToken().orElseThrow());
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
