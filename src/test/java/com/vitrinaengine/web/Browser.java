package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Programs;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/**
 * Chromium, as a user drives it. All tests share one process, and each starts on a blank desktop screen with no
 * cookies. Name the test class {@code …BrowserTest}, so that only the profile {@code full} runs it.
 */
public final class Browser implements BeforeEachCallback, AfterEachCallback {
    public static final int PHONE_WIDTH = 360;
    public static final int TABLET_WIDTH = 768;
    public static final int DESKTOP_WIDTH = 1200;

    private ChromeDriver driver;
    private String base = "";

    /** Quits Chromium after the last test. */
    private record Shared(ChromeDriver driver) implements AutoCloseable {
        @Override
        public void close() {
            driver.quit();
        }
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        driver = context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .getOrComputeIfAbsent(Shared.class, type -> new Shared(launch()), Shared.class)
                .driver();
        resize(DESKTOP_WIDTH);
        useDarkColours(false);
        useTimeZone("UTC");
        consoleErrors();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (driver != null) {
            driver.get("about:blank");
            driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
            driver.executeCdpCommand("Network.clearBrowserCache", Map.of());
        }
    }

    public ChromeDriver driver() {
        return driver;
    }

    /** Creates the administrator of a server that has just been started, which leaves the browser on Home. */
    public void setUp(ServerFixture fixture) {
        useServer(fixture.client.base());
        open("/setup?token=" + fixture.setupToken());
        type("email", "admin@site.test");
        type("password", "correct horse");
        press("Create and log in");
        patiently().until(() -> !driver.getCurrentUrl().contains("/setup"));
    }

    public void useServer(String baseUrl) {
        base = baseUrl;
    }

    public void open(String path) {
        driver.get(base + path);
    }

    public WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    public Object run(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    /** Replaces the text of the field with this name. */
    public void type(String field, String text) {
        patiently().untilAsserted(() -> driver.findElement(By.name(field)).clear());
        driver.findElement(By.name(field)).sendKeys(text);
    }

    /** Clicks the button, link or summary with this text. */
    public void press(String label) {
        patiently()
                .untilAsserted(() -> driver.findElement(
                                By.xpath("(//button|//a|//summary)[normalize-space(translate(., '\u00A0', ' '))='"
                                        + label + "']"))
                        .click());
    }

    /** Waits until the page shows all of these texts. */
    public void shows(String... texts) {
        patiently().untilAsserted(() -> assertThat(find("main").getText()).contains(texts));
    }

    public void resize(int width) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
        // A phone's scroll bars take no room.
        driver.executeCdpCommand("Emulation.setScrollbarsHidden", Map.of("hidden", true));
    }

    public void useDarkColours(boolean dark) {
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", dark ? "dark" : "light"))));
    }

    public void useTimeZone(String zone) {
        driver.executeCdpCommand("Emulation.setTimezoneOverride", Map.of("timezoneId", zone));
    }

    /** The whole page, as a PNG. */
    public byte[] screenshot() {
        Object clip = run("const { width, height } = document.documentElement.getBoundingClientRect();"
                + " return { x: 0, y: 0, width, height, scale: 1 }");
        return Base64.getDecoder().decode((String)
                driver.executeCdpCommand("Page.captureScreenshot", Map.of("captureBeyondViewport", true, "clip", clip))
                        .get("data"));
    }

    /** The errors in the console since this was last called. */
    public List<String> consoleErrors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    /** A click returns only once the next page has loaded, which can take long on a busy machine. */
    private static ConditionFactory patiently() {
        return await().atMost(Duration.ofSeconds(45)).ignoreExceptions();
    }

    private static ChromeDriver launch() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Programs.require("chromium").toFile())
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
        LoggingPreferences logging = new LoggingPreferences();
        logging.enable(LogType.BROWSER, Level.SEVERE);
        options.setCapability(ChromeOptions.LOGGING_PREFS, logging);
        ChromeDriver driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(Programs.require("chromedriver").toFile())
                        .build(),
                options);
        // On a busy machine axe can need more than the standard 30 s for the longest page.
        driver.manage().timeouts().scriptTimeout(Duration.ofMinutes(3));
        return driver;
    }
}
