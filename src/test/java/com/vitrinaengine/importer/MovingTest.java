package com.vitrinaengine.importer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Answers;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@OnEachDatabase
class MovingTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void importingTwiceAddsNothingAndAnotherFilesSlackIsAnotherChannel() {
        fixture.start();
        String gatus = FormatsTest.sample("gatus.yaml");
        assertThat(fixture.run("import", gatus, "--apply").err()).contains("not set: SHOPS_HOOK");
        assertThat(fixture.client.get("/monitors").each("/name")).isEmpty();

        fixture.environment.put("SHOPS_HOOK", "https://hooks.slack.example/one");
        assertThat(fixture.run("import", gatus, "--apply").code()).isZero();
        String once = fixture.run("export").out();
        assertThat(fixture.run("import", gatus, "--apply").err()).contains("0 kept, 0 changed, 3 refused, 3 skipped");
        assertThat(fixture.run("export").out()).isEqualTo(once).contains("name: front (2)", "maintenance:");

        fixture.run("import", "--apply", fixture.file("other.yaml", """
                alerting: {slack: {webhook-url: 'https://hooks.slack.example/two'}}
                endpoints: [{name: front, enabled: false, url: 'https://other.example/', alerts: [{type: slack}]}]
                """).toString());
        assertThat(fixture.run("export").out())
                .containsSubsequence("name: front (3)", "url: https://other.example/", "channels: [slack (2)]");
    }

    @Test
    void exportImportExportIsIdenticalAndSoIsServingTheExport() throws IOException {
        Client client = fixture.start().client;
        client.patch("/preferences", "language", "fr", "time_zone", "Europe/Paris");
        client.create(
                "/channels",
                "name",
                "Shop",
                "type",
                "email",
                "to",
                "a@site.test",
                "from",
                "b@site.test",
                "host",
                "smtp.site.test",
                "username",
                "u",
                "password",
                "SECRET-1",
                "events",
                List.of());
        client.create(
                "/monitors",
                "name",
                "Shop",
                "url",
                "a.site.test",
                "paused",
                true,
                "channels",
                List.of(),
                "contains",
                "${HOME}\n");
        String second = client.create("/monitors", "name", "Shop", "url", "b.site.test", "paused", true, "tags", "b");
        String gone = client.create("/monitors", "name", "Gone", "url", "c.site.test", "paused", true, "tags", "c");
        client.create(
                "/monitors",
                "name",
                "Child",
                "url",
                "d.site.test",
                "paused",
                true,
                "depends_on",
                second,
                "channels",
                "Shop");
        client.create("/maintenance", "monitors", gone, "duration", "1h");
        client.create("/maintenance", "monitors", second, "duration", "1h");
        client.create("/maintenance", "tags", List.of("b", "c"), "days", "sun", "at", "02:30", "duration", "1h");
        client.create(
                "/status-pages",
                "slug",
                "shop",
                "monitors",
                List.of(second, gone),
                "published",
                true,
                "password",
                "SECRET-2 is long",
                "mail_channel",
                "Shop");
        client.create(
                "/monthly-reports", "title", "Shop", "to", "c@site.test", "all_monitors", true, "target", "99.95");
        client.api("DELETE", "/monitors/" + gone, null);

        Path secrets = fixture.directory.resolve("secrets.env");
        ServerFixture.Output first = fixture.run("export", "--secrets", secrets.toString());
        String file = fixture.file("export.yaml", first.out()).toString();
        assertThat(first.out())
                .contains("depends_on: [Shop (2)]", "name: Maintenance (2)", "tags: [b]", "target: 99.95", "events: []")
                .doesNotContain("SECRET", "argon2", "mon_", "chn_", "Gone");
        assertThat(first.err()).contains("covers no monitor");
        assertThat(fixture.run("validate", file).err()).contains("CHANNEL_SHOP_PASSWORD is not set");
        assertThat(fixture.run("import", file).out()).isEqualTo(first.out());

        Files.readAllLines(secrets)
                .forEach(line ->
                        fixture.environment.put(line.replaceFirst("=.*", ""), line.replaceFirst(".*?='(.*)'", "$1")));
        assertThat(fixture.run("import", file, "--apply").ok().err()).doesNotContain("kept monitor", "changed ");
        assertThat(fixture.run("export").out()).isEqualTo(first.out());

        elsewhere("imported");
        assertThat(fixture.run("import", file, "--apply").code()).isZero();
        assertThat(fixture.run("export", "--secrets", secrets.toString()).out()).isEqualTo(first.out());

        elsewhere("served");
        fixture.start("--config", file);
        assertThat(fixture.run("export", "--secrets", secrets.toString()).out()).isEqualTo(first.out());
    }

    @Test
    void thePageShowsAPreviewAddsOnlyWhenToldAndReadsNoVariables() throws IOException {
        fixture.environment.put("SHOPS_HOOK", "https://hooks.slack.example/SECRET");
        Person admin = Person.administrator(fixture.start());
        Client.Answer preview = admin.upload("/import", Files.readAllBytes(FormatsTest.SAMPLES.resolve("gatus.yaml")));
        Map<String, String> form =
                Map.of("sealed", preview.body().replaceAll("(?s).*name=\"sealed\" value=\"(.*?)\".*", "$1"));

        assertThat(preview.body())
                .contains(
                        "3 monitors will be added",
                        "https://shop.example/",
                        "raised from 30 s to 1 min",
                        "It needs the variable SHOPS_HOOK",
                        "nightly job")
                .doesNotContain("SECRET");
        assertThat(fixture.run("export").out()).isEqualTo("monitors: []\n");
        String other = "/workspaces/" + fixture.client.create("/workspaces", "name", "Other", "quota", 1);
        Person outsider = Person.invited(fixture.client, other, "outsider@site.test", "editor");
        assertThat(outsider.post("/import/apply", form).body()).contains("Upload the file again");
        assertThat(outsider.upload("/import", "a.example\nb.example".getBytes(UTF_8))
                        .body())
                .contains("quota");

        assertThat(Answers.flashes(admin, admin.post("/import/apply", form)))
                .startsWith("3 monitors were added: front, front (2),")
                .contains("Also added: slack, email");
        assertThat(Answers.flashes(admin, admin.post("/import/apply", form)))
                .startsWith("No monitor was added. 3 URLs were skipped");
        assertThat(fixture.client.get("/channels").each("/name")).containsExactlyInAnyOrder("slack", "email");
        assertThat(admin.upload("/import", "name,url\n<i>,a.example".getBytes(UTF_8))
                        .body())
                .contains("&lt;i&gt;");
        assertThat(admin.upload("/import", "hello".getBytes(UTF_8)).status()).isEqualTo(422);
    }

    @Test
    void aPastedListIsAddedAtOnceUnlessSomethingInItNeedsALook() {
        Person admin = Person.administrator(fixture.start());
        fixture.client.create("/monitors", "name", "Old", "url", "c.site.test", "contains", "x", "paused", true);

        assertThat(admin.post(
                                "/monitors/batch",
                                Map.of(
                                        "urls",
                                        "URL\na.site.test\tMy shop\nb.site.test,",
                                        "interval",
                                        "5m",
                                        "tags",
                                        "new"))
                        .header("Location"))
                .isEqualTo("/monitors");
        assertThat(fixture.client.get("/monitors?tag=new").each("/interval")).containsExactly("5m", "5m");
        assertThat(admin.post("/monitors/batch", Map.of("urls", "c.site.test\nN/A"))
                        .body())
                .contains("There is nothing to add", "It is monitored already:", "N/A (line 2)");
        assertThat(fixture.client.get("/monitors").each("/name")).containsExactly("Old", "My shop", "b.site.test");
    }

    private void elsewhere(String name) {
        fixture.stop();
        fixture.environment.put("VITRINA_DATA", fixture.directory.resolve(name).toString());
        if (fixture.environment.containsKey("VITRINA_DATABASE")) {
            fixture.onPostgresql();
        }
    }
}
