package com.vitrinaengine.web;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Site;
import java.time.LocalDate;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class IncidentDaysBrowserTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @RegisterExtension
    final Browser browser = new Browser();

    @Test
    void aLinkFromAnotherZoneFiltersByTheBrowsersDays() {
        browser.setUp(fixture.start());
        Site site = fixture.site();
        site.reply = Site.status(500);
        fixture.monitor(site.url(), "confirm_after", 1);
        fixture.seconds(5);
        String zone = String.valueOf(browser.run("return Intl.DateTimeFormat().resolvedOptions().timeZone"));
        LocalDate today = LocalDate.ofInstant(fixture.time.now(), ZoneId.of(zone));

        browser.open("/incidents?time_zone=Pacific/Kiritimati&from=" + today + "&last_day=" + today);

        browser.shows("1 incident", "Time zone of the days: " + zone);
    }
}
