package com.vitrinaengine.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DailyBackupsTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Path folder;
    private DailyBackups backups;

    @BeforeEach
    void makeAnInstance() throws IOException {
        fixture.start().stop();
        folder = Files.createDirectory(fixture.directory.resolve("daily"));
        backups = new DailyBackups(fixture.data, folder, "one", fixture.time);
    }

    @Test
    void theServerMakesOneAtStartAndTheNextADayLaterHoweverOftenItRestarts() throws IOException {
        fixture.start("--backup-to", folder.toString());
        fixture.restart(Duration.ofHours(23));
        assertThat(files()).hasSize(1);

        fixture.restart(Duration.ofHours(1));

        assertThat(files()).hasSize(2);
        assertThat(fixture.run(
                                "restore",
                                files().get(1).toString(),
                                "--data",
                                fixture.directory.resolve("other").toString())
                        .code())
                .isZero();
    }

    @Test
    void theLastSevenAreKeptAndNoOtherFileIsDeleted() throws IOException {
        new DailyBackups(fixture.data, folder, "another instance", fixture.time).work();
        fixture.run("backup", folder.toString());
        Files.writeString(folder.resolve("notes.txt"), "mine");
        List<Path> foreign = files();

        List<Path> made = workForDays(9);

        assertThat(made).hasSize(9);
        assertThat(files()).containsExactlyInAnyOrderElementsOf(Iterables.concat(foreign, made.subList(2, 9)));
    }

    @Test
    void backupsMadeWhileTheClockWasAheadNeitherStopNorDisplaceLaterOnes() throws IOException {
        fixture.time.step(Duration.ofDays(400));
        workForDays(7);
        fixture.time.step(Duration.ofDays(-400));

        List<Path> made = workForDays(7);

        assertThat(files()).hasSize(7).containsExactlyElementsOf(made);
    }

    @Test
    void aBackupThatFailsIsAProblemUntilARetrySucceeds() throws IOException {
        Files.delete(folder);
        backups.work();
        assertThat(backups.problem().orElseThrow().toString()).contains(folder.toString(), "no such file or directory");

        Files.createDirectory(folder);
        fixture.time.pass(Duration.ofMinutes(10));
        backups.work();

        assertThat(backups.problem()).isEmpty();
        assertThat(files()).hasSize(1);
    }

    @Test
    void aDirectoryThatCannotBeUsedIsRefusedAtStart() {
        assertThatThrownBy(() ->
                        fixture.start("--backup-to", fixture.file("plain", "").toString()))
                .hasMessageContaining("not a directory");
        fixture.environment.put("VITRINA_DATA", fixture.directory.resolve("new").toString());
        assertThatThrownBy(() -> fixture.start(
                        "--backup-to", folder.resolve("not/mounted").toString()))
                .hasMessageContaining("no such file");
    }

    @Test
    void itIsRefusedOnPostgresql() {
        fixture.environment.put("VITRINA_DATABASE", "jdbc:postgresql://127.0.0.1:" + Site.closedPort() + "/vitrina");

        assertThatThrownBy(() -> fixture.start("--backup-to", folder.toString()))
                .hasMessageContaining("pg_dump");
    }

    /** Returns the files that appeared, in order. */
    private List<Path> workForDays(int days) throws IOException {
        List<Path> made = new ArrayList<>();
        for (int i = 0; i < 2 * days; i++) {
            List<Path> before = files();
            backups.work();
            files().stream().filter(file -> !before.contains(file)).forEach(made::add);
            fixture.time.pass(Duration.ofHours(12));
        }
        return made;
    }

    private List<Path> files() throws IOException {
        return MoreFiles.listFiles(folder).stream().sorted().toList();
    }
}
