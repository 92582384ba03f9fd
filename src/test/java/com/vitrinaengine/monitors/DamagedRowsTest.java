package com.vitrinaengine.monitors;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Receivers;
import com.vitrinaengine.testing.Site;
import com.vitrinaengine.testing.Sql;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Rows of a second workspace are damaged. The first must not notice, and the second is told and can mend them. */
@OnEachDatabase
class DamagedRowsTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Site ownSite;
    private Site ownHook;
    private Site theirSite;
    private Site theirHook;
    private String workspace;
    private Client them;

    @BeforeEach
    void twoWorkspaces() {
        fixture.start();
        ownSite = fixture.site();
        ownHook = fixture.webhook();
        theirSite = fixture.site();
        theirHook = fixture.site();
        workspace = "/workspaces/" + fixture.client.create("/workspaces", "name", "B", "networks", "127.0.0.0/8");
        them = fixture.client.as(workspace, "admin");
        them.create("/channels", "name", "hook", "url", theirHook.url());
        fixture.monitor(ownSite.url(), "confirm_after", 1);
    }

    @Test
    void aMonitorWithAnyDamagedColumnIsUnknownAndAnnouncedUntilItIsSaved() {
        List<String> damages = List.of(
                "check_settings = '{\"contains\":'",
                "check_settings = 'null'",
                "check_settings = '{\"timeout\":\"banana\"}'",
                "check_settings = '{\"verify_tls\":7}'",
                "check_settings = '{\"expect_status\":\"x\"}'",
                "url = 'nonsense'",
                "tags = '[\"a\",'",
                "locations = '7'",
                "parents = '[1,'",
                "confirm_after = 2000000000",
                "interval_minutes = 2000000000",
                "interval_minutes = 0");
        List<String> monitors = damages.stream()
                .map(damage -> theirMonitor(damage, "url", ownSite.url()))
                .toList();
        them.create("/maintenance", "name", "Later", "duration", "1m", "starts_at", "2090-01-01T00:00:00Z");
        fixture.stop();
        damages.forEach(damage -> Sql.run(fixture, "UPDATE monitors SET " + damage + " WHERE name = ?", damage));
        fixture.restart(Duration.ZERO);
        expectOwnOutageToBeAnnounced();
        assertThat(them.get("/monitors").each("/state")).hasSameSizeAs(damages).containsOnly("unknown");
        assertThat(them.get("/monitors?tag=a").status()).isEqualTo(200);
        assertThat(them.get(monitors.get(2)).text("/message")).contains("damaged", "timeout");
        fixture.restart(Duration.ZERO);
        assertThat(theirHook.events()).hasSameSizeAs(damages).containsOnly("monitor.unchecked");
        Person editor = Person.invited(fixture.client, workspace, "b@site.test", "editor");
        Stream.concat(Stream.of("/", "/monitors"), monitors.stream().flatMap(it -> Stream.of(it, it + "/settings")))
                .forEach(page -> assertThat(editor.get(page).status()).as(page).isEqualTo(200));

        theirHook.requests.clear();
        assertThat(them.api("DELETE", monitors.get(0), null).status()).isEqualTo(204);
        monitors.stream().skip(1).forEach(monitor -> them.patch(monitor, "url", theirSite.url()));
        fixture.awaitGrants();
        fixture.seconds(65);
        assertThat(them.get("/monitors").each("/state"))
                .hasSize(damages.size() - 1)
                .containsOnly("up");
        assertThat(theirHook.events()).hasSameSizeAs(damages).containsOnly("monitor.closed", "monitor.checked");
    }

    @Test
    void damageThatIsDoneWhileVitrinaRunsIsFoundWithoutARestart() {
        String monitor = theirMonitor("Theirs", "url", theirSite.url());
        fixture.seconds(5);
        Sql.run(fixture, "UPDATE monitors SET check_settings = 'x' WHERE name = 'Theirs'");
        expectOwnOutageToBeAnnounced();
        fixture.seconds(10);
        assertThat(them.get(monitor).text("/state")).isEqualTo("unknown");
        assertThat(theirHook.events()).containsExactly("monitor.unchecked");
    }

    @Test
    void aRevisionFromTheFutureOrALostStateHidesNoMonitor() {
        String ahead = theirMonitor("Ahead", "url", theirSite.url() + "a");
        String stateless = theirMonitor("Stateless", "url", theirSite.url() + "b");
        Sql.run(fixture, "UPDATE monitors SET revision = 1000000000 WHERE name = 'Ahead'");
        Sql.run(
                fixture,
                "DELETE FROM monitor_states WHERE monitor = (SELECT serial FROM monitors WHERE name = 'Stateless')");
        fixture.restart(Duration.ZERO);
        String added = fixture.monitor(ownSite.url() + "new");
        fixture.seconds(65);
        assertThat(fixture.state(added)).isEqualTo("up");
        theirSite.requests.clear();
        fixture.seconds(70);
        assertThat(theirSite.requests).extracting(Site.Seen::target).contains("/a", "/b");
        assertThat(Stream.of(ahead, stateless).map(it -> them.get(it).text("/state")))
                .containsOnly("up");
    }

    @Test
    void pausingOrRetaggingADamagedMonitorDoesNotDropItsRules() {
        String monitor = theirMonitor("Theirs", "url", theirSite.url(), "contains", "Welcome");
        Sql.run(fixture, "UPDATE monitors SET check_settings = 'x' WHERE name = 'Theirs'");
        them.patch(monitor, "paused", true);
        them.patch(monitor, "paused", false);
        assertThat(them.patch(monitor, "note", "Looking").text("/detail")).contains("damaged");
        assertThat(fixture.run("export", "--workspace", "B").err()).contains("Theirs", "damaged");
        assertThat(them.post("/monitors/bulk", "add_tags", "new").text("/skipped"))
                .isEqualTo("1");
        fixture.seconds(70);
        assertThat(them.get(monitor).text("/state")).isEqualTo("unknown");
    }

    @Test
    void aDamagedStateIsRebuiltAndItsOutageStillEnds() {
        theirSite.reply = Site.status(500);
        String monitor = theirMonitor("Theirs", "url", theirSite.url(), "confirm_after", 1);
        fixture.seconds(5);
        Sql.run(
                fixture,
                "UPDATE monitor_states SET state = '?', reason = '?', document = '?', message = '[\"' WHERE workspace <> 1");
        Sql.run(fixture, "UPDATE latest_checks SET shown = '?', outcome = '?' WHERE workspace <> 1");
        assertThat(them.get(monitor).text("/state")).isEqualTo("unknown");
        theirSite.reply = Site.status(200);
        expectOwnOutageToBeAnnounced();
        assertThat(theirHook.events()).containsExactly("monitor.down", "monitor.up");
    }

    @Test
    void aResultThatCannotBeStoredSetsOnlyItsMonitorAside() {
        String monitor = theirMonitor("Theirs", "url", ownSite.url(), "confirm_after", 1);
        fixture.seconds(65);
        try (Database database = fixture.database()) {
            database.update(handle ->
                    handle.execute("CREATE UNIQUE INDEX one_outage ON incidents (workspace) WHERE workspace <> 1"));
        }
        theirSite.reply = Site.status(500);
        theirMonitor("First to fail", "url", theirSite.url(), "confirm_after", 1);
        fixture.seconds(5);
        expectOwnOutageToBeAnnounced();
        fixture.seconds(60);
        assertThat(them.get(monitor).text("/message")).contains("set it aside");
        assertThat(theirHook.events()).containsExactly("monitor.down", "monitor.unchecked");
    }

    @Test
    void aRecoveryWhoseIncidentHasExpiredIsStillAnnounced() {
        theirSite.reply = Site.status(500);
        theirMonitor("Theirs", "url", theirSite.url(), "confirm_after", 1);
        fixture.seconds(5);
        them.create("/maintenance", "name", "Move", "duration", "2m");
        theirSite.reply = Site.status(200);
        fixture.seconds(65);
        Sql.run(fixture, "DELETE FROM incidents WHERE ended_at IS NOT NULL");
        fixture.seconds(60);
        expectOwnOutageToBeAnnounced();
        assertThat(theirHook.events()).containsExactly("monitor.down", "monitor.up");
    }

    @Test
    void aHeartbeatWithADamagedStateIsUnknownUntilItsNextSignal() {
        String silent = theirMonitor("Silent", "type", "heartbeat", "period", "1h");
        String pinging = theirMonitor("Pinging", "type", "heartbeat", "period", "1h");
        String own = "/monitors/"
                + fixture.client.create(
                        "/monitors", "name", "Job", "type", "heartbeat", "period", "30s", "grace", "5s");
        ping(them, silent, "");
        ping(them, pinging, "");
        Sql.run(
                fixture,
                "UPDATE heartbeats SET state = '{}' WHERE monitor IN (SELECT serial FROM monitors WHERE workspace <> 1)");
        ping(them, pinging, "/fail");
        fixture.watchesHeartbeats = true;
        fixture.seconds(65);
        assertThat(fixture.state(own)).isEqualTo("down");
        assertThat(them.get(pinging).text("/state")).isEqualTo("down");
        assertThat(them.get(silent).text("/state")).isEqualTo("unknown");
        ping(them, silent, "");
        fixture.settle();
        assertThat(theirHook.events()).containsExactly("monitor.down", "monitor.unchecked", "monitor.checked");
    }

    @Test
    void aHeartbeatWithDamagedSettingsAndTokenCanBeShownAndMended() {
        String job = theirMonitor("Job", "type", "heartbeat", "period", "1h");
        String url = them.get(job).text("/ping_url").replace(ServerFixture.PUBLIC_URL, "");
        Sql.run(fixture, "UPDATE monitors SET check_settings = '{\"period\":\"often\"}' WHERE name = 'Job'");
        Sql.run(fixture, "UPDATE heartbeats SET sealed_token = ?", (Object) new byte[1]);
        fixture.restart(Duration.ZERO);
        them.send("GET", url, null);
        assertThat(them.get(job).text("/message")).contains("damaged", "period");
        Person editor = Person.invited(fixture.client, workspace, "b@site.test", "editor");
        Stream.of("/", job, job + "/settings")
                .forEach(page -> assertThat(editor.get(page).status()).as(page).isEqualTo(200));
        them.patch(job, "period", "1d");
        them.send("GET", url, null);
        assertThat(them.get(job).text("/state")).isEqualTo("up");
    }

    @Test
    void damagedDefaultsStopOnlyThatWorkspacesWebChecksUntilTheyAreSaved() {
        String monitor = theirMonitor("Theirs", "url", theirSite.url());
        Sql.run(fixture, "UPDATE workspaces SET defaults = '{\"contains\":' WHERE serial <> 1");
        fixture.restart(Duration.ZERO);
        expectOwnOutageToBeAnnounced();
        assertThat(them.get(monitor).text("/message")).contains("defaults");
        assertThat(them.patch("/defaults").status()).isEqualTo(200);
        fixture.awaitGrants();
        fixture.seconds(65);
        assertThat(theirHook.events()).containsExactly("monitor.unchecked", "monitor.checked");
    }

    @Test
    void aDamagedChannelIsFailingAndGetsWhatItIsOwedOnceItIsSaved() {
        Site sealed = fixture.site();
        Site routed = fixture.site();
        String first = "/channels/" + them.create("/channels", "name", "sealed", "url", sealed.url());
        String second = "/channels/"
                + them.create("/channels", "name", "routed", "type", "ntfy", "topic", "ops", "url", routed.url());
        String third = "/channels/" + them.create("/channels", "name", "typed", "url", sealed.url());
        Sql.run(fixture, "UPDATE channels SET sealed_settings = ? WHERE name = 'sealed'", (Object) new byte[1]);
        Sql.run(fixture, "UPDATE channels SET routing = '{\"tags\":' WHERE name = 'routed'");
        Sql.run(fixture, "UPDATE channels SET type = '?' WHERE name = 'typed'");
        fixture.restart(Duration.ZERO);
        theirMonitor("Theirs", "url", ownSite.url(), "confirm_after", 1);
        expectOwnOutageToBeAnnounced();
        assertThat(theirHook.events())
                .containsExactly("channel.failing", "channel.failing", "channel.failing", "monitor.down");
        assertThat(routed.requests).isEmpty();
        Person editor = Person.invited(fixture.client, workspace, "b@site.test", "editor");
        assertThat(editor.get("/channels").body()).contains("damaged");
        Stream.of("/", first, second, third, "/deliveries")
                .forEach(page -> assertThat(editor.get(page).status()).as(page).isEqualTo(200));

        assertThat(them.api("DELETE", third, null).status()).isEqualTo(204);
        them.patch(first, "url", sealed.url());
        them.patch(second, "name", "routed");
        fixture.seconds(20);
        assertThat(sealed.events()).contains("monitor.down");
        assertThat(Receivers.titles(routed)).containsExactly("Theirs is down");
        assertThat(them.get("/channels").each("/failing_since")).containsOnly("");
    }

    @Test
    void aDamagedSummaryDoesNotStopCompaction() {
        theirMonitor("Theirs", "url", theirSite.url());
        fixture.seconds(5);
        fixture.time.pass(Duration.ofHours(2));
        fixture.tidy();
        Sql.run(fixture, "UPDATE daily_summaries SET data = ? WHERE workspace <> 1", (Object) new byte[] {-1});
        fixture.time.step(Duration.ofHours(-2));
        fixture.seconds(125);
        fixture.time.pass(Duration.ofHours(2));
        fixture.tidy();
        try (Database database = fixture.database()) {
            assertThat(database.<Long>read(handle -> handle.select("SELECT COUNT(*) FROM results")
                            .mapTo(long.class)
                            .one()))
                    .isZero();
        }
    }

    @Test
    void aDamagedWorkspaceAndADamagedRobotsTxtStopNoOtherChecks() {
        String monitor = theirMonitor("Theirs", "url", theirSite.url());
        fixture.seconds(5);
        fixture.stop();
        Sql.run(fixture, "UPDATE workspaces SET networks = '?', time_zone = '?' WHERE serial <> 1");
        Sql.run(fixture, "UPDATE origins SET attempt = '?', address = '?'");
        fixture.restart(Duration.ZERO);
        fixture.seconds(60);
        expectOwnOutageToBeAnnounced();
        assertThat(them.get(monitor).text("/state")).isEqualTo("blocked");
        assertThat(them.get("/events").each("/type")).startsWith("monitor.blocked");
    }

    private String theirMonitor(String name, Object... keys) {
        String id = them.create("/monitors", ObjectArrays.concat(new Object[] {"name", name}, keys, Object.class));
        fixture.awaitGrants();
        return "/monitors/" + id;
    }

    private void ping(Client client, String monitor, String ending) {
        String path = client.get(monitor).text("/ping_url").replace(ServerFixture.PUBLIC_URL, "");
        assertThat(client.send("GET", path + ending, null).status()).isEqualTo(200);
    }

    private void expectOwnOutageToBeAnnounced() {
        ownSite.reply = Site.status(500);
        fixture.seconds(70);
        assertThat(ownHook.events()).containsExactly("monitor.down");
    }
}
