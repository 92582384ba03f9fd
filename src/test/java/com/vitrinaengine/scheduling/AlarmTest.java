package com.vitrinaengine.scheduling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Pki;
import com.vitrinaengine.testing.Site;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ways in which alerts get lost, repeated, stuck, misplaced or mangled. */
class AlarmTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void anUnreachableReceiverGetsItsEventsLateAndInOrder() {
        int port = Site.closedPort();
        fixture.start().client.create("/channels", "name", "late", "url", "http://127.0.0.1:" + port);
        Site site = failingSite();
        fixture.monitor(site.url(), "confirm_after", 1);
        fixture.seconds(30);
        site.reply = Site.status(200);
        fixture.minutes(2);
        fixture.restart(Duration.ofHours(3));
        assertThat(fixture.client.get("/deliveries").each("/state")).containsExactly("pending", "pending", "pending");

        Site receiver = fixture.own(new Site(fixture.time, "127.0.0.1", port));
        fixture.seconds(60);
        assertThat(receiver.events()).containsExactly("monitor.down", "monitor.up", "instance.restarted");
    }

    @Test
    void aDeliveryIsGivenUpAfterADayAndCanBeSentAgainByHand() {
        int port = Site.closedPort();
        fixture.start()
                .client
                .create("/channels", "name", "late", "url", "http://127.0.0.1:" + port, "events", "monitor.*");
        fixture.monitor(failingSite().url(), "confirm_after", 1);
        fixture.seconds(5);
        fixture.restart(Duration.ofHours(25));
        Client.Answer log = fixture.client.get("/deliveries");
        assertThat(log.each("/state")).containsExactly("failed");

        Site receiver = fixture.own(new Site(fixture.time, "127.0.0.1", port));
        fixture.client.api("POST", "/deliveries/" + log.text("/items/0/id") + "/resend", null);
        fixture.settle();
        assertThat(receiver.requests)
                .extracting(request -> request.headers().get("webhook-id"))
                .containsExactly(log.text("/items/0/event/id"));
    }

    @Test
    void aReceiverThatNeverAnswersHoldsUpNoOther() {
        CountDownLatch release = new CountDownLatch(1);
        fixture.start().webhook().reply = Site.after(release, Site.status(200));
        Site willing = fixture.webhook();
        Site site = failingSite();
        fixture.client.post(
                "/monitors/batch",
                "urls",
                List.of(site.url("a.site.test"), site.url("b.site.test")),
                "confirm_after",
                1);
        fixture.awaitGrants();
        fixture.tick();

        ServerFixture.until(() -> {
            fixture.runLoops();
            return willing.requests.size() == 2;
        });
        assertThat(fixture.client.get("/deliveries").each("/state"))
                .filteredOn("pending"::equals)
                .hasSizeGreaterThanOrEqualTo(2);
        release.countDown();
    }

    @Test
    void resultsOutliveAFailingDatabaseAndKeepTheirOwnTimes() {
        Site receiver = fixture.start().webhook();
        Site site = fixture.site();
        String monitor = fixture.monitor(site.url());
        fixture.seconds(30);
        breakWrites("INSERT ON results");
        site.reply = Site.status(500);
        fixture.minutes(3);
        assertThat(fixture.state(monitor)).isEqualTo("unknown");
        assertThat(receiver.events()).containsExactly("instance.failing");

        mendWrites();
        fixture.settle();
        assertThat(fixture.client.get(monitor + "/results").each("/at").stream().map(Instant::parse))
                .containsExactlyElementsOf(
                        Lists.reverse(site.requests).stream().map(Site.Seen::at).toList());
        assertThat(receiver.events()).containsExactly("instance.failing", "monitor.down");
        assertThat(Instant.parse(fixture.client.get("/incidents").text("/items/0/started_at")))
                .isEqualTo(site.requests.get(1).at());
    }

    @Test
    void aDeliveryThatCannotBeRecordedIsNotSentAgain() {
        Site receiver = fixture.start().webhook();
        breakWrites("UPDATE OF state ON deliveries");
        fixture.monitor(failingSite().url(), "confirm_after", 1);
        fixture.tick();
        ServerFixture.until(() -> {
            fixture.runLoops();
            return !receiver.requests.isEmpty();
        });
        IntStream.range(0, 20).forEach(i -> fixture.runLoops());
        mendWrites();
        fixture.settle();

        assertThat(receiver.requests).hasSize(1);
        assertThat(fixture.client.get("/deliveries").each("/state")).containsExactly("delivered");
    }

    @Test
    void editingAPausedMonitorWakesNothing() {
        Site receiver = fixture.start().webhook();
        Site site = failingSite();
        String monitor = fixture.monitor(site.url(), "paused", true, "confirm_after", 1);
        fixture.client.patch(monitor, "name", "Renamed", "url", site.url() + "other");
        fixture.minutes(2);

        assertThat(fixture.state(monitor)).isEqualTo("paused");
        assertThat(List.of(site.requests, site.robotsRequests, receiver.requests))
                .allMatch(List::isEmpty);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "DELETE|",
                "PATCH|{\"paused\": true}",
                "PATCH|{\"url\": \"http://www.site.test:1/\", \"confirm_after\": 9}"
            })
    void aCheckThatIsOvertakenByAnEditRaisesNothing(String method, String body) {
        Site receiver = fixture.start().webhook();
        Site site = fixture.site();
        CountDownLatch release = new CountDownLatch(1);
        site.reply = Site.after(release, Site.status(500));
        String monitor = fixture.monitor(site.url(), "confirm_after", 1);
        fixture.tick();
        ServerFixture.until(() -> site.requests.size() == 1);
        assertThat(fixture.client.api(method, monitor, body).status()).isLessThan(300);
        release.countDown();
        fixture.minutes(2);

        assertThat(site.requests).hasSize(1);
        assertThat(receiver.requests).isEmpty();
    }

    @Test
    void aWebhookKeepsNamesAsTextAndVerifiesAsAStandardWebhook() throws Exception {
        String name = "Café \"☕\" \\ <b> @everyone 😀";
        String secret = "whsec_" + Base64.getEncoder().encodeToString(new byte[24]);
        Site receiver = fixture.start().site();
        fixture.client.create("/channels", "name", "ops", "url", receiver.url(), "secret", secret);
        fixture.monitor(failingSite().url(), "name", name, "confirm_after", 1);
        fixture.seconds(2);

        Site.Seen post = receiver.requests.get(0);
        assertThat(post.json().at("/monitor/name").asString()).isEqualTo(name);
        assertThat(post.json().at("/result/status").asInt()).isEqualTo(500);
        Mac hmac = Mac.getInstance("HmacSHA256");
        hmac.init(new SecretKeySpec(new byte[24], "HmacSHA256"));
        String signed =
                post.json().path("id").asString() + "." + post.headers().get("webhook-timestamp") + "." + post.body();
        assertThat(post.headers())
                .containsEntry(
                        "webhook-signature",
                        "v1," + Base64.getEncoder().encodeToString(hmac.doFinal(signed.getBytes(UTF_8))));
    }

    @Test
    void aMonitorThatNamesItsChannelsTellsOnlyThose() {
        Site named = fixture.start().webhook();
        Site other = fixture.webhook();
        fixture.monitor(failingSite().url(), "confirm_after", 1, "channels", List.of("hook-" + named.port()));
        fixture.seconds(2);

        assertThat(named.events()).containsExactly("monitor.down");
        assertThat(other.events()).isEmpty();
    }

    @Test
    void anExpiryWarningIsNotRepeatedAfterARestartAndRenewalFollowsIt() {
        Site receiver = fixture.start().webhook();
        Site site = fixture.site();
        site.tls = Pki.leaf().days(-85, 5.5).signedBy(null).with();
        fixture.monitor(site.url(), "verify_tls", false);
        fixture.seconds(5);
        fixture.restart(Duration.ZERO);
        fixture.minutes(1);
        site.tls = Pki.good();
        fixture.minutes(2);

        assertThat(receiver.events()).containsExactly("certificate.expiring", "certificate.renewed");
    }

    private Site failingSite() {
        Site site = fixture.site();
        site.reply = Site.status(500);
        return site;
    }

    private void breakWrites(String which) {
        try (Database database = fixture.database()) {
            database.update(handle -> handle.execute(
                    database.dialect() == Dialect.POSTGRESQL
                            ? "CREATE FUNCTION trouble() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''disk trouble''; END'; CREATE TRIGGER trouble BEFORE "
                                    + which + " FOR EACH ROW EXECUTE FUNCTION trouble()"
                            : "CREATE TRIGGER trouble BEFORE " + which
                                    + " BEGIN SELECT RAISE(FAIL, 'disk trouble'); END"));
        }
    }

    private void mendWrites() {
        try (Database database = fixture.database()) {
            database.update(handle -> handle.execute(
                    database.dialect() == Dialect.POSTGRESQL
                            ? "DROP FUNCTION trouble CASCADE"
                            : "DROP TRIGGER trouble"));
        }
    }

    @Test
    void aMonitorThatIsCheckedSeldomIsDownAtItsFirstFailureUnlessItWasToldOtherwise() {
        fixture.start();
        Site failing = failingSite();
        String seldom = fixture.monitor(failing.url() + "a", "paused", true);
        String chosen = fixture.monitor(failing.url() + "b", "paused", true, "confirm_after", 2);
        Stream.of(seldom, chosen).forEach(monitor -> fixture.client.patch(monitor, "interval", "1h", "paused", false));
        fixture.settle();
        fixture.seconds(10);

        assertThat(List.of(fixture.state(seldom), fixture.state(chosen))).containsExactly("down", "pending");
        Person person = Person.administrator(fixture);
        assertThat(person.get(seldom + "/settings").body()).contains("told within 1 h of");
        assertThat(person.get(chosen + "/settings").body()).contains("told within 2 h of");
        assertThat(fixture.client.patch(seldom, "interval", "5m").text("/confirm_after"))
                .isEqualTo("2");
    }
}
