package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.vitrinaengine.app.ServerFixture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

/** The parts of the paste box and its preview that a script brings about. */
class PasteBrowserTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @RegisterExtension
    final Browser browser = new Browser();

    @BeforeEach
    void openTheBox() {
        browser.setUp(fixture.start());
        browser.open("/monitors/batch");
    }

    @Test
    void backKeepsTheText() {
        String text = preview(2);

        browser.driver().navigate().back();

        await().ignoreExceptions()
                .untilAsserted(() -> assertThat(browser.find("[name=urls]").getDomProperty("value"))
                        .isEqualTo(text));
    }

    @Test
    void theHeadingCountsTheTicksAndSoDoesTheImport() {
        preview(3);

        browser.find("[data-tick-all]").click();
        browser.shows("0 monitors will be added");
        browser.find("[name='add:1']").click();
        browser.shows("1 monitor will be added");
        browser.press("Import");

        browser.shows("1 monitor was added: Site 1");
    }

    @Test
    void theFoldedRowsOfALongListAreImportedUnlessUnticked() {
        preview(1003);

        browser.find("[data-tick-all]").click();
        browser.press("Monitors 1001–1003");
        browser.find("[name='add:1001']").click();
        browser.press("Import");

        browser.shows("2 monitors were added: Site 1000, Site 1002");
    }

    @Test
    void aLineStaysUntickedAfterAReload() {
        preview(3);
        browser.find("[name='add:1']").click();
        browser.driver().navigate().refresh();
        browser.shows("2 monitors will be added");
        browser.press("Import");
        browser.shows("2 monitors were added: Site 0, Site 2");
    }

    @Test
    void enterOnATickBoxImportsNothing() {
        preview(3);
        browser.find("[name='add:1']").sendKeys(Keys.ENTER);
        browser.find("[name='add:2']").click();
        browser.press("Import");
        browser.shows("2 monitors were added: Site 0, Site 1");
    }

    private String preview(int lines) {
        String text = IntStream.range(0, lines)
                .mapToObj(i -> "Site " + i + " https://s" + i + ".site.test")
                .collect(Collectors.joining("\n"));
        browser.run("arguments[0].value = arguments[1]", browser.find("[name=urls]"), text);
        browser.press("Show a preview");
        browser.shows("will be added");
        return text;
    }
}
