package com.vitrinaengine.heartbeats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Ping URLs that end in a ping key and a slug, as Healthchecks has them. */
@OnEachDatabase
class SlugUrlsTest {
    private static final String KEY = "Ab3_k9-QwErTyUiOp1234z";
    private static final String UUID = "5bf66975-d4c7-4bf5-bcc8-b8d8a82ea27";
    private static final String CHECKS = """
            {"checks": [
              {"name": "Backup", "slug": "backup", "uuid": "%1$s1", "grace": 60, "schedule": "Mon..Fri 02:30", "tz": "Europe/Paris", "methods": "POST"},
              {"name": "Sync 1", "slug": "sync", "uuid": "%1$s2", "grace": 60, "schedule": "*/05 * * * *", "tz": "UTC", "methods": ""},
              {"name": "Sync 2", "slug": "sync", "uuid": "%1$s3", "grace": 60, "timeout": 60},
              {"name": "Unnamed", "slug": "", "uuid": "%1$s4", "grace": 60, "timeout": 60}]}""".formatted(UUID);

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Client client;

    @BeforeEach
    void start() {
        client = fixture.start().client;
    }

    @Test
    void everyEndingWorksWithAndWithoutThePrefix() {
        String job = heartbeat("backup");
        for (String url : List.of("/ping/" + KEY + "/backup", "/" + KEY + "/backup")) {
            assertThat(List.of("/start", "/fail", "/log", "", "/3", "/0/").stream()
                            .map(ending -> {
                                client.send("GET", url + ending, null).ok();
                                return fixture.state(job);
                            }))
                    .endsWith("down", "down", "up", "down", "up");
        }
    }

    @Test
    void aSlugMayReadLikeAnEnding() {
        String watchdog = heartbeat("watchdog");
        String year = heartbeat("2027");
        client.send("GET", "/ping/" + KEY + "/watchdog", null).ok();
        client.send("GET", "/ping/" + KEY + "/2027/fail", null).ok();
        assertThat(List.of(fixture.state(watchdog), fixture.state(year))).containsExactly("up", "down");
    }

    @Test
    void theKeyAloneAnotherSlugOrAnUnknownEndingIsNoSignal() {
        String job = heartbeat("backup");
        assertThat(List.of("", "/other", "/other?create=1", "/backup/done").stream()
                        .map(path ->
                                client.send("GET", "/ping/" + KEY + path, null).status()))
                .containsExactly(404, 404, 404, 400);
        assertThat(fixture.state(job)).isEqualTo("pending");
    }

    @Test
    void theFormTakesAKeyAndASlugAndKeepsWhatItRefuses() {
        String job = heartbeat("old");
        Person admin = Person.administrator(fixture);
        assertThat(admin.post(job + "/ping-url", Map.of("token", KEY + "/two words"))
                        .body())
                .contains("A slash and a slug may follow", KEY + "/two words");
        admin.post(job + "/ping-url", Map.of("token", KEY + "/backup"));
        assertThat(admin.get(job).body()).contains("/ping/" + KEY + "/backup</pre>");
    }

    @Test
    void aRenameKeepsTheUrl() {
        String job = heartbeat("backup");
        assertThat(client.patch(job, "name", "Archive").text("/ping_url")).endsWith("/ping/" + KEY + "/backup");
    }

    @Test
    void anotherWorkspaceCannotTakeTheSameUrl() {
        heartbeat("backup");
        Client other = client.as("/workspaces/" + client.create("/workspaces", "name", "Bakery"), "editor");
        String theirs = other.create("/monitors", "name", "Job", "type", "heartbeat", "period", "1d");
        assertThat(other.post("/monitors/" + theirs + "/ping-url", "token", KEY + "/Backup")
                        .text("/detail"))
                .contains("Another heartbeat");
    }

    @Test
    void theKeyIsNeitherStoredInTheClearNorExported() throws IOException {
        heartbeat("backup");
        assertThat(fixture.everythingStored() + fixture.run("export").ok().out())
                .doesNotContainIgnoringCase(KEY);
    }

    @Test
    void anImportWithThePingKeyKeepsEachSlugThatOnlyOneCheckHas() {
        fixture.environment.put("HEALTHCHECKS_PING_KEY", KEY);
        assertThat(importChecks().err()).contains("Another check has its slug");
        assertThat(client.get("/monitors").each("/ping_url"))
                .map(url -> url.replace(ServerFixture.PUBLIC_URL + "/ping/", ""))
                .containsExactlyInAnyOrder(KEY + "/backup", UUID + 2, UUID + 3, UUID + 4);
    }

    @Test
    void theImportPageTakesThePingKey() {
        Person admin = Person.administrator(fixture);
        String preview = admin.upload("/import", CHECKS.getBytes(UTF_8), "ping_key", KEY)
                .ok()
                .body();
        Map<String, String> fields = new HashMap<>();
        Jsoup.parse(preview)
                .select("form[action=/import/apply] input[name]")
                .forEach(it -> fields.put(it.attr("name"), it.val()));
        admin.post("/import/apply", fields);
        client.send("POST", "/" + KEY + "/backup", null).ok();
    }

    @Test
    void anImportWithoutThePingKeyKeepsTheUuidsAndSaysSo() {
        assertThat(importChecks().err()).contains("give the project's ping key");
        assertThat(client.get("/monitors").each("/ping_url")).hasSize(4).allMatch(url -> url.contains(UUID));
    }

    @Test
    void anImportKeepsPostOnly() {
        importChecks();
        assertThat(List.of(1, 2).stream()
                        .map(n -> client.send("GET", "/" + UUID + n, null).status()))
                .containsExactly(405, 200);
    }

    @Test
    void anImportRefusesAWholeUrlAsThePingKey() {
        fixture.environment.put("HEALTHCHECKS_PING_KEY", "https://hc-ping.com/" + KEY);
        assertThat(fixture.run("import", fixture.file("checks.json", CHECKS).toString())
                        .err())
                .contains("without the rest of the URL")
                .doesNotContain(KEY);
    }

    private ServerFixture.Output importChecks() {
        return fixture.run(
                        "import", "--apply", fixture.file("checks.json", CHECKS).toString())
                .ok();
    }

    private String heartbeat(String slug) {
        String job = "/monitors/" + client.create("/monitors", "name", slug, "type", "heartbeat", "period", "1d");
        client.post(job + "/ping-url", "token", KEY + "/" + slug).ok();
        return job;
    }
}
