package com.vitrinaengine.domains;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.domains.RegistryAnswer.Presence;
import com.vitrinaengine.testing.OnEachDatabase;
import java.nio.file.Path;
import java.util.List;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Release 0.3.0 stored every 404 alike, and the answer before it not at all. */
@OnEachDatabase
class DomainMigrationTest {
    private static final String NOT_FOUND = """
            {"answer":{"at":"2027-01-05T12:00:00Z","standing":"NOT_REGISTERED","expiry":null,"stopped":[]},"failure":null}""";

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void aStored404IsOfADomainThatIsGoneOnlyIfHistoryShowsItRegistered(@TempDir Path directory) {
        String postgresql = fixture.environment.get("VITRINA_DATABASE");
        FluentConfiguration flyway = Flyway.configure()
                .dataSource(postgresql == null ? "jdbc:sqlite:" + directory.resolve("old.db") : postgresql, null, null)
                .locations("classpath:db/" + (postgresql == null ? "sqlite" : "postgresql"));
        flyway.cleanDisabled(false).load().clean();
        flyway.target("11").load().migrate();
        Jdbi database = Jdbi.create(flyway.getDataSource());
        database.useHandle(handle -> {
            List.of(1, 2, 3).forEach(serial -> addDomain(handle, serial));
            addIncident(handle, 1, "The registry does not know d1.com. It has been deleted, or is misspelt.");
            handle.execute("INSERT INTO spans VALUES (1, 'up', 90, 80, 1)"); // before it was given this URL
            handle.execute("INSERT INTO spans VALUES (2, 'up', 200, 100, 1)");
            addIncident(handle, 3, "d3.com expired on 2026-11-01. Renew it at its registrar.");
        });

        flyway.target("latest").load().migrate();

        List<Presence> presences =
                database.withHandle(handle -> handle.select("SELECT state FROM registrations ORDER BY url")
                        .map((row, context) ->
                                Registration.decode(row.getString(1)).answer().presence())
                        .list());
        assertThat(presences).containsExactly(Presence.NOT_REGISTERED, Presence.GONE, Presence.GONE);
    }

    private static void addIncident(Handle handle, int monitor, String message) {
        handle.execute(
                "INSERT INTO incidents (id, workspace, monitor, started_at, reason, message) VALUES (?, 1, ?, 100, 'domain_expired', ?)",
                "inc_" + monitor,
                monitor,
                message);
    }

    private static void addDomain(Handle handle, int serial) {
        String url = "domain:d" + serial + ".com";
        handle.execute("""
                INSERT INTO monitors (serial, id, workspace, name, folded_name, url, interval_minutes, confirm_after, http, tags, locations,
                  all_channels, paused, life, revision, from_config, created_at)
                VALUES (?, ?, 1, 'd', 'd', ?, 1440, 0, '{}', '[]', '[]', TRUE, FALSE, 'active', ?, FALSE, 0)""", serial, "mon_" + serial, url, serial);
        handle.execute(
                "INSERT INTO unscheduled_monitors (monitor, kind, url, since) VALUES (?, 'domain', ?, 100)",
                serial,
                url);
        handle.execute("INSERT INTO registrations VALUES (?, 'com', 0, ?)", url, NOT_FOUND);
    }
}
