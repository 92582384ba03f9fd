package com.vitrinaengine.store;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.util.concurrent.Uninterruptibles;
import com.vitrinaengine.core.InvalidInput;
import com.zaxxer.hikari.HikariDataSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;
import org.sqlite.SQLiteJDBCLoader;

/** The SQLite database: one writer at a time, in turn, and readers that never wait for it. */
public final class Database implements AutoCloseable {
    /** The number of the newest migration. Flyway is slow to load, so it runs only when this says there is work. */
    static final int SCHEMA_VERSION = 1;

    private static final String FILE = "vitrina.db";
    private static final Duration LOCK_WAIT = Duration.ofSeconds(5);
    private static final Duration TURN_WAIT = Duration.ofSeconds(60);

    private final HikariDataSource writerPool;
    private final HikariDataSource readerPool;
    private final Jdbi writer;
    private final Jdbi reader;
    private final ReentrantLock turn = new ReentrantLock(true);

    private Database(DataSource source) {
        writerPool = pool(source, "writer", 1);
        readerPool = pool(source, "reader", 6);
        writer = Jdbi.create(writerPool);
        reader = Jdbi.create(readerPool);
    }

    public static Database open(DataDirectory directory) {
        return directory.exclusively(() -> {
            loadSqlite();
            Path file = directory.privateFile(FILE);
            SQLiteDataSource source = new SQLiteDataSource(settings());
            source.setUrl("jdbc:sqlite:" + file.toUri());
            try {
                migrate(source, file);
            } catch (SQLException | FlywayException e) {
                throw new InvalidInput("The database " + file + " cannot be opened: " + describe(e) + ".");
            }
            return new Database(source);
        });
    }

    public static boolean existsIn(Path directory) {
        return Files.exists(directory.resolve(FILE));
    }

    /** Runs queries on one snapshot. */
    public <T> T read(Function<Handle, T> work) {
        return reader.inTransaction(work::apply);
    }

    /** Runs one transaction, which is on disk when this returns. */
    public <T> T write(Function<Handle, T> work) {
        if (!Uninterruptibles.tryLockUninterruptibly(turn, TURN_WAIT)) {
            throw new ConnectionException(new SQLException("the database is busy"));
        }
        try {
            return writer.inTransaction(handle -> {
                // Takes the write lock first: a transaction that began by reading cannot wait for another process.
                handle.execute("UPDATE instance SET id = id WHERE 1 = 0");
                return work.apply(handle);
            });
        } finally {
            turn.unlock();
        }
    }

    public void update(Consumer<Handle> work) {
        write(handle -> {
            work.accept(handle);
            return true;
        });
    }

    /** A database failure in a few words that hold no SQL and no bound value. */
    public static String describe(Throwable failure) {
        Throwable cause = Throwables.getRootCause(failure);
        if (!(cause instanceof SQLiteException sqlite)) {
            return requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
        }
        return switch (SQLiteErrorCode.getErrorCode(sqlite.getResultCode().code & 0xFF)) {
            case SQLITE_BUSY, SQLITE_LOCKED -> "another program has locked the database";
            case SQLITE_FULL -> "the disk is full";
            case SQLITE_NOTADB, SQLITE_CORRUPT -> "the file is damaged, or is not a Vitrina database";
            case SQLITE_READONLY, SQLITE_CANTOPEN -> "the database file cannot be opened for writing";
            default -> String.valueOf(sqlite.getMessage());
        };
    }

    @Override
    public void close() {
        readerPool.close();
        writerPool.close();
    }

    /** The driver unpacks its library and tidies up only on an orderly exit; here it is gone as soon as it is loaded. */
    private static void loadSqlite() throws Exception {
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

    private static HikariDataSource pool(DataSource source, String name, int size) {
        HikariDataSource pool = new HikariDataSource();
        pool.setDataSource(source);
        pool.setPoolName(name);
        pool.setMaximumPoolSize(size);
        pool.setMinimumIdle(1);
        pool.setMaxLifetime(0);
        return pool;
    }
}
