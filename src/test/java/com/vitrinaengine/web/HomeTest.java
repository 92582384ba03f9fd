package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Home leads with what needs a person. */
class HomeTest {
    private static final String[] ADVICE = {"cannot verify this instance", "Set up a watchdog", "Invite your team"};

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Person admin;
    private Site shop;

    @BeforeEach
    void start() {
        fixture.environment.put("VITRINA_PUBLIC_URL", "http://monitor.site.test");
        shop = fixture.start().site();
        admin = Person.administrator(fixture);
    }

    @Test
    void aMonitorThatIsDownIsListedFirstHoweverLateItWasAdded() {
        shop.reply = Site.status(500);
        addHealthyMonitors(6);
        fixture.monitor(shop.url(), "confirm_after", 1);
        fixture.seconds(5);
        addHealthyMonitors(6);

        assertThat(listed()).hasSize(10).doesNotHaveDuplicates().startsWith("Shop");
    }

    @Test
    void aMonitorWithAWarningIsListedBeforeNewerOnes() {
        fixture.monitor(shop.url(), "contains", "Basket", "on_rule_failure", "warn", "confirm_after", 1);
        fixture.seconds(5);
        addHealthyMonitors(11);

        assertThat(listed()).hasSize(10).startsWith("Shop");
    }

    @Test
    void whileAllIsUpTheMonitorThatRecoveredLastIsListedFirst() {
        addHealthyMonitors(11);
        shop.reply = Site.status(500);
        fixture.monitor(shop.url(), "confirm_after", 1);
        fixture.seconds(5);
        shop.reply = Site.status(200);
        fixture.minutes(2);

        assertThat(home().select("h1").text()).isEqualTo("12 monitors are up");
        assertThat(listed()).hasSize(10).startsWith("Shop");
    }

    @Test
    void adviceOnSettingUpWaitsUntilAnOutageHasEnded() {
        shop.reply = Site.status(500);
        fixture.monitor(shop.url(), "confirm_after", 1);
        fixture.seconds(5);
        assertThat(home().text())
                .contains("1 monitor is down", "Nobody is told")
                .doesNotContain(ADVICE);

        shop.reply = Site.status(200);
        fixture.minutes(2);
        assertThat(home().select("#advice").text()).contains(ADVICE);
    }

    @Test
    void theStepsToBecomeVerifiableCanAlwaysBeReachedFromTheInstancePage() {
        assertThat(admin.get("/instance").body()).contains("href=\"/verifiable\"");
    }

    private void addHealthyMonitors(int count) {
        Site site = fixture.site();
        for (int i = 0; i < count; i++) {
            fixture.client.create("/monitors", "name", "Site " + site.port() + " " + i, "url", site.url() + i);
        }
        fixture.seconds(15);
    }

    private List<String> listed() {
        return home().select("#list .monitors-name > a").eachText();
    }

    private Document home() {
        return Jsoup.parse(admin.get("/").ok().body());
    }
}
