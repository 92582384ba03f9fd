package com.vitrinaengine.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.core.MessageCatalog;
import com.vitrinaengine.testing.OnEachDatabase;
import java.nio.file.Path;
import java.util.List;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@OnEachDatabase(always = true)
class PhraseIdsMigrationTest {
    private static final String ANSWERED = MessageCatalog.keyOf("The site answered {0}");
    private static final String OTHER_ADDRESS = MessageCatalog.keyOf("Another address was used.");

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private FluentConfiguration flyway;
    private Jdbi database;

    @BeforeEach
    void createTheSchemaOfTheThirdRelease(@TempDir Path directory) {
        String postgresql = fixture.environment.get("VITRINA_DATABASE");
        flyway = Flyway.configure()
                .dataSource(postgresql == null ? "jdbc:sqlite:" + directory.resolve("old.db") : postgresql, null, null)
                .locations((postgresql == null ? Dialect.SQLITE : Dialect.POSTGRESQL).migrations());
        flyway.cleanDisabled(false).load().clean();
        flyway.target("11").load().migrate();
        database = Jdbi.create(flyway.getDataSource());
        if (postgresql != null) {
            database.useHandle(handle -> handle.execute("CREATE TABLE findings_all PARTITION OF findings DEFAULT"));
        }
    }

    @Test
    void everyFormOfAMessageBecomesAnArrayThatBeginsWithItsIdIfItHasOne() {
        List<String> stored = List.of(
                "[\"The site answered {0}\",\"503\"]",
                "Another address was used.",
                "[\"{0} {1}\",[\"Another address was used.\"],[\"{0} monitors\",1200]]",
                "The site answered 503",
                "[\"cut off");
        database.useHandle(handle -> stored.forEach(message -> handle.execute(
                "INSERT INTO findings (day, monitor, digest, workspace, url, message) VALUES (1, 1, ?, 1, '', ?)",
                stored.indexOf(message),
                message)));

        assertThat(afterMigration("SELECT message FROM findings ORDER BY digest"))
                .containsExactly(
                        "[\"" + ANSWERED + "\",\"503\"]",
                        "[\"" + OTHER_ADDRESS + "\"]",
                        "[\"{0} {1}\",[\"" + OTHER_ADDRESS + "\"],[\"count.monitor\",1200]]",
                        "[\"The site answered 503\"]",
                        "[\"[\\\"cut off\"]");
    }

    @Test
    void aMessageInADocumentGetsItsIdAndADamagedDocumentIsLeft() {
        List<String> stored = List.of("{\"answer\":null,\"failure\":[\"The site answered {0}\",\"503\"]}", "{\"fail");
        database.useHandle(handle -> stored.forEach(state -> handle.execute(
                "INSERT INTO registrations (url, suffix, next_at, state) VALUES (?, 'test', 0, ?)",
                "domain:" + stored.indexOf(state) + ".test",
                state)));

        assertThat(afterMigration("SELECT state FROM registrations ORDER BY url"))
                .containsExactly("{\"answer\":null,\"failure\":[\"" + ANSWERED + "\",\"503\"]}", "{\"fail");
    }

    private List<String> afterMigration(String query) {
        flyway.target("latest").load().migrate();
        return database.withHandle(
                handle -> handle.select(query).mapTo(String.class).list());
    }
}
