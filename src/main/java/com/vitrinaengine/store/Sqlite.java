package com.vitrinaengine.store;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.vitrinaengine.core.InvalidInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;
import org.sqlite.SQLiteJDBCLoader;

/** Opens the database in the data directory. */
public final class Sqlite {
    /** The number of the newest migration. Flyway is slow to load, so it runs only when this says there is work. */
    static final int SCHEMA_VERSION = 3;

    private static final String FILE = "vitrina.db";
    private static final Duration LOCK_WAIT = Duration.ofSeconds(5);

    private Sqlite() {}

    public static boolean existsIn(Path directory) {
        return Files.exists(directory.resolve(FILE));
    }

    public static Database open(DataDirectory directory) {
        return directory.exclusively(() -> {
            loadLibrary();
            Path file = directory.privateFile(FILE);
            SQLiteDataSource source = new SQLiteDataSource(settings());
            source.setUrl("jdbc:sqlite:" + file.toUri());
            try {
                migrate(source, file);
            } catch (SQLException | FlywayException e) {
                throw new InvalidInput("The database " + file + " cannot be opened: " + Database.describe(e) + ".");
            }
            return new Database(Dialect.SQLITE, source);
        });
    }

    static String describe(SQLiteException error) {
        return switch (SQLiteErrorCode.getErrorCode(error.getResultCode().code & 0xFF)) {
            case SQLITE_BUSY, SQLITE_LOCKED -> "another program has locked the database";
            case SQLITE_FULL -> "the disk is full";
            case SQLITE_NOTADB, SQLITE_CORRUPT -> "the file is damaged, or is not a Vitrina database";
            case SQLITE_READONLY, SQLITE_CANTOPEN -> "the database file cannot be opened for writing";
            default -> String.valueOf(error.getMessage());
        };
    }

    /** The driver unpacks its library and tidies up only on an orderly exit; here it is gone as soon as it is loaded. */
    private static void loadLibrary() throws Exception {
        if (System.getProperty("org.sqlite.tmpdir") == null && DataDirectory.POSIX) {
            Path scratch = Files.createTempDirectory("vitrina");
            System.setProperty("org.sqlite.tmpdir", scratch.toString());
            SQLiteJDBCLoader.initialize();
            MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private static SQLiteConfig settings() {
        SQLiteConfig settings = new SQLiteConfig();
        settings.setJournalMode(SQLiteConfig.JournalMode.WAL);
        // An alert must not go out for a change that a power cut could still undo.
        settings.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        settings.setBusyTimeout((int) LOCK_WAIT.toMillis());
        settings.setJournalSizeLimit(64 << 20);
        settings.enforceForeignKeys(true);
        settings.setGetGeneratedKeys(false);
        return settings;
    }

    private static void migrate(DataSource source, Path file) throws SQLException {
        try (Connection connection = source.getConnection();
                java.sql.Statement statement = connection.createStatement()) {
            int version;
            try (ResultSet row = statement.executeQuery("PRAGMA user_version")) {
                version = row.getInt(1);
            }
            if (version > SCHEMA_VERSION) {
                throw new InvalidInput("The database " + file + " was written by a newer Vitrina. Upgrade this one.");
            }
            if (version < SCHEMA_VERSION) {
                Flyway.configure()
                        .dataSource(source)
                        .locations("classpath:db/sqlite")
                        .load()
                        .migrate();
                statement.execute("PRAGMA user_version = " + SCHEMA_VERSION);
            }
        }
    }
}
