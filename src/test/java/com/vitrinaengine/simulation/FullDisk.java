package com.vitrinaengine.simulation;

import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.sqlite.SQLiteConnection;

/** Makes every write to a server's database fail at once, while reading goes on. A real lock would make each write wait. */
final class FullDisk {
    private static final String REFUSE_WRITES = """
            CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS $$
              BEGIN RAISE 'could not extend file: No space left on device' USING ERRCODE = 'disk_full'; END $$;
            DO $$ DECLARE each_table regclass; BEGIN
              FOR each_table IN SELECT oid FROM pg_class
                  WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p') AND NOT relispartition LOOP
                EXECUTE format('CREATE TRIGGER full_disk BEFORE INSERT OR UPDATE OR DELETE ON %s EXECUTE FUNCTION full_disk()', each_table);
              END LOOP;
            END $$""";

    private final Database database;

    /** SQLite's one connection for writing, which can no longer be reached through a transaction. */
    private Connection sqliteWriter;

    FullDisk(Database database) {
        this.database = database;
        if (database.dialect() == Dialect.POSTGRESQL) {
            database.update(handle -> execute(handle.getConnection(), REFUSE_WRITES));
        } else {
            sqliteWriter = database.write(handle -> unpooled(handle.getConnection()));
            execute(sqliteWriter, "PRAGMA query_only = ON");
        }
    }

    void free() {
        if (database.dialect() == Dialect.POSTGRESQL) {
            database.writeAside(handle -> handle.execute("DROP FUNCTION full_disk CASCADE"));
        } else {
            execute(sqliteWriter, "PRAGMA query_only = OFF");
        }
    }

    private static Connection unpooled(Connection pooled) {
        try {
            return pooled.unwrap(SQLiteConnection.class);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void execute(Connection connection, String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
