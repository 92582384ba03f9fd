package com.vitrinaengine.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Cluster;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ReplicasTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void twoServersMakeEachCheckAndEachDeliveryOnceAndPublishTheSameKeys() {
        Site receiver = fixture.onPostgresql().start().webhook();
        Client second = fixture.replica();
        Site site = fixture.site();
        IntStream.range(0, 10)
                .forEach(i -> (i % 2 == 0 ? fixture.client : second)
                        .create("/monitors", "name", "m" + i, "url", site.url() + i));
        fixture.seconds(30);
        site.reply = Site.status(500);
        fixture.minutes(3);

        assertThat(site.requests.stream().collect(Collectors.groupingBy(Site.Seen::target, Collectors.counting())))
                .hasSize(10)
                .allSatisfy((target, count) -> assertThat(count).isEqualTo(4));
        assertThat(site.robotsRequests).hasSize(1);
        assertThat(receiver.events()).hasSize(10).containsOnly("monitor.down");
        assertThat(List.of(fixture.client, second))
                .allSatisfy(client -> assertThat(
                                client.send("GET", "/metrics", null, "Authorization", "Bearer " + Client.TOKEN)
                                        .body())
                        .containsPattern("(?m)^vitrina_checks_total [1-9]"));
        assertThat(second.send("GET", Identity.DIRECTORY_PATH, null).body())
                .contains("\"Ed25519\"")
                .isEqualTo(fixture.client
                        .send("GET", Identity.DIRECTORY_PATH, null)
                        .body());
    }

    @Test
    void aDeliveryThatADeadServerHadTakenIsSentAfterAWhile() {
        int port = Site.closedPort();
        fixture.onPostgresql().start().client.create("/channels", "name", "ops", "url", "http://127.0.0.1:" + port);
        fixture.monitor("http://127.0.0.1:" + Site.closedPort(), "confirm_after", 1);
        fixture.seconds(2);
        try (Database database = fixture.database()) {
            database.update(handle -> handle.execute("UPDATE deliveries SET sender = 'the dead'"));
        }
        Site receiver = fixture.own(new Site(fixture.time, "127.0.0.1", port));

        fixture.seconds(30);
        assertThat(receiver.events()).isEmpty();
        fixture.seconds(30);
        assertThat(receiver.events()).containsExactly("monitor.down");
    }

    @Test
    void aServerWhoseClockIsOffStartsNoCheck() {
        Site site = fixture.onPostgresql().start().site();
        fixture.time.step(Duration.ofMinutes(5));
        fixture.scheduler().compareClocks();
        fixture.monitor(site.url());
        fixture.minutes(2);

        assertThat(site.requests).isEmpty();
        assertThat(fixture.client.send("GET", "/healthz", null).body()).contains("clock");
    }

    @Test
    void aSqliteInstanceMovesIntoPostgresqlWholeAndGoesOn() {
        String database = Cluster.shared().newDatabase();
        Site receiver = fixture.start().webhook();
        Site site = fixture.secureSite();
        site.reply = Site.status(500);
        String monitor = fixture.monitor(site.url(), "tags", "é", "channels", "hook-" + receiver.port());
        fixture.client.create("/opt-outs", "host", "gone.test");
        Person admin = Person.administrator(fixture);
        Client guest =
                fixture.client.as("/workspaces/" + fixture.client.create("/workspaces", "name", "Bakery"), "viewer");
        fixture.minutes(2);
        fixture.restart(Duration.ofHours(2));
        fixture.tidy();
        fixture.seconds(70);
        Supplier<List<String>> everything = () -> Stream.of(
                        "/audit",
                        "/members",
                        "/workspaces",
                        monitor + "/results",
                        monitor + "/uptime",
                        monitor + "/latency",
                        "/incidents",
                        "/channels",
                        "/deliveries",
                        "/opt-outs")
                .map(fixture.client::get)
                .peek(answer -> assertThat(answer.status()).isEqualTo(200))
                .map(Client.Answer::body)
                .toList();
        List<String> before = everything.get();
        String keys = fixture.run("keys", "jwks").out();

        fixture.stop();

        assertThat(fixture.run("transfer", "--database", database).err()).contains("] 100% of");
        assertThat(fixture.run("transfer", "--database", database).err()).contains("already holds");
        fixture.environment.put("VITRINA_DATABASE", database);
        fixture.start();
        assertThat(everything.get()).isEqualTo(before);
        assertThat(admin.get("/").status()).isEqualTo(200);
        assertThat(guest.get("/monitors").text("/total")).isEqualTo("0");
        assertThat(fixture.run("keys", "jwks").out()).isEqualTo(keys);
        site.reply = Site.status(200);
        fixture.minutes(1);
        assertThat(receiver.events()).containsExactly("monitor.down", "instance.restarted", "monitor.up");
        assertThat(site.requests)
                .extracting(request -> request.at().getEpochSecond() % 60)
                .containsOnly(site.requests.get(0).at().getEpochSecond() % 60);
    }

    @Test
    void aBadDatabaseUrlIsOneLineWithoutItsPassword() {
        for (String url : List.of(
                "postgres://me:hunter2@127.0.0.1/db",
                "jdbc:postgresql://127.0.0.1:" + Site.closedPort() + "/db?password=hunter2")) {
            assertThat(fixture.run("keys", "list", "--database", url).err())
                    .containsAnyOf("Write it like", "refused")
                    .doesNotContain("hunter2")
                    .hasLineCount(1);
        }
    }
}
