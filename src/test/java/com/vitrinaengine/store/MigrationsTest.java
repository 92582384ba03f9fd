package com.vitrinaengine.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MigrationsTest {
    /** Flyway is skipped when the two agree, so a migration without the number would never run. */
    @Test
    void theSchemaVersionIsThatOfTheNewestMigration(@TempDir Path directory) {
        try (Database database = Sqlite.open(DataDirectory.open(directory))) {
            int newest = database.read(
                    handle -> handle.select("SELECT MAX(CAST(version AS INTEGER)) FROM flyway_schema_history")
                            .mapTo(int.class)
                            .one());

            assertThat(newest).isEqualTo(Sqlite.SCHEMA_VERSION);
        }
    }
}
