package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.vitrinaengine.app.ServerFixture;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** Ticking monitors and picking from lists, in Chromium. */
class SelectionBrowserTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @RegisterExtension
    final Browser browser = new Browser();

    @BeforeEach
    void logIn() {
        browser.setUp(fixture.start());
    }

    @AfterEach
    void restoreScripts() {
        useScripts(true);
    }

    @Test
    void untickingOneCopyOfAMonitorUnticksItForGood() {
        add("Both", "a", "b");
        add("One", "a");
        browser.open("/monitors?group=tag");
        tick("Both");
        tick("One");
        refreshList();
        assertThat(boxes("Both")).hasSize(2).allMatch(WebElement::isSelected);

        tick("Both");
        refreshList();
        browser.press("Pause");

        browser.shows("1 monitor was paused: One");
        assertThat(paused()).containsExactly("One");
    }

    @Test
    void groupsAreTickedWholeAndCountedWithoutWhatTheyShareOrWhatIsUnticked() {
        addMany(8, "a");
        add("Both", "a", "b");
        add("Bee", "b");
        add("Other", "c");
        browser.open("/monitors?group=tag");

        tick("Tick the whole group “a”");
        browser.shows("Ticked: 9");
        tick("Tick the whole group “b”");
        tick("s0.site.test");
        browser.shows("Ticked: 9 (3 not on this page)");
        browser.press("Pause");

        browser.shows("9 monitors were paused");
        assertThat(paused()).hasSize(9).doesNotContain("s0.site.test", "Other");
    }

    @Test
    void ticksOutlastTheNextPageAReloadAndBackAndEndWithTheirAction() {
        addMany(101, "a");
        browser.open("/monitors");
        tick("s1.site.test");
        browser.press("Next page");
        tick("s100.site.test");
        browser.driver().navigate().refresh();
        browser.driver().navigate().back();
        browser.shows("s1.site.test", "Ticked: 2 (1 not on this page)");

        browser.press("Pause");

        browser.shows("2 monitors were paused: s1.site.test, s100.site.test");
        assertThat(browser.driver().findElements(By.cssSelector(":checked[type=checkbox]")))
                .isEmpty();
    }

    @Test
    void cancellingAChangeKeepsTheTicks() {
        add("One", "a");
        browser.open("/monitors");
        tick("One");
        browser.press("Change or delete");

        browser.press("Cancel");

        browser.shows("Ticked: 1");
    }

    @Test
    void allThatMatchIsRefreshedAndAsksAgainIfItGrewAfterItWasTicked() {
        add("One", "a");
        browser.open("/monitors?tag=a");
        browser.find("[name=all]").click();
        addMany(3, "a");
        refreshList();
        browser.shows("All 4 that match");

        browser.press("Pause");
        browser.shows("Change 4 monitors", "other monitors match now");
        assertThat(paused()).isEmpty();

        browser.press("Pause");
        browser.shows("4 monitors were paused");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void enterOnATickBoxChangesNothing(boolean scripts) {
        add("One", "a");
        useScripts(scripts);
        browser.open("/monitors");

        boxes("One").get(0).sendKeys(Keys.SPACE, Keys.ENTER);

        browser.shows(scripts ? "Ticked: 1" : "Change 1 monitor");
        assertThat(paused()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void pauseBackResumeBackPausePauses(boolean scripts) {
        add("One", "a");
        useScripts(scripts);
        browser.open("/monitors");
        tick("One");

        for (String button : List.of("Pause", "Resume", "Pause")) {
            browser.press(button);
            browser.shows(button.equals("Pause") ? "1 monitor was paused: One" : "1 monitor was resumed: One");
            assertThat(paused()).hasSize(button.equals("Pause") ? 1 : 0);
            browser.driver().navigate().back();
        }
    }

    @Test
    void aMonitorThatIsDeletedWhileItsPageIsOpenCanBeRestoredThere() {
        String monitor = "/monitors/" + add("One", "a");
        browser.open(monitor);
        fixture.client.api("DELETE", monitor, null);

        browser.run("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))");
        browser.shows("This monitor was deleted.");
        browser.press("Restore");

        browser.shows("1 monitor was restored: One", "Settings");
    }

    @Test
    void afterBackAPickerSavesTheChipsThatItShows() {
        String monitor = "/monitors/" + add("One", "a", "b");
        browser.open(monitor + "/settings");
        // A page that is not kept whole is loaded again, and the browser then puts back what its fields held.
        browser.run("addEventListener('unload', () => {})");
        browser.find("[aria-label='Remove b']").click();
        browser.open("/");
        browser.driver().navigate().back();
        List<String> chips = chips();

        browser.press("Save");

        await().until(() -> !browser.driver().getCurrentUrl().endsWith("/settings"));
        assertThat(fixture.client.get(monitor).json().path("tags").valueStream().map(it -> it.asString()))
                .containsExactlyElementsOf(chips);
    }

    @Test
    void enterPicksWhatWasTypedAndNoOtherIfThatIsPickedAlready() {
        List.of("A-Friday", "Friday", "Fridays").forEach(this::add);
        browser.open("/monthly-reports/new");
        WebElement search = browser.find("input#field-monitors");

        for (int i = 0; i < 2; i++) {
            search.sendKeys("fri", Keys.ENTER);
            await().until(() -> search.getDomProperty("value").isEmpty());
            assertThat(chips()).containsExactly("Friday");
        }
    }

    private void refreshList() {
        WebElement before = browser.find("#list");
        browser.run("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))");
        await().until(() -> !browser.find("#list").equals(before));
    }

    private void useScripts(boolean scripts) {
        if (browser.driver() != null) {
            browser.driver().executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", !scripts));
        }
    }

    /** Clicks the first box with this label. */
    private void tick(String label) {
        await().ignoreExceptions().untilAsserted(() -> boxes(label).get(0).sendKeys(Keys.SPACE));
    }

    private List<WebElement> boxes(String label) {
        return browser.driver().findElements(By.cssSelector("[type=checkbox][aria-label='" + label + "']"));
    }

    private List<String> chips() {
        return browser.driver().findElements(By.cssSelector(".chip > span")).stream()
                .map(WebElement::getText)
                .toList();
    }

    private List<String> paused() {
        return fixture.client.get("/monitors?state=paused").each("/name");
    }

    private String add(String name, String... tags) {
        return fixture.client.create("/monitors", "name", name, "url", name + ".site.test", "tags", List.of(tags));
    }

    private void addMany(int count, String tag) {
        fixture.client.post(
                "/monitors/batch",
                "tags",
                tag,
                "urls",
                IntStream.range(0, count).mapToObj(i -> "s" + i + ".site.test").toList());
    }
}
