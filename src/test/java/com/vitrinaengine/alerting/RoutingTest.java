package com.vitrinaengine.alerting;

import static com.vitrinaengine.testing.Receivers.titles;
import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Receivers;
import com.vitrinaengine.testing.Site;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** People can see and choose who is told. */
class RoutingTest {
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
    void oneTagGoesToOneChannelAndEverythingElseToAnother() {
        Site shop = receivers.people("shop", "tags", "shop");
        Site rest = receivers.people("rest", "except_tags", "shop");
        fixture.monitor(site.url(), "tags", List.of("shop", "eu"), "confirm_after", 1);
        fixture.monitor(site.url() + "blog", "name", "Blog", "confirm_after", 1);
        fixture.seconds(30);

        assertThat(titles(shop)).containsExactly("Shop is down");
        assertThat(titles(rest)).containsExactly("Blog is down");
        assertThat(fixture.client.patch(receivers.path(rest), "tags", "shop").text("/detail"))
                .contains("both included and excluded");
    }

    @Test
    void namingChannelsLeavesEscalationAndThePageSaysWhoIsToldWhen() {
        Site named = receivers.people("named", "remind_every", "1h");
        Site other = receivers.people("other");
        Site boss = receivers.people("boss", "escalate_after", "1m");
        String monitor = fixture.monitor(site.url(), "channels", "named", "confirm_after", 1);
        String silent =
                fixture.monitor(site.url() + "quiet", "name", "Quiet", "channels", List.of(), "confirm_after", 1);
        fixture.seconds(100);

        assertThat(titles(named)).containsExactly("Shop is down");
        assertThat(titles(other)).isEmpty();
        assertThat(titles(boss)).containsExactly("Shop is down, and nobody has acknowledged it");
        Person person = Person.administrator(fixture);
        assertThat(person.get(monitor).body())
                .containsSubsequence(
                        "Who is told",
                        ">named<",
                        "at once · reminded every 1 h",
                        ">boss<",
                        "after 1 min unacknowledged")
                .doesNotContain(">other<");
        assertThat(person.get(silent).body()).contains("Nobody is told when this monitor goes down.");
    }

    @Test
    void routingThatReachesNothingIsPointedOut() {
        receivers.people("typo", "tags", "shpo");
        receivers.people("deaf", "events", List.of());
        receivers.people("rest", "except_tags", "shop");
        fixture.monitor(site.url(), "tags", "shop");

        Person person = Person.administrator(fixture);
        assertThat(person.get("/channels").body())
                .containsOnlyOnce("No monitor has the tag")
                .containsSubsequence("deaf", "No events are chosen", ">rest<", "typo", "No monitor has the tag");
        assertThat(person.get("/").body())
                .containsPattern("No channel takes the outages of 1 monitor: <span[^>]*><a href=\"/monitors/mon_");
    }
}
