package com.vitrinaengine.app;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Suppliers;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.vitrinaengine.store.DataDirectory;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Postgresql;
import com.vitrinaengine.store.Sqlite;
import com.vitrinaengine.testing.ProcessSandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import org.jdbi.v3.core.Jdbi;

/** Where a fixture's servers keep their data: a scratch directory, and PostgreSQL if the environment names a database. */
final class FixtureStorage {
    private static final Path MEMORY = Path.of("/dev/shm");

    /** An empty database with the schema in it, since migrating takes longer than most tests. */
    private static final Supplier<byte[]> MIGRATED = Suppliers.memoize(() -> {
        try (ProcessSandbox sandbox = new ProcessSandbox()) {
            Sqlite.open(DataDirectory.open(sandbox.directory)).close();
            return Files.readAllBytes(sandbox.directory.resolve(Sqlite.FILE));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    });

    final Path directory;
    final Path data;
    private final Map<String, String> environment;

    FixtureStorage(Map<String, String> environment) throws IOException {
        this.environment = environment;
        // SQLite waits for the disk at every commit.
        directory = Files.isWritable(MEMORY) && Files.getFileStore(MEMORY).getUsableSpace() > 1 << 30
                ? Files.createTempDirectory(MEMORY, "vitrina-test")
                : Files.createTempDirectory("vitrina-test");
        data = directory.resolve("data");
    }

    /** Gives a new SQLite instance its schema. */
    void prepare() {
        if (!environment.containsKey("VITRINA_DATABASE") && !Files.exists(data)) {
            try {
                Files.write(DataDirectory.open(data).path().resolve(Sqlite.FILE), MIGRATED.get());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    Database open() {
        String url = environment.get("VITRINA_DATABASE");
        return url == null ? Sqlite.open(DataDirectory.open(data)) : Postgresql.open(url);
    }

    /** Every byte in the data directory, and every row of PostgreSQL's. */
    String dump() throws IOException {
        StringBuilder all = new StringBuilder();
        for (Path file : MoreFiles.listFiles(data)) {
            all.append(Files.readString(file, ISO_8859_1));
        }
        if (environment.containsKey("VITRINA_DATABASE")) {
            Jdbi.create(environment.get("VITRINA_DATABASE"))
                    .useHandle(handle -> handle.select("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
                            .mapTo(String.class)
                            .list()
                            .forEach(table -> handle.select("SELECT * FROM " + table)
                                    .mapToMap()
                                    .forEach(row -> row.values()
                                            .forEach(value -> all.append(
                                                    value instanceof byte[] bytes
                                                            ? new String(bytes, ISO_8859_1)
                                                            : value)))));
        }
        return all.toString();
    }

    void delete() throws IOException {
        MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
