package com.vitrinaengine.alerting;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.vitrinaengine.app.FakeRemoteProbe;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.core.net.OptOutScope;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Pki;
import com.vitrinaengine.testing.Receivers;
import com.vitrinaengine.testing.Site;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Whoever was told of trouble is told how it ended. */
@OnEachDatabase
class EndingsTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Receivers receivers;
    private Site pager;
    private Site team;
    private Site site;

    @BeforeEach
    void start() {
        receivers = new Receivers(fixture.start());
        pager = receivers.pager();
        team = receivers.people("team", "remind_every", "2m");
        site = fixture.site();
        site.reply = Site.status(500);
    }

    @Test
    void aPausedOrDeletedMonitorIsClosedWithoutClaimingARecoveryAndAResumedOneStartsAnew() {
        Site hook = fixture.webhook();
        String monitor = fixture.monitor(site.url(), "confirm_after", 1);
        fixture.seconds(15);
        fixture.client.patch(monitor, "paused", true);
        fixture.minutes(3);
        assertThat(Receivers.titles(team)).containsExactly("Shop is down", "Shop was paused");
        assertThat(Receivers.openPages(pager)).isEmpty();

        fixture.client.patch(monitor, "paused", false);
        fixture.seconds(70);
        String link = Receivers.acknowledgeLink(team.requests.get(2));
        assertThat(fixture.client.send("GET", link, null).body()).contains("Are you on it?");
        fixture.client.api("DELETE", monitor, null);
        fixture.tidy();
        fixture.seconds(15);

        assertThat(Receivers.titles(team)).hasSize(4).endsWith("Shop is down", "Shop was deleted");
        assertThat(pager.requests).hasSize(4);
        assertThat(Receivers.openPages(pager)).isEmpty();
        assertThat(hook.events()).containsExactly("monitor.down", "monitor.closed", "monitor.down", "monitor.closed");
    }

    @Test
    void aMonitorThatLeavesTheConfigClosesItsOutageAndItsCertificateWarning() {
        site.tls = Pki.leaf().days(-85, 5).served();
        Path config =
                fixture.file("vitrina.yaml", "monitors: [{name: Shop, confirm_after: 1, url: '" + site.url() + "'}]");
        fixture.stop();
        fixture.start("--config", config.toString()).seconds(15);
        assertThat(Receivers.openPages(pager)).hasSize(2);

        fixture.file("vitrina.yaml", "monitors: []");
        fixture.restart(Duration.ZERO);
        fixture.seconds(45);

        assertThat(Receivers.openPages(pager)).isEmpty();
        assertThat(team.requests.get(1).body())
                .contains("was removed from the config file", "No recovery was seen", "No renewal was seen");
    }

    @Test
    void soAreARevokedProbeAFailingChannelAndARequestToStop() {
        FakeRemoteProbe paris = fixture.probe("paris");
        paris.pulls = false;
        Site mended = receivers.people("mended");
        Site dropped = receivers.people("dropped");
        mended.reply = dropped.reply = Site.status(404);
        fixture.publicRequests()
                .file(OptOutScope.parseHost("shop.example"), null, null, InetAddress.getLoopbackAddress());
        fixture.seconds(70);
        assertThat(Receivers.openPages(pager)).hasSize(4);

        fixture.client.api("DELETE", "/probes/paris", null);
        fixture.client.api("DELETE", receivers.path(dropped), null);
        fixture.client.post("/opt-outs/" + fixture.client.get("/opt-outs").text("/items/0/id") + "/apply");
        fixture.settle();
        mended.reply = Site.status(200);
        fixture.client.post(receivers.path(mended) + "/test");
        fixture.seconds(45);

        assertThat(Receivers.openPages(pager)).isEmpty();
        assertThat(Iterables.getLast(team.requests).body())
                .contains(
                        "paris was revoked",
                        "dropped was deleted",
                        "shop.example have stopped",
                        "arriving at mended again");
    }

    @Test
    void anAlertThatItsRecoveryHasOvertakenCannotBeSentAgain() {
        Site hook = fixture.webhook();
        hook.reply = Site.status(502);
        fixture.monitor(site.url(), "confirm_after", 1);
        fixture.seconds(15);
        hook.reply = site.reply = Site.status(200);
        fixture.seconds(60);

        Client.Answer refusal = fixture.client.post(
                "/deliveries/" + fixture.client.get("/deliveries?state=failed").text("/items/0/id") + "/resend");
        fixture.seconds(5);

        assertThat(refusal.text("/detail")).contains("has already been sent");
        assertThat(hook.events()).containsExactly("monitor.down", "monitor.up");
    }

    @Test
    void anUnstableMessageCanAcknowledgeTheOutageThatIsOpenWhenItIsRead() {
        fixture.monitor(site.url(), "confirm_after", 1);
        for (int status : new int[] {500, 200, 500, 200, 500, 200, 500}) {
            site.reply = Site.status(status);
            fixture.seconds(60);
        }

        assertThat(Receivers.titles(team)).endsWith("Shop is unstable");
        fixture.client.send("POST", Receivers.acknowledgeLink(Iterables.getLast(team.requests)), "");
        assertThat(fixture.client.get("/incidents").text("/items/0/acknowledged_by"))
                .isEqualTo("link sent to team");
    }
}
