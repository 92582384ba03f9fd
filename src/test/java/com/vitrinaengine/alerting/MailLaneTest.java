package com.vitrinaengine.alerting;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.alerting.channels.types.Email;
import com.vitrinaengine.alerting.queue.MailQueue;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Mailbox;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Site;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Subscribers' mail shares the queue with alerts, but neither delays them nor buries them in the delivery log. */
@OnEachDatabase
class MailLaneTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @RegisterExtension
    final Mailbox mailbox = new Mailbox();

    private Client client;
    private String channel;
    private String page;

    @BeforeEach
    void addAPageThatMailsThroughTheAlertChannel() {
        client = fixture.start().client;
        channel = mailbox.channel(client);
        page = client.create("/status-pages", "slug", "a", "published", true, "mail_channel", channel);
    }

    @Test
    void anAlertOvertakesTenThousandMailsOfItsOwnChannel() {
        Site down = fixture.site();
        down.reply = Site.status(503);
        fixture.stalledLoop = "sending mail";
        post(10_000);

        fixture.monitor(down.url(), "confirm_after", 1);
        fixture.seconds(30);

        assertThat(mailbox.to("ops@site.test")).hasSize(1);
        assertThat(client.get("/deliveries").each("/event/type")).containsExactly("monitor.down");
        assertThat(client.get("/deliveries").text("/total")).isEqualTo("1");
        assertThat(client.get("/deliveries?state=pending").text("/total")).isEqualTo("0");
    }

    @Test
    void mailThatArrivesAtOnceLeavesNothingInTheQueue() {
        post(3);

        fixture.settle();

        assertThat(mailbox.to("reader2@site.test")).hasSize(1);
        assertThat(rows("deliveries") + rows("mails")).isZero();
    }

    @Test
    void mailThatFailsEntersTheLogAboveWhatWasSentWhileItWaited() {
        client.patch("/channels/" + channel, "port", Site.closedPort(), "password", Mailbox.PASSWORD);
        fixture.stalledLoop = "sending mail";
        post(3);
        client.post("/channels/" + channel + "/test");

        fixture.stalledLoop = "";
        fixture.settle();

        assertThat(client.get("/deliveries").each("/event/type")).containsExactly("mail.report", "channel.test");
    }

    @Test
    void theWaitingMailOfADeletedPageLeavesTheQueueAndKeepsItsLogEntry() {
        client.patch("/channels/" + channel, "port", Site.closedPort(), "password", Mailbox.PASSWORD);
        post(3);
        fixture.settle();

        client.api("DELETE", "/status-pages/" + page, null);
        fixture.tidy();

        assertThat(client.get("/deliveries").each("/state")).containsExactly("skipped");
        assertThat(rows("deliveries")).isEqualTo(1);
        assertThat(rows("mails")).isZero();
    }

    @Test
    void mailThatADeadServerWasSendingIsSentOnceItsLeaseHasEnded() {
        post(2);
        try (Database database = fixture.database()) {
            database.update(handle -> handle.execute("UPDATE deliveries SET sender = 'dead', message = serial"));
        }

        fixture.minutes(5);

        assertThat(mailbox.to("reader0@site.test")).hasSize(1);
        assertThat(mailbox.to("reader1@site.test")).hasSize(1);
    }

    private void post(int count) {
        List<MailQueue.Letter> letters = IntStream.range(0, count)
                .mapToObj(i -> new MailQueue.Letter(
                        Email.letter(
                                "msg_" + i,
                                List.of("reader" + i + "@site.test"),
                                "News",
                                Email.TextAndHtml.of("Text"),
                                List.of(),
                                null,
                                List.of()),
                        null))
                .toList();
        try (Database database = fixture.database()) {
            database.update(handle -> MailQueue.post(handle, page, letters, fixture.time.now()));
        }
    }

    private int rows(String table) {
        try (Database database = fixture.database()) {
            return database.read(handle -> handle.select("SELECT COUNT(*) FROM " + table)
                    .mapTo(int.class)
                    .one());
        }
    }
}
