package com.vitrinaengine.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.testing.Cluster;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Receivers;
import com.vitrinaengine.testing.Site;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Nothing is erased by a slip. */
@OnEachDatabase
class SlipsTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Site site;

    @BeforeEach
    void makeSite() {
        site = fixture.site();
        site.reply = Site.status(500);
    }

    @Test
    void nothingIsLeftOfAnErasedMonitorAfterAMonth() {
        String monitor = fixture.start().monitor("a.site.test", "paused", true);
        fixture.client.api("DELETE", monitor, null);
        fixture.client.api("DELETE", monitor.replace("/monitors/", "/monitors/deleted/"), null);
        fixture.tidy();
        assertThat(monitorRows()).as("until every server has seen it go").isOne();

        fixture.time.pass(Duration.ofDays(31));
        fixture.tidy();
        assertThat(monitorRows()).isZero();
    }

    private int monitorRows() {
        try (Database database = fixture.database()) {
            return database.read(handle -> handle.select("SELECT COUNT(*) FROM latest_checks")
                    .mapTo(int.class)
                    .one());
        }
    }

    @Test
    void aClockThatJumpsAheadErasesNothingAlsoAcrossARestart() {
        fixture.start().webhook();
        String monitor = fixture.monitor(site.url(), "confirm_after", 1);
        fixture.minutes(4);
        site.reply = Site.status(200);
        fixture.minutes(1);
        String deleted = fixture.monitor(site.url() + "deleted");
        fixture.client.api("DELETE", deleted, null);
        String down = fixture.client.get(monitor + "/uptime?last=1d").text("/seconds/down");

        fixture.time.step(Duration.ofDays(500));
        fixture.seconds(100);
        fixture.tidy();
        fixture.restart(Duration.ofSeconds(5));
        fixture.tidy();
        fixture.time.step(Duration.ofDays(-500));
        fixture.minutes(2);

        assertThat(fixture.client.get(monitor + "/uptime?last=1d").text("/seconds/down"))
                .isEqualTo(down)
                .startsWith("24");
        assertThat(fixture.client.get(monitor + "/results").each("/status")).contains("500");
        assertThat(fixture.client.get("/deliveries").each("/event/type")).containsExactly("monitor.up", "monitor.down");
        assertThat(fixture.client.post(deleted + "/restore").status()).isEqualTo(200);
    }

    @Test
    void aBulkActionTouchesExactlyWhatWasShown() {
        Person admin = Person.administrator(fixture.start());
        Site other = fixture.site();
        fixture.monitor(site.url(), "name", "A", "confirm_after", 1);
        fixture.monitor(other.url(), "name", "B", "confirm_after", 1);
        fixture.seconds(5);
        String shown = admin.get("/monitors/bulk?state=down")
                .body()
                .replaceAll("(?s).*name=\"ids\" value=\"([^\"]*)\".*", "$1");
        other.reply = site.reply;
        site.reply = Site.status(200);
        fixture.minutes(1);

        admin.post("/monitors/bulk?state=down", Map.of("ids", shown, "delete", "true"));
        assertThat(fixture.client.get("/monitors").each("/name")).containsExactly("B");
        assertThat(admin.post("/monitors/bulk", Map.of("all", "true", "members:all", "of others", "delete", "true"))
                        .body())
                .contains("other monitors match now");
    }

    @Test
    void aDeletedMonitorComesBackWithItsHistoryAndItsChannelsForThirtyDays() {
        Receivers receivers = new Receivers(fixture.start());
        Site named = receivers.people("named");
        Site gone = receivers.people("gone");
        String monitor = fixture.monitor(site.url(), "channels", "named", "confirm_after", 1);
        String orphan = fixture.monitor(site.url() + "orphan", "channels", "gone");
        String late = fixture.monitor(site.url() + "late");
        fixture.seconds(15);
        Stream.of(monitor, orphan, late, receivers.path(gone))
                .forEach(path -> assertThat(
                                fixture.client.api("DELETE", path, null).status())
                        .isEqualTo(204));
        fixture.time.pass(Duration.ofDays(29));
        fixture.tidy();
        fixture.restart(Duration.ZERO); // or the schedule would go through each slot of those days
        assertThat(fixture.client.get("/incidents").each("/id")).isEmpty();

        assertThat(fixture.client.post(monitor + "/restore").text("/channels/0"))
                .isEqualTo("named");
        assertThat(fixture.client
                        .post(orphan + "/restore")
                        .json()
                        .path("channels")
                        .isNull())
                .isTrue();
        assertThat(fixture.client.get("/incidents").each("/id")).hasSize(1);
        fixture.seconds(80);
        assertThat(named.requests)
                .filteredOn(it -> it.body().contains("Shop is down"))
                .hasSizeGreaterThan(1);

        fixture.time.pass(Duration.ofDays(2));
        fixture.tidy();
        assertThat(fixture.client.post(late + "/restore").status()).isEqualTo(404);
    }

    @Test
    void theAuditLogEndsWithItsRetentionAndARevokedKeySaysWhen() {
        fixture.start("--keep-audit", "30d");
        fixture.client.create("/tokens", "name", "old");
        fixture.time.pass(Duration.ofDays(31));
        fixture.client.api("DELETE", "/keys/" + fixture.client.get("/keys").text("/items/0/id"), null);
        fixture.tidy();

        assertThat(fixture.client.get("/audit").each("/action")).containsExactly("key.deleted");
        assertThat(fixture.client.get("/keys").each("/revoked_at"))
                .containsExactly(fixture.time.now().toString(), "");
    }

    @Test
    void commandsMakeNeitherAnInstanceNorAFileByMistake() {
        fixture.environment.computeIfPresent(
                "VITRINA_DATABASE", (name, url) -> Cluster.shared().newDatabase());
        Stream.of(
                        "reset-password a@site.test",
                        "keys list",
                        "keys rotate",
                        "opt-out add a.test",
                        "probes list",
                        "export")
                .forEach(command -> assertThat(
                                fixture.run(command.split(" ", -1)).err())
                        .as(command)
                        .containsPattern("no (Vitrina )?instance"));
        assertThat(fixture.data).doesNotExist();

        fixture.environment.remove("VITRINA_DATABASE");
        fixture.run("keys", "jwks");
        Path missing = fixture.directory.resolve("backups");
        assertThat(fixture.run("backup", missing.toString()).code()).isEqualTo(2);
        assertThat(missing).doesNotExist();
    }
}
