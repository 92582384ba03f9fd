package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.vitrinaengine.app.ServerFixture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The parts of a channel's form that a script or a style brings about. */
class ChannelFormBrowserTest {
    private static final String GROUPS = "return [...document.querySelectorAll('[data-whole-group]')]"
            + ".map((box) => box.indeterminate ? 'some' : box.checked ? 'all' : 'none').join(' ')";

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @RegisterExtension
    final Browser browser = new Browser();

    @BeforeEach
    void logIn() {
        browser.setUp(fixture.start());
    }

    @Test
    void theGroupsShowWhatIsSavedAlsoAfterBack() {
        browser.open("/channels/new?type=slack");
        browser.find(".tickgroup:nth-of-type(2) [data-whole-group]").click();
        browser.find(".tickgroup summary").click();
        browser.find("[type=checkbox][name='event:monitor.partial']").click();
        browser.open("/channels");
        browser.driver().navigate().back();
        await().untilAsserted(() -> assertThat(browser.run(GROUPS)).isEqualTo("some none all all all"));

        browser.type("url", fixture.site().url());
        browser.press("Save");

        browser.shows("The channel “Slack” was saved.");
        assertThat(fixture.client.get("/channels").body())
                .contains("monitor.down", "certificate.expiring")
                .doesNotContain("monitor.partial", "monitor.slow", "monitor.warning");
    }

    @Test
    void aWayOfLoggingInShowsItsOwnFieldsAlone() {
        browser.open("/channels/new?type=email");
        assertThat(isShown("password")).isTrue();
        assertThat(isShown("oauth_client_id")).isFalse();

        browser.find("[name=alternative][value=oauth]").click();

        assertThat(isShown("password")).isFalse();
        assertThat(isShown("oauth_client_id")).isTrue();
        assertThat(isShown("username")).isTrue();
    }

    private boolean isShown(String field) {
        return browser.find("#field-" + field).isDisplayed();
    }
}
