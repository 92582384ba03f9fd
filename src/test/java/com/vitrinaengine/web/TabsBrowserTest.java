package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.vitrinaengine.app.ServerFixture;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.WindowType;

/** What a tab keeps: its workspace, whatever another tab enters, and the text that was typed beside a button. */
class TabsBrowserTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @RegisterExtension
    final Browser browser = new Browser();

    private String shop;

    @BeforeEach
    void start() {
        browser.setUp(fixture.start());
        shop = fixture.monitor("shop.site.test");
    }

    @Test
    void aRefreshStaysInTheTabsWorkspace() {
        browser.open("/monitors");
        addAcmeInAnotherTab();
        fixture.client.patch(shop, "name", "Renamed").ok();
        browser.run("const list = document.getElementById('list'); htmx.ajax('GET', '/monitors', { source: list })");

        browser.shows("Renamed");
    }

    @Test
    void aLinkStaysInTheTabsWorkspace() {
        addAcmeInAnotherTab();
        await().until(() -> browser.driver().getCurrentUrl().contains("workspace="));
        browser.press("Monitors");

        browser.shows("shop.site.test");
    }

    @Test
    void backRestoresAFormInItsOwnWorkspace() {
        fixture.client.create("/workspaces", "name", "Bakery");
        browser.open("/maintenance/new");
        browser.type("note", "Backup");
        browser.find(".menu-switcher summary").click();
        browser.press("Bakery");
        browser.shows("You are now in the workspace “Bakery”");
        assertThat(workspace()).isEqualTo("Bakery");
        browser.driver().navigate().back();

        assertThat(workspace()).isEqualTo("Main");
        assertThat(browser.find("[name=note]").getDomProperty("value")).isEqualTo("Backup");
    }

    @Test
    void backLeadsToTheWorkspaceThatWasTheOnlyOne() {
        browser.open("/monitors");
        browser.open("/channels");
        addAcmeInAnotherTab();
        browser.driver().navigate().back();

        browser.shows("shop.site.test");
    }

    @Test
    void textInAnotherFormOfThePageIsKept() {
        browser.open("/status-pages/"
                + fixture.client.create(
                        "/status-pages",
                        "slug",
                        "acme",
                        "title",
                        "Acme",
                        "services",
                        List.of(Map.of("monitor", shop.replace("/monitors/", "")))));
        String field = browser.find("[name^='name:']").getDomAttribute("name");
        browser.type(field, "Half typed");
        browser.find("form[action$='/publish'] button").click();

        browser.shows("published.");
        await().untilAsserted(() -> assertThat(browser.find("[name^='name:']").getDomProperty("value"))
                .isEqualTo("Half typed"));
    }

    @Test
    void textThatTheNextPageHasNoPlaceForIsSaidToBeUnsaved() {
        browser.open(shop + "/settings");
        browser.type("name", "Half typed");
        browser.run("document.querySelector('form[action$=delete]').requestSubmit()");

        browser.shows("was not saved: Name");
    }

    @Test
    void aLinkOnARefusedFormsPageStaysInItsWorkspace() {
        refuseSettings();
        addAcmeInAnotherTab();

        browser.press("Channels");

        await().until(() -> browser.driver().getCurrentUrl().contains("/channels"));
        assertThat(workspace()).isEqualTo("Main");
    }

    @Test
    void theLanguageSwitchKeepsTypedText() {
        browser.open(shop + "/settings");
        browser.type("name", "Half typed");

        switchToFrench();

        assertHolds("name", "Half typed");
    }

    @Test
    void theLanguageSwitchLeadsFromARefusalBackToTheForm() {
        refuseSettings();
        browser.type("name", "Half typed");

        switchToFrench();

        assertHolds("interval", "0s");
        assertHolds("name", "Half typed");
    }

    @Test
    void theLanguageSwitchLeadsFromAPreviewBackToThePastedText() {
        browser.open("/monitors/batch");
        browser.type("urls", "a.site.test\nb.site.test\nhttp://");
        browser.run("document.querySelector('[name=urls]').form.requestSubmit()");
        browser.shows("2 monitors will be added");

        switchToFrench();

        assertHolds("urls", "a.site.test\nb.site.test\nhttp://");
    }

    private void refuseSettings() {
        browser.open(shop + "/settings");
        browser.type("interval", "0s");
        browser.run("document.querySelector('[name=interval]').form.requestSubmit()");
        await().ignoreExceptions().until(() -> browser.find("[aria-invalid]").isDisplayed());
    }

    private void switchToFrench() {
        browser.press("More");
        browser.press("Français");
        await().ignoreExceptions().until(() -> "fr".equals(browser.find("html").getDomAttribute("lang")));
    }

    private void assertHolds(String field, String text) {
        await().untilAsserted(
                        () -> assertThat(browser.find("[name=" + field + "]").getDomProperty("value"))
                                .isEqualTo(text));
    }

    private String workspace() {
        return browser.find(".menu-switcher summary").getText();
    }

    private void addAcmeInAnotherTab() {
        String first = browser.driver().getWindowHandle();
        browser.driver().switchTo().newWindow(WindowType.TAB);
        browser.open("/workspaces");
        browser.run(
                "const form = document.querySelector('form[action=\"/workspaces\"]'); form.elements.name.value = 'Acme'; form.submit()");
        browser.shows("you are now in it");
        browser.driver().close();
        browser.driver().switchTo().window(first);
    }
}
