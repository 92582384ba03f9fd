package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** École has had an outage with a 503, and Bakery has one with a 404 that goes on. */
@OnEachDatabase(always = true)
class IncidentFiltersTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Person admin;
    private String bakery;

    @BeforeEach
    void haveTwoOutages() {
        admin = Person.administrator(fixture.start());
        Site school = fixture.site();
        Site shop = fixture.site();
        school.reply = Site.status(503);
        shop.reply = Site.status(404);
        fixture.client.create("/monitors", "name", "École", "url", school.url(), "tags", "north", "confirm_after", 1);
        fixture.minutes(2);
        bakery = fixture.client.create("/monitors", "name", "Bakery", "url", shop.url(), "confirm_after", 1);
        school.reply = Site.status(200);
        fixture.minutes(2);
    }

    @Test
    void thePageAndTheApiFilterByStateMonitorTagAndText() {
        assertFinds("", "Bakery", "École");
        assertFinds("open=true", "Bakery");
        assertFinds("open=false", "École");
        assertFinds("monitor=" + bakery, "Bakery");
        assertFinds("tag=north", "École");
        assertFinds("q=ECOLE", "École");
        assertFinds("q=site+answered+404", "Bakery");
        assertFinds("q=%25");
        assertFinds("tag=north&open=true");
    }

    @Test
    void aDeletedMonitorsIncidentsAreNeitherListedNorCounted() {
        fixture.client.api("DELETE", "/monitors/" + bakery, null);

        assertFinds("", "École");
        assertThat(fixture.client.get("/incidents").text("/total")).isEqualTo("1");
    }

    @Test
    void aCauseIsSearchedInTheLanguageOfThePage() {
        assertThat(listed("lang=fr&q=a+repondu+503")).containsExactly("École");
    }

    @Test
    void aPeriodFindsTheIncidentsThatOverlapIt() {
        Instant now = fixture.time.now();

        assertThat(fixture.client.get("/incidents?from=" + now).each("/monitor/name"))
                .containsExactly("Bakery");
        assertThat(fixture.client.get("/incidents?to=" + now.minusSeconds(150)).each("/monitor/name"))
                .containsExactly("École");
    }

    @Test
    void thePagesDaysAreWholeDaysInTheBrowsersZone() {
        fixture.client.patch("/workspaces/wsp_main", "time_zone", "Pacific/Pago_Pago");
        String zone = "time_zone=Pacific/Kiritimati&";
        LocalDate today = LocalDate.ofInstant(fixture.time.now(), ZoneId.of("Pacific/Kiritimati"));

        assertThat(listed(zone + "from=" + today + "&last_day=" + today)).containsExactly("Bakery", "École");
        assertThat(listed(zone + "last_day=" + today.minusDays(1))).isEmpty();
        assertThat(listed(zone + "from=" + today.plusDays(1))).containsExactly("Bakery");
    }

    @Test
    void aPeriodThatEndsBeforeItBeginsIsRefusedAndStaysInTheForm() {
        assertThat(admin.get("/incidents?from=2027-03-05&last_day=2027-03-01").body())
                .contains("must begin before it ends", "value=\"2027-03-05\"");
    }

    private void assertFinds(String query, String... names) {
        assertThat(listed(query)).as(query).containsExactly(names);
        assertThat(fixture.client.get("/incidents?" + query).each("/monitor/name"))
                .as(query)
                .containsExactly(names);
    }

    private List<String> listed(String query) {
        return Jsoup.parse(admin.get("/incidents?" + query).body())
                .select("main li a[href^=/monitors/]")
                .eachText();
    }
}
