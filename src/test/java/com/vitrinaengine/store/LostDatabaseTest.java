package com.vitrinaengine.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.vitrinaengine.app.ServerFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A data directory whose database is lost is refused, since an empty instance would look healthy. */
class LostDatabaseTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Path database;
    private Path daily;

    @BeforeEach
    void nameThePlaces() {
        database = fixture.data.resolve(Sqlite.FILE);
        daily = fixture.directory.resolve("daily");
    }

    @Test
    void aDatabaseThatIsCutShortAnywhereIsRefusedAndLeftAsItIs() throws IOException {
        fixture.start().stop();
        byte[] whole = Files.readAllBytes(database);

        for (int length : new int[] {0, 1, 99, 4096, whole.length / 2, whole.length - 4096}) {
            Files.write(database, Arrays.copyOf(whole, length));

            assertThatThrownBy(fixture::start)
                    .as("%d bytes", length)
                    .hasMessageContaining(length == 0 ? "is empty" : "damaged or incomplete");
            assertThat(database).hasSize(length);
        }
    }

    @Test
    void theRefusalNamesTheBackupsAndOneOfThemCanBeRestored() throws IOException {
        fixture.start("--backup-to", daily.toString()).monitor(fixture.site().url());
        Path folder = Files.createDirectory(fixture.data.resolve("backups"));
        String backup = fixture.run("backup", folder.toString()).out().strip();
        fixture.stop();
        Files.write(database, new byte[0]);

        assertThatThrownBy(() -> fixture.start("--backup-to", daily.toString()))
                .hasMessageContainingAll(
                        backup, MoreFiles.listFiles(daily).get(0).toString());

        assertThat(fixture.run("restore", backup).out()).contains("could not be carried over", "opt-outs", "tokens");
        assertThat(fixture.start().client.get("/monitors").each("/name")).containsExactly("Shop");
    }

    @Test
    void aMissingDatabaseIsRefusedAlsoWhenTheMasterKeyIsKeptElsewhere() throws IOException {
        fixture.environment.put("VITRINA_MASTER_KEY", "A".repeat(43) + "=");
        fixture.start().stop();
        Files.delete(database);

        assertThatThrownBy(fixture::start).hasMessageContainingAll("is missing", "No backup was found");
        assertThat(fixture.run("keys", "jwks").err()).contains("is missing");
        assertThat(database).doesNotExist();
    }

    @Test
    void anEmptyDataDirectoryIsRefusedWhenThereAreDailyBackups() throws IOException {
        fixture.start("--backup-to", daily.toString()).stop();
        MoreFiles.deleteDirectoryContents(fixture.data, RecursiveDeleteOption.ALLOW_INSECURE);

        assertThatThrownBy(() -> fixture.start("--backup-to", daily.toString()))
                .hasMessageContainingAll("is missing", "vitrina-daily-");
    }

    @Test
    void aFirstStartThatWasKilledHalfwayStartsAgain() throws IOException {
        Files.createDirectory(fixture.data);
        for (String left : List.of("server.lock", "setup.lock", "vitrina.db.new", "vitrina.db.new-wal")) {
            Files.writeString(fixture.data.resolve(left), "half");
        }

        assertThat(fixture.start().client.get("/monitors").status()).isEqualTo(200);
        assertThat(MoreFiles.listFiles(fixture.data))
                .noneMatch(file -> file.toString().contains(".new"));
    }
}
