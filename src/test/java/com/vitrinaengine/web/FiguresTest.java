package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Pages, badges and the API name the time that a figure rests on. */
class FiguresTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void aYoungMonitorClaimsOnlyTheTimeThatWasObserved() {
        fixture.start().monitor(fixture.site().url());
        fixture.client.create("/status-pages", "slug", "shop", "monitors", "Shop", "published", true);
        fixture.seconds(61);

        assertThat(fixture.client.send("GET", "/status/shop", null).body())
                .contains("100% uptime · measured for only 1 min")
                .doesNotContain("100% in 90 days");
    }

    @Test
    void anIncidentSaysWhenItEndedAndHowMuchOfItWasNotObserved() {
        Site site = fixture.start().site();
        site.reply = Site.status(500);
        String monitor = fixture.monitor(site.url());
        fixture.client.create("/status-pages", "slug", "shop", "monitors", "Shop", "published", true);
        fixture.seconds(150);
        fixture.restart(Duration.ofMinutes(4));
        fixture.seconds(120);
        site.reply = Site.status(200);
        fixture.seconds(60);

        Client.Answer incidents = fixture.client.get("/incidents");
        assertThat(incidents.json().at("/items/0/not_observed_seconds").asDouble())
                .isEqualTo(240);
        String unseen = "4 min of it was not observed";
        assertThat(Person.administrator(fixture).get(monitor).body())
                .contains(">9 min<", "5 min down", unseen, "datetime=\"" + incidents.text("/items/0/ended_at"));
        assertThat(fixture.client.send("GET", "/status/shop", null).body()).contains("It lasted 9 min. " + unseen);
    }
}
