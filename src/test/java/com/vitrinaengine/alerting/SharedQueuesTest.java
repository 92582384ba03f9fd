package com.vitrinaengine.alerting;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Mailbox;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Site;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What one workspace does at a shared queue, or has damaged in it, does not hold up another. */
@OnEachDatabase
class SharedQueuesTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @RegisterExtension
    final Mailbox mailbox = new Mailbox();

    private final CountDownLatch release = new CountDownLatch(1);
    private Client own;
    private Client other;

    @BeforeEach
    void makeASecondWorkspace() {
        own = fixture.start().client;
        other = own.as(
                "/workspaces/" + own.create("/workspaces", "name", "Bakery", "networks", "127.0.0.0/8"), "admin");
    }

    @AfterEach
    void letTheSilentServersHangUp() {
        release.countDown();
    }

    @Test
    void manySilentMailServersDoNotHoldUpAnotherWorkspacesMail() {
        AtomicInteger connections = new AtomicInteger();
        Site silent = fixture.site();
        silent.onConnect = (socket, request) -> {
            connections.incrementAndGet();
            Uninterruptibles.awaitUninterruptibly(release);
        };
        for (int i = 0; i < 21; i++) {
            page(other, "b" + i, mailbox.channel(other, "name", "silent" + i, "port", silent.port()));
        }
        page(own, "a", mailbox.channel(own));
        for (int i = 0; i < 21; i++) {
            // One client may subscribe only ten times an hour.
            fixture.time.pass(Duration.ofMinutes(7));
            subscribe("b" + i, "reader@b.test");
        }
        runUntil(() -> connections.get() == 20);

        fixture.time.pass(Duration.ofMinutes(7));
        subscribe("a", "reader@a.test");
        runUntil(() -> !mailbox.to("reader@a.test").isEmpty());

        assertThat(connections).hasValue(20);
        assertThat(other.get("/deliveries").each("/id"))
                .as("no silent server has timed out yet")
                .isEmpty();
    }

    @Test
    void aDamagedMailFailsAloneAndIsInTheDeliveryLog() {
        page(other, "b", mailbox.channel(other));
        page(own, "a", mailbox.channel(own));
        subscribe("b", "reader@b.test");
        execute("UPDATE mails SET content = '{\"to\":'");
        subscribe("b", "second@b.test");
        subscribe("a", "reader@a.test");

        fixture.settle();

        assertThat(mailbox.to("reader@a.test")).hasSize(1);
        assertThat(mailbox.to("second@b.test")).hasSize(1);
        assertThat(other.get("/deliveries?state=failed").each("/error"))
                .singleElement()
                .asString()
                .contains("damaged");
    }

    @Test
    void theMailAndAlertsOfADamagedChannelWaitUntilItIsMended() {
        Site down = fixture.site();
        down.reply = Site.status(503);
        String channel = mailbox.channel(own);
        page(own, "a", channel);
        subscribe("a", "reader@a.test");
        execute("UPDATE channels SET sealed_settings = 'x'");
        fixture.monitor(down.url(), "confirm_after", 1);
        fixture.seconds(30);
        assertThat(own.get("/deliveries?state=failed").each("/id")).isEmpty();

        own.patch(
                "/channels/" + channel,
                "to",
                "ops@site.test",
                "from",
                "v@site.test",
                "host",
                "127.0.0.1",
                "port",
                mailbox.port(),
                "security",
                "none");
        fixture.minutes(2);

        assertThat(mailbox.to("reader@a.test")).hasSize(1);
        assertThat(mailbox.to("ops@site.test")).hasSize(1);
    }

    @Test
    void aMailServerThatSubscribersMailCannotReachIsAnnounced() {
        Site hook = fixture.webhook();
        String channel = mailbox.channel(own, "port", Site.closedPort());
        page(own, "a", channel);
        subscribe("a", "reader@a.test");
        fixture.minutes(3);
        assertThat(hook.events()).isEmpty();
        fixture.minutes(14);
        own.patch("/channels/" + channel, "port", mailbox.port(), "password", Mailbox.PASSWORD);
        fixture.restart(Duration.ofMinutes(30));
        fixture.seconds(1);

        assertThat(mailbox.to("reader@a.test")).hasSize(1);
        assertThat(hook.events()).containsSubsequence("channel.failing", "channel.working");
    }

    @Test
    void workspacesTakeTurnsAtAServerThatAllowsFewConnections() {
        Site pushover = fixture.site();
        Site down = fixture.site();
        down.reply = Site.status(503);
        for (int i = 0; i < 10; i++) {
            other.create(
                    "/channels",
                    "name",
                    "p" + i,
                    "type",
                    "pushover",
                    "token",
                    "t",
                    "user",
                    "bakery",
                    "url",
                    pushover.url());
        }
        own.create(
                "/channels", "name", "p", "type", "pushover", "token", "t", "user", "operator", "url", pushover.url());
        pushover.reply = (socket, request) -> {
            // The first two are answered, so that both places are given out a second time.
            (pushover.requests.indexOf(request) < 2 ? Site.status(200) : Site.after(release, Site.status(200)))
                    .to(socket, request);
        };
        fixture.stalledLoop = "delivering alerts";
        other.create("/monitors", "name", "Bread", "url", down.url(), "confirm_after", 1);
        fixture.monitor(down.url(), "confirm_after", 1);
        fixture.seconds(65);

        fixture.stalledLoop = "";
        runUntil(() -> pushover.requests.size() == 4);

        assertThat(pushover.requests).anyMatch(request -> request.body().contains("operator"));
    }

    @Test
    void anAlertThatCannotBePutTogetherFailsAlone() {
        Site down = fixture.site();
        down.reply = Site.status(503);
        other.create(
                "/channels",
                "name",
                "hook",
                "type",
                "webhook",
                "url",
                fixture.site().url());
        Site hook = fixture.webhook();
        fixture.stalledLoop = "delivering alerts";
        other.create("/monitors", "name", "Bread", "url", down.url(), "confirm_after", 1);
        fixture.monitor(down.url(), "confirm_after", 1);
        fixture.seconds(65);
        execute("UPDATE events SET type = 'monitor.damaged' WHERE workspace <> 1");

        fixture.stalledLoop = "";
        fixture.settle();

        assertThat(hook.events()).containsExactly("monitor.down");
        assertThat(other.get("/deliveries?state=failed").each("/id")).hasSize(1);
    }

    @Test
    void aWorkspaceCanHaveOnlyAFewTestsWaitingAtOnce() {
        Site silent = fixture.site();
        silent.reply = Site.after(release, Site.status(200));
        String test = "/channels/" + other.create("/channels", "name", "hook", "type", "webhook", "url", silent.url())
                + "/test";
        for (int i = 0; i < 8; i++) {
            new Thread(() -> other.post(test)).start();
        }
        ServerFixture.until(() -> silent.requests.size() == 8);

        assertThat(other.post(test).text("/detail")).contains("8 tests are still waiting");
        String ownChannel = own.create(
                "/channels",
                "name",
                "hook",
                "type",
                "webhook",
                "url",
                fixture.site().url());
        assertThat(own.post("/channels/" + ownChannel + "/test").text("/state")).isEqualTo("delivered");
    }

    private static void page(Client client, String slug, String channel) {
        client.create("/status-pages", "slug", slug, "published", true, "mail_channel", channel);
    }

    private void subscribe(String slug, String address) {
        assertThat(own.form("/status/" + slug + "/subscribe", Map.of("email", address))
                        .status())
                .isEqualTo(200);
    }

    private void execute(String sql) {
        try (Database database = fixture.database()) {
            database.update(handle -> handle.execute(sql));
        }
    }

    private void runUntil(BooleanSupplier done) {
        ServerFixture.until(() -> {
            fixture.runLoops();
            return done.getAsBoolean();
        });
    }
}
