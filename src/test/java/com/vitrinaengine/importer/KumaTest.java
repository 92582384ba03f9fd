package com.vitrinaengine.importer;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** A database of version 2, imported and then served. */
@OnEachDatabase
class KumaTest {
    private static final String PUSH_TOKEN = "abcdefghij0123456789";

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Site site;
    private Site receiver;
    private Path file;

    @BeforeEach
    void writeKumasDatabase() {
        site = fixture.start().site();
        receiver = fixture.site();
        file = fixture.directory.resolve("kuma.db");
        Instant day = fixture.time.now().truncatedTo(ChronoUnit.DAYS).minus(Duration.ofDays(5));
        try (Handle kuma = Jdbi.open("jdbc:sqlite:" + file)) {
            kuma.createScript("""
                    CREATE TABLE monitor (id INTEGER PRIMARY KEY, name, type, url, parent, interval, maxretries, retry_interval, keyword, description, push_token, json_path, expected_value);
                    CREATE TABLE notification (id, name, config);
                    CREATE TABLE monitor_notification (monitor_id, notification_id);
                    CREATE TABLE status_page (id, slug, title, description);
                    CREATE TABLE status_page_cname (status_page_id, domain);
                    CREATE TABLE "group" (id, name, status_page_id);
                    CREATE TABLE monitor_group (monitor_id, group_id);
                    CREATE TABLE maintenance (id, title, strategy, cron, duration, timezone);
                    CREATE TABLE monitor_maintenance (monitor_id, maintenance_id);
                    CREATE TABLE heartbeat (monitor_id, important, status, time, msg);
                    CREATE TABLE stat_daily (monitor_id, timestamp, up, down);
                    INSERT INTO monitor VALUES
                      (1, 'Clients', 'group', NULL, NULL, 60, 0, 60, NULL, NULL, NULL, NULL, NULL),
                      (2, 'Shops', 'group', NULL, 1, 60, 0, 60, NULL, NULL, NULL, NULL, NULL),
                      (3, 'Shop', 'keyword', '{site}', 2, 60, 0, 60, '"city":"Liège/Sud"', 'Call the baker', NULL, NULL, NULL),
                      (4, 'Hourly', 'json-query', '{site}api', NULL, 3600, 3, 60, NULL, NULL, NULL, 'a.`b c`[0]', 'ok'),
                      (5, 'Backup', 'push', NULL, NULL, 86400, 10, 60, NULL, NULL, '{token}', NULL, NULL),
                      (6, 'Keyed', 'http', '{site}?key=1', NULL, 60, 0, 60, NULL, NULL, NULL, NULL, NULL);
                    INSERT INTO notification VALUES
                      (1, 'Hook', '{"type":"webhook","webhookURL":"{receiver}","webhookAdditionalHeaders":"{\\"Authorization\\":\\"Bearer abc\\"}"}'),
                      (2, 'Relay', '{"type":"smtp","smtpHost":"smtp.site.test","smtpFrom":"k@site.test","smtpBCC":"a@site.test","smtpIgnoreSTARTTLS":true}'),
                      (3, 'Chat', '{"type":"discord","discordWebhookUrl":"{receiver}chat","threadId":"7","discordChannelType":"channel"}');
                    INSERT INTO monitor_notification VALUES (1, 1);
                    INSERT INTO status_page VALUES (1, 'all', 'All', 'Our sites');
                    INSERT INTO status_page_cname VALUES (1, 'status.site.test');
                    INSERT INTO "group" VALUES (1, 'Everything', 1);
                    INSERT INTO monitor_group VALUES (1, 1);
                    INSERT INTO maintenance VALUES (1, 'Updates', 'recurring-weekday', '5 2 * * 0,3', 3600, 'Europe/Amsterdam');
                    INSERT INTO monitor_maintenance VALUES (5, 1);
                    INSERT INTO stat_daily VALUES (3, {day}, 3, 1), (3, {day} + 2 * 86400, 1, 1);
                    INSERT INTO heartbeat VALUES
                      (3, 1, 0, datetime({day} + 2 * 86400, 'unixepoch'), '{marker}'),
                      (3, 1, 1, datetime({day} + 2 * 86400 + 3600, 'unixepoch'), ''),
                      (3, 0, 1, datetime({day} + 2 * 86400 + 7200, 'unixepoch'), '');
                    """.replace("{site}", site.url())
                            .replace("{receiver}", receiver.url())
                            .replace("{token}", PUSH_TOKEN)
                            .replace("{day}", String.valueOf(day.getEpochSecond()))
                            .replace("{marker}", Site.MARKER))
                    .executeAsSeparateStatements();
        }
    }

    @Test
    void aGroupsAlertsReachItsMonitorsAndAKeywordIsFoundInSpacedJson() throws IOException {
        site.reply = Site.body(200, "{\n  \"city\" : \"Li\\u00E8ge\\/Sud\"\n}");
        Path secrets = fixture.directory.resolve("secrets.env");
        assertThat(fixture.run("import", file.toString(), "--secrets", secrets.toString())
                        .out())
                .contains(
                        "$.a[\"b c\"][0] == \"ok\"",
                        "grace: 10m",
                        "security: none",
                        "bcc: a@site.test",
                        "days: [sun, wed]",
                        "domain: status.site.test",
                        "banner: Our sites",
                        "group: Clients");
        assertThat(secrets).content().doesNotContain("thread_id");
        assertThat(fixture.run("import", file.toString(), "--apply").err())
                .containsSubsequence(
                        "Alerts that may not arrive",
                        "Checks that are lost",
                        "parameter \"key\"",
                        "Other changes",
                        "took 3m there, and takes 0s here");

        fixture.minutes(2);
        assertThat(fixture.client.get("/monitors?q=Shop").each("/state")).containsExactly("up");
        site.reply = Site.body(200, "{\"city\": \"Namur\"}");
        fixture.minutes(1);
        assertThat(receiver.events()).containsExactly("monitor.down");
        assertThat(receiver.requests.get(0).json().at("/monitor/note").asString())
                .isEqualTo("Call the baker");
        assertThat(receiver.requests.get(0).headers()).containsEntry("authorization", "Bearer abc");
        assertThat(fixture.client.get("/incidents").each("/reason"))
                .endsWith("imported")
                .hasSize(3);
        assertThat(fixture.client.get("/monitors?q=Backup").each("/ping_url"))
                .singleElement()
                .asString()
                .endsWith(PUSH_TOKEN);
    }

    @Test
    void historyComesOnceThroughThePageAndIsMarkedAsImported() throws IOException {
        Person admin = Person.administrator(fixture);
        Map<String, String> form = Map.of(
                "sealed",
                admin.upload("/import", Files.readAllBytes(file))
                        .body()
                        .replaceAll("(?s).*name=\"sealed\" value=\"(.*?)\".*", "$1"));
        admin.post("/import/apply", form);
        admin.post("/import/apply", form);

        String shop = "/monitors/" + fixture.client.get("/monitors?q=Shop").text("/items/0/id");
        JsonNode uptime = fixture.client.get(shop + "/uptime?last=30d").json();
        // A quarter of one day, whose outage is no longer known; a day without checks; and one hour of two.
        assertThat(uptime.at("/seconds/down").asInt()).isEqualTo(7 * 3600);
        assertThat(uptime.at("/seconds/up").asInt()).isEqualTo(19 * 3600);
        assertThat(uptime.path("imported_until").isString()).isTrue();
        assertThat(fixture.client.get("/incidents").each("/reason")).containsExactly("imported");
        assertThat(admin.get(shop).body()).contains("imported from another tool", "imported from Uptime Kuma");
        assertThat(fixture.everythingStored()).doesNotContain(Site.MARKER, PUSH_TOKEN);
    }
}
