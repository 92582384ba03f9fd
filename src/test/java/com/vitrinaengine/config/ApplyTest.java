package com.vitrinaengine.config;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@OnEachDatabase
class ApplyTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void anExportIsAdoptedThenChangedAndPrunedOnlyWhenAsked() throws IOException {
        Client client = fixture.start().client;
        client.create("/channels", "name", "ops", "url", "https://hooks.site.test/SECRET-1");
        String shop =
                client.create("/monitors", "name", "Shop", "url", "a.site.test", "paused", true, "channels", "ops");
        client.create("/monitors", "name", "Shop", "url", "b.site.test", "paused", true);
        client.create("/monitors", "name", "Job", "type", "heartbeat", "period", "1d");
        client.create("/status-pages", "slug", "shop", "monitors", shop);
        String export = fixture.run("export").out();
        String file = fixture.file("all.yaml", export).toString();
        assertThat(fixture.run("apply", file).err()).contains("CHANNEL_OPS_URL is not set");
        fixture.environment.put("CHANNEL_OPS_URL", "https://hooks.site.test/SECRET-1");

        assertThat(fixture.run("apply", file, "--dry-run").out())
                .contains("= channel \"ops\" is adopted", "0 to add, 1 to change, 4 to adopt");
        assertThat(client.get("/monitors").each("/source")).containsOnly("app");
        fixture.run("apply", file);
        assertThat(client.get("/monitors").each("/source")).containsExactly("config", "config", "config");
        assertThat(fixture.run("apply", file, "--prune").out()).isEqualTo("Main: no changes.\n");
        assertThat(fixture.run("export").out()).isEqualTo(export);

        client.create("/monitors", "name", "By hand", "url", "c.site.test", "paused", true);
        client.create("/maintenance", "duration", "1h");
        fixture.environment.put("CHANNEL_OPS_URL", "https://hooks.site.test/SECRET-2");
        fixture.file("all.yaml", export.replaceFirst("interval: 1m", "interval: 5m"));
        assertThat(fixture.run("apply", file).out())
                .contains(
                        "~ monitor \"Shop\"\n    - interval: 1m\n    + interval: 5m\n",
                        "+ url: (secret)",
                        "? monitor \"By hand\" is not in the config")
                .doesNotContain("SECRET");
        assertThat(fixture.run("apply", file, "--prune").out()).contains("- monitor \"By hand\"", "1 removed");
        assertThat(client.get("/monitors?archived=true").each("/name")).containsExactly("By hand");
        assertThat(client.get("/maintenance").each("/state")).containsExactly("active");
        assertThat(client.get("/monitors/" + shop).text("/interval")).isEqualTo("5m");
    }

    @Test
    void aDirectoryIsAppliedThroughTheApiWithTheTokensRightsAndNoneOfTheServersVariables() throws IOException {
        Client admin = fixture.start().client;
        Client editor = admin.as("/workspaces/" + admin.create("/workspaces", "name", "Acme"), "editor");
        Files.createDirectories(fixture.directory.resolve("acme/.github"));
        fixture.file("acme/.github/ci.yaml", "jobs: {}");
        fixture.file(
                "acme/a.yaml",
                "defaults: {interval: 5m}\nmonitors: [{name: Job, type: heartbeat, period: 1d, ping_token: '${JOB}'}]");
        fixture.file("acme/b.yml", "monitors: [{name: Shop, url: a.site.test, paused: true}]");
        fixture.environment.putAll(
                Map.of("JOB", "0123456789ab", "VITRINA_TOKEN", editor.token(), "VITRINA_SERVER", admin.base()));
        String directory = fixture.directory.resolve("acme").toString();

        assertThat(fixture.run("apply", directory, "--workspace", "Main").err()).contains("not one of the workspace");
        assertThat(fixture.run("apply", directory, "--workspace", "Acme").out())
                .contains("+ monitor \"Shop\"", "Acme: 2 added")
                .doesNotContain("0123");
        assertThat(editor.get("/monitors").each("/interval")).endsWith("5m");
        assertThat(editor.get("/monitors").text("/items/0/ping_url")).endsWith("/0123456789ab");
        assertThat(editor.patch("/defaults", "interval", "1m").status()).isEqualTo(403);
        assertThat(admin.get("/monitors").each("/name")).isEmpty();

        fixture.file("acme/b.yml", "status_pages: [{slug: acme, domain: acme.site.test}]");
        assertThat(fixture.run("apply", directory, "--prune").err()).contains("Only an instance administrator");
        assertThat(editor.get("/monitors").each("/name")).containsExactly("Job", "Shop");
        assertThat(editor.post(
                                "/apply",
                                "files",
                                List.of(Map.of(
                                        "name",
                                        "a",
                                        "content",
                                        "monitors: [{name: '${VITRINA_ADMIN_TOKEN}', url: a.site.test}]")))
                        .body())
                .contains("is not set");
    }

    @Test
    void aServerFollowsADirectoryAndKeepsItsWorkspaceFromApply() throws IOException {
        Path directory = Files.createDirectory(fixture.directory.resolve("config"));
        Path first = fixture.file("config/a.yaml", "monitors: [{name: A, url: a.site.test, paused: true}]");
        fixture.start("--config", directory.toString());
        fixture.file("config/b.yaml", "monitors: [{name: B, url: b.site.test, paused: true}]");
        fixture.runLoops();
        fixture.runLoops();

        assertThat(fixture.client.get("/monitors").each("/name")).containsExactly("A", "B");
        assertThat(fixture.run("apply", first.toString()).err()).contains("follows the server's --config");
    }

    @Test
    void aWorkspacesRulesHoldForItsMonitorsWithoutBeingCopiedIntoThem() {
        Site site = fixture.start().site();
        site.reply = Site.body(200, "FATAL error");
        String shop = fixture.monitor(site.url(), "confirm_after", 1, "not_contains", "Own");
        String manual = fixture.monitor(site.url(), "confirm_after", 1, "tags", "docs");
        Person admin = Person.administrator(fixture);
        admin.post(
                "/settings",
                Map.of(
                        "not_contains",
                        "Fatal\nOops",
                        "ignore_case",
                        "true",
                        "except_tags",
                        "docs",
                        "slow_after",
                        "2s"));
        fixture.minutes(2);

        assertThat(List.of(fixture.state(shop), fixture.state(manual))).containsExactly("down", "up");
        assertThat(fixture.client.get(shop).text("/not_contains")).isEqualTo("Own");
        assertThat(fixture.client.get(fixture.monitor(site.url() + "new")).text("/slow_after"))
                .isEqualTo("2s");
        String export = fixture.file("export.yaml", fixture.run("export").out()).toString();
        assertThat(fixture.run("apply", export, "--dry-run").ok().out()).doesNotContain("slow_after");
        fixture.client.patch("/defaults", "not_contains", null);
        fixture.minutes(2);
        assertThat(fixture.state(shop)).isEqualTo("up");
    }

    @Test
    void validateTellsEveryFaultWithItsFileAndLine() throws IOException {
        Files.createDirectory(fixture.directory.resolve("bad"));
        fixture.file("bad/a.yaml", """
                monitor: []
                monitors:
                  - name: A
                    url: ftp://a.example
                    interval: 5s
                    colour: red
                    channels: [nobody]
                  - {name: B, url: b.example, depends_on: [A, C]}
                """);
        fixture.file(
                "bad/b.yaml",
                "monitors: [{name: B, url: b.example}]\nmaintenance: [{name: W, days: [moon], at: '25:00', duration: 1h}]");

        assertThat(fixture.run("validate", fixture.directory.resolve("bad").toString())
                        .err()
                        .lines()
                        .filter(line -> line.contains(".yaml"))
                        .map(line -> line.replaceFirst(".*?/bad/(.).yaml: line (\\d+).*", "$1$2")))
                .containsExactly("a1", "a4", "a5", "a6", "a7", "a8", "b1", "b2", "b2");
    }
}
