package com.vitrinaengine.alerting;

import static com.vitrinaengine.testing.Receivers.titles;
import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.FakeRemoteProbe;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Receivers;
import com.vitrinaengine.testing.Site;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Whoever should know of an open outage does. */
@OnEachDatabase
class OpenOutagesTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Receivers receivers;
    private Site site;

    @BeforeEach
    void start() {
        receivers = new Receivers(fixture.start());
        site = fixture.site();
        site.reply = Site.status(500);
    }

    @Test
    void aNewChannelHearsOfAnOutageThatBeganBeforeTheClockSteppedBack() {
        Site down = fixture.site();
        down.reply = Site.status(503);
        fixture.monitor(down.url(), "confirm_after", 1);
        fixture.seconds(5);
        fixture.time.step(Duration.ofHours(-1));

        Site pager = new Receivers(fixture).pager();
        fixture.seconds(5);

        assertThat(Receivers.openPages(pager)).hasSize(1);
    }

    @Test
    void aChannelThatReplacesABrokenOneHearsAndTheWarningStaysUntilItDoes() {
        Site broken = receivers.people("broken");
        broken.reply = Site.status(404);
        fixture.monitor(site.url(), "confirm_after", 1);
        fixture.seconds(15);
        fixture.client.api("DELETE", receivers.path(broken), null);
        fixture.tidy();
        Person person = Person.administrator(fixture);
        assertThat(person.get("/").body())
                .containsSubsequence(
                        "1 alert was not delivered:", "broken was not told about Shop: Monitor is down</a>");
        assertThat(person.get("/deliveries?state=failed").body()).contains("broken (deleted)", "answered 404");

        Site fresh = receivers.people("broken");
        Site pager = receivers.pager();
        fixture.seconds(15);
        assertThat(titles(fresh)).containsExactly("Shop is down");
        assertThat(Receivers.openPages(pager)).hasSize(1);
        assertThat(person.get("/").ok().body()).doesNotContain("not delivered");

        fixture.client.patch(receivers.path(fresh), "name", "renamed");
        site.reply = Site.status(200);
        fixture.seconds(60);
        assertThat(titles(fresh)).hasSize(2).last().asString().contains("up again");
        assertThat(Receivers.openPages(pager)).isEmpty();
    }

    @Test
    void aMissedAlertIsWarnedOfUntilItIsOverOrDismissed() {
        receivers.webhook().reply = Site.status(502);
        Site other = fixture.site();
        other.reply = site.reply;
        fixture.monitor(site.url(), "confirm_after", 1);
        fixture.monitor(other.url(), "name", "Blog", "confirm_after", 1);
        fixture.seconds(5);
        site.reply = Site.status(200);
        fixture.seconds(60);

        Client.Answer missed = fixture.client.get("/deliveries?state=missed");
        assertThat(missed.each("/event/type")).containsExactly("monitor.down");
        fixture.client.post("/deliveries/" + missed.text("/items/0/id") + "/dismiss");
        assertThat(fixture.client.get("/deliveries?state=missed").each("/id")).isEmpty();
    }

    @Test
    void soDoesOneThatIsRepairedGivenAReminderOrNewlyRoutedTo() {
        Site repaired = receivers.people("repaired");
        repaired.reply = Site.status(401);
        Site reminded = receivers.people("reminded", "events", "monitor.*");
        Site client = receivers.people("client", "tags", "shop", "events", "monitor.*");
        String monitor = fixture.monitor(site.url(), "confirm_after", 1);
        fixture.minutes(3);

        repaired.reply = Site.status(200);
        fixture.client.patch(receivers.path(repaired), "token", "right");
        fixture.client.patch(receivers.path(reminded), "remind_every", "2m");
        fixture.client.patch(monitor, "tags", "shop");
        fixture.seconds(45);

        assertThat(titles(repaired)).containsExactly("Shop is down", "Shop is down");
        assertThat(titles(reminded)).containsExactly("Shop is down", "Shop is still down");
        assertThat(titles(client)).containsExactly("Shop is down");
    }

    @Test
    void aChildIsMutedOnlyForThoseWhoWereToldOfItsParent() {
        Site network = receivers.webhook("tags", "network");
        Site shop = receivers.webhook("tags", "shop");
        Site both = receivers.webhook();
        Site router = fixture.site();
        router.reply = site.reply;
        fixture.monitor(router.url(), "name", "Router", "tags", "network", "confirm_after", 1);
        fixture.monitor(site.url(), "tags", "shop", "confirm_after", 1, "depends_on", "Router");
        fixture.seconds(130);
        assertThat(List.of(names(network), names(shop), names(both))).containsExactly("Router", "Shop", "Router");

        router.reply = Site.status(200);
        fixture.minutes(2);
        assertThat(names(both)).isEqualTo("Router Router Shop");
        assertThat(both.requests.get(2).body()).isEqualTo(shop.requests.get(0).body());
    }

    @Test
    void aMonitorThatNothingCanCheckIsAnnouncedOnceAndSoIsItsReturn() {
        Site people = receivers.people("ops", "events", "monitor.*");
        site.reply = Site.status(200);
        FakeRemoteProbe paris = fixture.probe("paris");
        String monitor = fixture.monitor(site.url(), "locations", "paris");
        fixture.minutes(1);
        paris.pulls = paris.uploads = false;
        fixture.client.api("DELETE", "/probes/paris", null);
        fixture.minutes(14);
        assertThat(titles(people)).isEmpty();

        fixture.minutes(4);
        assertThat(titles(people)).containsExactly("Shop is not being checked");
        assertThat(people.requests.get(0).body()).contains("No probe that may check");
        fixture.client.patch(monitor, "locations", null);
        fixture.seconds(80);
        assertThat(titles(people)).containsExactly("Shop is not being checked", "Shop is being checked again");
    }

    @Test
    void vitrinasOwnDowntimeDoesNotCountAsThat() {
        Site people = receivers.people("ops");
        site.reply = Site.status(200);
        fixture.monitor(site.url(), "interval", "30m");
        fixture.minutes(1);
        fixture.restart(Duration.ofMinutes(40));
        fixture.stalledLoop = "storing results";
        fixture.minutes(2);
        assertThat(titles(people)).containsExactly("Vitrina has restarted");
    }

    private static String names(Site hook) {
        return hook.requests.stream()
                .map(it -> it.json().at("/monitor/name").asString())
                .collect(Collectors.joining(" "));
    }
}
