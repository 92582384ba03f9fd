package com.vitrinaengine.supervisor;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Sqlite;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Receivers;
import com.vitrinaengine.testing.Site;
import com.vitrinaengine.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What does not depend on the kind of database, or needs one kind. */
class InstanceAlertsTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void aDiskThatWillSoonBeFullIsToldAndSoIsWorseTroubleAfterIt() {
        Site hook = fixture.start().webhook();
        fixture.disk = new DiskSensor.Space(400_000_000, 20_000_000_000L);
        fixture.minutes(3);
        fixture.stalledLoop = "storing results";
        fixture.minutes(3);
        assertThat(hook.requests)
                .extracting(it -> it.json().path("message").asString())
                .satisfiesExactly(
                        first -> assertThat(first).contains("400 MB are left"),
                        second -> assertThat(second).contains("storing results"));
        fixture.stalledLoop = "";
        fixture.disk = new DiskSensor.Space(9_000_000_000L, 20_000_000_000L);
        fixture.minutes(2);
        assertThat(hook.events()).containsExactly("instance.failing", "instance.failing", "instance.working");
    }

    @Test
    void aDiskThatFillsAndTheStallThatFollowsAreOneAlert() {
        Site hook = fixture.start().webhook();
        fixture.disk = new DiskSensor.Space(0, 20_000_000_000L);
        fixture.seconds(30);
        fixture.stalledLoop = "storing results";
        fixture.minutes(4);
        assertThat(hook.events()).containsExactly("instance.failing");
        assertThat(hook.requests.get(0).json().path("message").asString()).contains("storing results");
    }

    @Test
    void aDiskThatFillsASecondTimeWhileItIsLowIsAnnouncedAgain() {
        Site hook = fixture.start().webhook();
        fixture.disk = new DiskSensor.Space(1_000_000, 20_000_000_000L);
        for (int round = 0; round < 2; round++) {
            fixture.stalledLoop = "storing results";
            fixture.minutes(3);
            fixture.stalledLoop = "";
            fixture.minutes(1);
        }
        assertThat(hook.events()).containsExactly("instance.failing", "instance.failing");
    }

    @Test
    void aChannelThatIsPointedElsewhereDuringTroubleIsToldThere() {
        Receivers receivers = new Receivers(fixture.start());
        Site first = receivers.people("people");
        Site second = fixture.site();
        fixture.stalledLoop = "storing results";
        fixture.minutes(3);
        fixture.client.patch(receivers.path(first), "url", second.url(), "topic", "ops");
        fixture.seconds(20);
        assertThat(Receivers.titles(second)).containsExactly("Vitrina itself is in trouble");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aDatabaseFileThatIsDeletedWhileVitrinaRunsIsAnnounced() throws IOException {
        Site hook = fixture.start().webhook();
        fixture.seconds(10);
        Files.delete(fixture.data.resolve(Sqlite.FILE));
        fixture.minutes(3);
        assertThat(hook.requests.get(0).json().path("message").asString()).contains("deleted or replaced");
        assertThat(fixture.client.send("GET", "/healthz", null).status()).isEqualTo(503);
    }

    @Test
    void aBackupDirectoryThatIsGoneIsAnnouncedAndDoesNotStopTheStart() {
        Site hook = fixture.start().webhook();
        fixture.stop();
        fixture.start(
                "--backup-to", fixture.directory.resolve("unmounted/backups").toString());
        fixture.minutes(3);
        assertThat(hook.requests.get(0).json().path("message").asString()).contains("daily backup", "unmounted");
    }

    @Test
    void aJobsFailureThatCannotBeStoredIsNamed() {
        Site hook = fixture.start().webhook();
        String id = fixture.client.create("/monitors", "name", "Backup", "type", "heartbeat", "period", "1d");
        String url = fixture.client.get("/monitors/" + id).text("/ping_url").replace(ServerFixture.PUBLIC_URL, "");
        Sql.refuseUpdates(fixture, "heartbeats");
        fixture.client.send("GET", url + "/fail", null);
        fixture.minutes(3);
        assertThat(hook.requests.get(0).json().path("failing_monitors")).hasToString("[\"Backup\"]");
    }

    @Test
    void peopleWhoListOnlyOutagesAreToldIfNobodyElseIs() {
        Site people = new Receivers(fixture.start()).people("people", "events", List.of("monitor.down"));
        fixture.webhook();
        fixture.stalledLoop = "storing results";
        fixture.minutes(3);
        assertThat(Receivers.titles(people)).containsExactly("Vitrina itself is in trouble");
    }

    @Test
    void aReplicaThatDiesBesideAnotherLeavesNoGapToAnnounce() {
        Site hook = fixture.onPostgresql().start().webhook();
        fixture.seconds(20);
        long now = fixture.time.now().toEpochMilli();
        Sql.run(fixture, "INSERT INTO server_runs VALUES ('run_other', ?, ?, FALSE)", now - 10_000, now);
        fixture.seconds(70);
        assertThat(hook.events()).isEmpty();
        try (Database database = fixture.database()) {
            assertThat(database.<List<String>>read(handle -> handle.select("SELECT id FROM server_runs")
                            .mapTo(String.class)
                            .list()))
                    .hasSize(1)
                    .doesNotContain("run_other");
        }
    }

    @Test
    void theWatchdogGetsOneSignedGetAMinuteOnlyWhileAllIsWell() {
        Site watchdog = fixture.site();
        fixture.start("--watchdog-url", watchdog.url() + "alive");
        fixture.seconds(55);
        assertThat(watchdog.requests).isEmpty();
        fixture.seconds(65);
        fixture.seconds(65);
        assertThat(watchdog.requests).hasSize(3).allSatisfy(call -> {
            assertThat(call.method() + " " + call.target()).isEqualTo("GET /alive");
            assertThat(call.headers()).containsKey("signature");
        });
        fixture.stalledLoop = "delivering alerts";
        fixture.minutes(3);
        assertThat(watchdog.requests).hasSize(3);
        fixture.stalledLoop = "";
        fixture.seconds(20);
        assertThat(watchdog.requests).hasSize(4);
    }

    @Test
    void theWatchdogIsNotCalledWhileEveryChannelIsFailing() {
        Site watchdog = fixture.site();
        Receivers receivers = new Receivers(fixture.start("--watchdog-url", watchdog.url()));
        Site hook = receivers.webhook();
        hook.reply = Site.status(404);
        fixture.client.post(receivers.path(hook) + "/test");
        fixture.seconds(70);
        assertThat(watchdog.requests).isEmpty();
    }

    @Test
    void homeAsksForAWatchdogAndSaysWhenItsCallsFail() {
        Person administrator = Person.administrator(fixture.start());
        assertThat(administrator.get("/").body()).contains("--watchdog-url");
        fixture.stop();
        Site watchdog = fixture.site();
        watchdog.reply = Site.status(404);
        fixture.start("--watchdog-url", watchdog.url() + "secret").seconds(65);
        assertThat(administrator.get("/").body())
                .contains("The latest call to the watchdog failed. The receiver answered 404.")
                .doesNotContain("--watchdog-url", "/secret");
    }
}
