package com.vitrinaengine.reports;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Mailbox;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A monthly report that cannot be made or mailed fails alone, and is shown and announced. */
@OnEachDatabase
class ReportFailuresTest {
    private static final Duration A_MONTH = Duration.ofDays(31).plusHours(1);

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @RegisterExtension
    final Mailbox mailbox = new Mailbox();

    @Test
    void aConfigCannotTurnAChannelThatAReportUsesIntoAnotherType() {
        String mail =
                "channels: [{name: mail, type: email, to: ops@site.test, from: v@site.test, host: 127.0.0.1, security: none}]\n";
        Path config = fixture.file("vitrina.yaml", mail);
        Client client = fixture.start("--config", config.toString()).client;
        client.create("/monthly-reports", "title", "Acme", "to", "boss@acme.test", "all_monitors", true);
        Site hook = fixture.webhook();

        fixture.file(
                "vitrina.yaml",
                "channels: [{name: mail, type: slack, url: '" + fixture.site().url() + "'}]\n");
        fixture.seconds(15);

        assertThat(client.get("/channels").each("/type")).containsExactly("email", "webhook");
        assertThat(hook.requests.get(0).json().path("message").asString()).contains("must stay an e-mail channel");
    }

    @Test
    void aReportWhoseChannelIsNoLongerMailFailsAloneAndTheOthersGoOnce() {
        Client client = fixture.start().client;
        fixture.monitor(fixture.site().url());
        Site hook = fixture.webhook();
        report("first", mailbox.channel(client, "name", "one"));
        String broken = report("second", mailbox.channel(client, "name", "two"));
        report("third", mailbox.channel(client, "name", "three"));
        // As a config file could leave it before this was refused.
        execute(
                "UPDATE mail_routes SET channel = (SELECT serial FROM channels WHERE type = 'webhook') WHERE owner = ?",
                broken);

        fixture.restart(A_MONTH);
        fixture.minutes(3);

        assertThat(Stream.of("first", "second", "third")
                        .map(name -> mailbox.to(name + "@acme.test").size()))
                .containsExactly(1, 0, 1);
        assertThat(client.get("/monthly-reports/" + broken).text("/problem")).contains("cannot send mail");
        assertThat(reportEvents(hook)).containsExactly("report.failed");
        client.api("DELETE", "/monthly-reports/" + broken, null);
        fixture.settle();
        assertThat(reportEvents(hook)).containsExactly("report.failed", "report.closed");
    }

    @Test
    void aDamagedReportHoldsUpNoOtherAndGoesOnceItIsSavedAnew() {
        Client client = fixture.start().client;
        fixture.monitor(fixture.site().url());
        Site hook = fixture.webhook();
        String channel = mailbox.channel(client);
        String damaged = report("first", channel);
        report("second", channel);
        execute("UPDATE report_schedules SET document = '{\"title\":\"first\",' WHERE id = ?", damaged);

        fixture.restart(A_MONTH);
        fixture.minutes(2);

        assertThat(mailbox.to("second@acme.test")).hasSize(1);
        assertThat(reportEvents(hook)).containsExactly("report.failed");
        assertThat(Person.administrator(fixture).get("/reports").body()).contains("first", "settings are damaged");
        client.patch("/monthly-reports/" + damaged, "title", "first", "to", "first@acme.test", "all_monitors", true);
        fixture.minutes(2);
        assertThat(mailbox.to("first@acme.test")).hasSize(1);
        assertThat(reportEvents(hook)).containsExactly("report.failed", "report.sent");
    }

    private String report(String name, String channel) {
        return fixture.client.create(
                "/monthly-reports",
                "title",
                name,
                "to",
                name + "@acme.test",
                "all_monitors",
                true,
                "mail_channel",
                channel);
    }

    private static List<String> reportEvents(Site hook) {
        return hook.events().stream().filter(type -> type.startsWith("report.")).toList();
    }

    private void execute(String sql, Object... values) {
        try (Database database = fixture.database()) {
            database.update(handle -> handle.execute(sql, values));
        }
    }
}
