package com.vitrinaengine.importer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** When an imported heartbeat is there already, and when it is another job. */
@OnEachDatabase
class HeartbeatImportTest {
    private static final String KEY = "Ab3_k9-QwErTyUiOp1234z";
    private static final String FIRST = "5bf66975-d4c7-4bf5-bcc8-b8d8a82ea271";
    private static final String SECOND = "5bf66975-d4c7-4bf5-bcc8-b8d8a82ea272";

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Client client;

    @BeforeEach
    void start() {
        client = fixture.start().client;
    }

    @Test
    void aHeartbeatWithAnotherTokenIsAnotherJob() {
        List.of(FIRST, SECOND, FIRST, SECOND).forEach(uuid -> importBackup(uuid, ""));

        assertThat(names()).containsExactlyInAnyOrder("Backup", "Backup (2)");
        assertThat(List.of(ping(FIRST), ping(SECOND))).containsOnly(200);
    }

    @Test
    void aHeartbeatWhoseTokenWasReplacedIsThereAlready() {
        importBackup(FIRST, "");
        client.post("/monitors/" + client.get("/monitors").each("/id").get(0) + "/ping-url")
                .ok();
        importBackup(FIRST, "");
        importBackup(FIRST, KEY);

        assertThat(names()).containsExactly("Backup");
        assertThat(ping(FIRST)).isEqualTo(404);
    }

    @Test
    void aHeartbeatThatCouldNotHaveItsTokenIsThereAlready() {
        importBackup(FIRST, "");
        client.api("DELETE", "/monitors/" + client.get("/monitors").each("/id").get(0), null);
        importBackup(FIRST, "");
        importBackup(FIRST, "");

        assertThat(names()).containsExactly("Backup");
    }

    @Test
    void aHeartbeatWithoutATokenIsKnownByItsNameThoughItWasNumbered() {
        client.create("/monitors", "name", "Backup", "url", "https://backup.site.test/", "paused", true);
        importBackup("", "");
        importBackup("", "");

        assertThat(names()).containsExactlyInAnyOrder("Backup", "Backup (2)");
    }

    @Test
    void thePingKeyMayBeGivenWithASecondImportOnThePage() {
        importBackup(FIRST, "");
        Person admin = Person.administrator(fixture);
        Document preview = Jsoup.parse(admin.upload("/import", checks(FIRST).getBytes(UTF_8), "ping_key", KEY)
                .ok()
                .body());
        assertThat(preview.select("#preview button").text()).isEqualTo("Import");
        assertThat(ping(KEY + "/backup")).isEqualTo(404);
        admin.post(
                "/import/apply",
                Map.of("sealed", preview.select("[name=sealed]").val()));

        assertThat(names()).containsExactly("Backup");
        assertThat(ping(KEY + "/backup")).isEqualTo(200);
    }

    @Test
    void aSecondImportWithoutThePingKeyChangesNothing() {
        importBackup(FIRST, KEY);
        importBackup(FIRST, "");

        assertThat(names()).containsExactly("Backup");
        assertThat(ping(KEY + "/backup")).isEqualTo(200);
    }

    private void importBackup(String uuid, String pingKey) {
        fixture.environment.put("HEALTHCHECKS_PING_KEY", pingKey);
        fixture.run(
                        "import",
                        "--apply",
                        fixture.file("checks.json", checks(uuid)).toString())
                .ok();
    }

    private static String checks(String uuid) {
        return """
        {"checks": [{"name": "Backup", "slug": "backup", "uuid": "%s", "grace": 60, "timeout": 3600}]}""".formatted(uuid);
    }

    private List<String> names() {
        return client.get("/monitors").each("/name");
    }

    private int ping(String token) {
        return client.send("GET", "/" + token, null).status();
    }
}
