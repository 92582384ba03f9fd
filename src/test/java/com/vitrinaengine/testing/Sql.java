package com.vitrinaengine.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Sqlite;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** Changes a fixture's database behind the product's back. */
public final class Sql {
    private Sql() {}

    public static void run(ServerFixture fixture, String statement, Object... values) {
        try (Database database = fixture.database()) {
            int changed = database.write(handle -> handle.execute(statement, values));
            assertThat(changed).as(statement).isPositive();
        }
    }

    /** Holds SQLite's write lock as another program would, until the handle is closed. */
    public static Handle lock(ServerFixture fixture) {
        Handle handle = Jdbi.open("jdbc:sqlite:" + fixture.data.resolve(Sqlite.FILE));
        handle.execute("BEGIN IMMEDIATE");
        return handle;
    }

    /** Makes every update of these tables fail at once, as on a full disk, until the result is run. */
    public static Runnable refuseUpdates(ServerFixture fixture, String... tables) {
        try (Database database = fixture.database()) {
            database.update(handle -> {
                if (database.dialect() == Dialect.POSTGRESQL) {
                    handle.execute(
                            "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'");
                }
                for (String table : tables) {
                    handle.execute("CREATE TRIGGER refuse_%1$s BEFORE UPDATE ON %1$s FOR EACH ROW ".formatted(table)
                            + (database.dialect() == Dialect.POSTGRESQL
                                    ? "EXECUTE FUNCTION refuse()"
                                    : "BEGIN SELECT RAISE(FAIL, 'refused'); END"));
                }
            });
        }
        return () -> {
            try (Database database = fixture.database()) {
                database.update(handle -> {
                    if (database.dialect() == Dialect.POSTGRESQL) {
                        handle.execute("DROP FUNCTION refuse CASCADE");
                    } else {
                        Stream.of(tables).forEach(table -> handle.execute("DROP TRIGGER refuse_" + table));
                    }
                });
            }
        };
    }
}
