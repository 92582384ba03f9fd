package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Mailbox;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.ShownForm;
import com.vitrinaengine.testing.Site;
import jakarta.mail.internet.MimeMessage;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Alerts to people and the audit log's page name settings as the forms do. Programs get the keys. */
@OnEachDatabase
class LabelsOffTheFormsTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @RegisterExtension
    final Mailbox mailbox = new Mailbox();

    @Test
    void aMailHasTheLabelWhereAWebhookHasTheKey() throws Exception {
        mailbox.channel(fixture.start().client);
        Site hook = fixture.site();
        fixture.client.create("/channels", "name", "hook", "url", hook.url());

        failInAnotherLetterCase();
        fixture.seconds(20);

        assertThat(firstMail()).contains("Match these texts in any letter case").doesNotContain("ignore_case");
        assertThat(hook.requests.get(0).body()).contains("ignore_case");
    }

    @Test
    void aMailAboutAMonitorOfTheConfigFileHasTheKey() throws Exception {
        mailbox.channel(fixture.start().client);

        failInAnotherLetterCase();
        fixture.database().update(handle -> handle.execute("UPDATE monitors SET from_config = TRUE"));
        fixture.seconds(20);

        assertThat(firstMail()).contains("ignore_case");
    }

    @Test
    void theDeletionOfAFailingChannelSaysWhatFollows() throws Exception {
        mailbox.channel(fixture.start().client);
        Site hook = fixture.site();
        hook.reply = Site.status(404);
        String failing = fixture.client.create("/channels", "name", "hook", "url", hook.url());
        failInAnotherLetterCase();
        fixture.minutes(2);
        mailbox.clear();

        fixture.client.api("DELETE", "/channels/" + failing, null);
        fixture.minutes(2);

        assertThat(firstMail()).contains("The failing channel hook was deleted", "No more alerts are sent to it.");
    }

    @Test
    void theAuditPageNamesAnUntickedEventAndTheApiKeepsTheCodes() {
        Person admin = Person.administrator(fixture.start());
        String channel = "/channels/" + mailbox.channel(fixture.client);

        ShownForm.at(admin, channel).send("event:monitor.slow", "false").answer();

        assertThat(Jsoup.parse(admin.get("/audit").body()).select(".list p").eachText())
                .contains("Events: “Monitor is slow” unticked");
        assertThat(fixture.client.get("/audit").text("/items/0/detail")).contains("events: – → [certificate.expiring");
    }

    private void failInAnotherLetterCase() {
        Site site = fixture.site();
        site.reply = Site.body(200, "WELCOME");
        fixture.monitor(site.url(), "contains", "welcome", "confirm_after", 1);
    }

    private String firstMail() throws Exception {
        MimeMessage mail = mailbox.to("ops@site.test").get(0);
        return Mailbox.part(mail, "text/plain");
    }
}
