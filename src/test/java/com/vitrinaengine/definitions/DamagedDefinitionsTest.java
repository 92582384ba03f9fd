package com.vitrinaengine.definitions;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A status page or a maintenance window whose row is damaged harms only itself, and can be mended or deleted. */
@OnEachDatabase
class DamagedDefinitionsTest {
    private static final String PASSWORD = "correct horse battery";

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Client client;

    @BeforeEach
    void start() {
        client = fixture.start().client;
    }

    @Test
    void aDamagedPageAnswers503AloneHoweverItIsDamaged() {
        List<String> documents = List.of(
                "",
                "{\"slug\":",
                "[]",
                "null",
                "{}",
                "{\"slug\":\"sound\",\"published\":true}",
                "{\"slug\":\"p6\",\"published\":true,\"services\":7}",
                "{\"slug\":\"p7\",\"published\":true,\"time_zone\":\"Mars\"}");
        client.create("/status-pages", "slug", "sound", "published", true);
        for (int i = 0; i < documents.size(); i++) {
            store("status_pages", client.create("/status-pages", "slug", "p" + i, "published", true), documents.get(i));
        }

        fixture.restart(Duration.ZERO);

        assertThat(IntStream.range(0, documents.size()).map(i -> visit("p" + i).status()))
                .containsOnly(503);
        assertThat(visit("sound").status()).isEqualTo(200);
        assertThat(client.get("/status-pages").each("/damaged"))
                .hasSize(documents.size() + 1)
                .containsOnlyOnce("false");
    }

    @Test
    void aPageThatLostItsPasswordIsNotServedAndHasItAgainWhenSavedAnew() {
        String id = client.create("/status-pages", "slug", "acme", "published", true, "password", PASSWORD);
        store("status_pages", id, "{\"slug\":\"acme\",\"published\":true}");
        fixture.restart(Duration.ZERO);
        assertThat(visit("acme").status()).isEqualTo(503);
        assertThat(Person.administrator(fixture).get("/status-pages/" + id).body())
                .contains("settings are damaged");

        client.patch("/status-pages/" + id, "title", "Acme", "published", true);

        assertThat(visit("acme").body()).contains("needs a password");
        assertThat(client.form("/status/acme", Map.of("password", PASSWORD)).status())
                .isEqualTo(303);
    }

    @Test
    void aDamagedPageOfTheConfigFileIsMendedAtTheNextStart() {
        fixture.stop();
        fixture.start(
                "--config",
                fixture.file("vitrina.yaml", "status_pages: [{slug: acme, published: true}]")
                        .toString());
        String id = client.get("/status-pages").text("/items/0/id");
        store("status_pages", id, "?");

        fixture.restart(Duration.ZERO);

        assertThat(visit("acme").status()).isEqualTo(200);
        assertThat(client.get("/status-pages").each("/id")).containsExactly(id);
    }

    @Test
    void aStoredValueThatTheRulesForInputWouldNowRefuseIsStillRead() {
        String id = client.create("/status-pages", "slug", "acme");
        store(
                "status_pages",
                id,
                "{\"slug\":\"acme\",\"published\":true,\"retired_key\":1,\"banner\":\"" + "x".repeat(3000) + "\"}");

        fixture.restart(Duration.ZERO);

        assertThat(visit("acme").body()).contains("x".repeat(3000));
    }

    @Test
    void aDamagedWindowHoldsNoAlertAndStopsNeitherChecksNorOtherWindows() {
        Site hook = fixture.webhook();
        Site site = fixture.site();
        fixture.monitor(site.url() + "a", "name", "Excused", "confirm_after", 1);
        fixture.monitor(site.url() + "b", "name", "Watched", "confirm_after", 1);
        String start = fixture.time.now().plusSeconds(120).toString();
        String damaged = client.create("/maintenance", "name", "Lost", "starts_at", start, "duration", "1h");
        client.create("/maintenance", "monitors", "Excused", "starts_at", start, "duration", "1h");
        // Read leniently, this would cover all monitors.
        store(
                "maintenance_windows",
                damaged,
                "{\"name\":\"Lost\",\"starts_at\":\"" + start + "\",\"duration\":\"1h\"}");

        fixture.restart(Duration.ofSeconds(130));
        site.reply = Site.status(503);
        fixture.minutes(2);

        assertThat(hook.requests)
                .extracting(it -> it.json().at("/monitor/name").asString(""))
                .contains("Watched")
                .doesNotContain("Excused");
        Person admin = Person.administrator(fixture);
        assertThat(admin.get("/maintenance").body()).contains("Lost", "settings are damaged");
        assertThat(admin.get("/maintenance/" + damaged + "/settings").status()).isEqualTo(200);
        assertThat(client.api("DELETE", "/maintenance/" + damaged, null).status())
                .isEqualTo(204);
    }

    private Client.Answer visit(String slug) {
        return client.send("GET", "/status/" + slug, null);
    }

    private void store(String table, String id, String document) {
        try (Database database = fixture.database()) {
            database.update(
                    handle -> handle.execute("UPDATE " + table + " SET document = ? WHERE id = ?", document, id));
        }
    }
}
