package com.vitrinaengine.web.monitors;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Person;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each kind's monitor page shows that kind's figures, and no other's. */
class KindPanelTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void anActiveKindShowsItsLatencyByPhase() {
        String monitor = fixture.start().monitor(fixture.site().url());
        fixture.minutes(1);
        assertThat(page(monitor))
                .contains(
                        "every 1 min", "<dt>Latency</dt>", "<dt>Next check</dt>", ">First byte</th>", ">Transfer</li>")
                .doesNotContain(">Transfer</th>", "Ping URL");
    }

    @Test
    void aHeartbeatShowsItsPingUrlItsDeadlineAndRunTimesWithoutPhases() {
        String monitor = "/monitors/"
                + fixture.start().client.create("/monitors", "name", "Job", "type", "heartbeat", "period", "1d");
        String path = fixture.client.get(monitor).text("/ping_url").replace(ServerFixture.PUBLIC_URL, "");
        fixture.client.send("GET", path, null);
        fixture.client.send("GET", path + "/start", null);
        assertThat(page(monitor))
                .contains(path, "<dt>Last signal</dt>", "Running for", "<dt>Deadline in</dt>", ">Run time</th>")
                .doesNotContain("every 1 min", "First byte");
    }

    @Test
    void aDomainShowsItsExpiryAndNoChart() {
        String monitor = "/monitors/"
                + fixture.start()
                        .client
                        .create("/monitors", "name", "Domain", "url", "domain:example.com", "paused", true);
        assertThat(page(monitor))
                .contains("<dt>Expires in</dt>", "<dt>Next check</dt>")
                .doesNotContain("Latency", "First byte", "Ping URL");
    }

    private String page(String monitor) {
        return Person.administrator(fixture).get(monitor).body();
    }
}
