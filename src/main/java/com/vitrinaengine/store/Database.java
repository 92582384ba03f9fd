package com.vitrinaengine.store;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import com.vitrinaengine.core.Histogram;
import com.vitrinaengine.core.Phrase;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.argument.AbstractArgumentFactory;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.config.ConfigRegistry;
import org.jdbi.v3.core.statement.ColonPrefixSqlParser;
import org.jdbi.v3.core.statement.SqlLogger;
import org.jdbi.v3.core.statement.SqlParser;
import org.jdbi.v3.core.statement.StatementContext;
import org.jdbi.v3.core.statement.TemplateEngine;
import org.sqlite.SQLiteException;

/**
 * Runs transactions. Those of {@link #write} run one at a time across all processes. On PostgreSQL {@link #writeAlongside}
 * and {@link #writeAside} allow more at once. Readers never wait.
 *
 * <p>Its handles bind and map an {@link Instant} as milliseconds since 1970, which is how times are stored.
 */
public final class Database implements AutoCloseable {
    static final String DISK_FULL = "the disk is full";
    static final String LOCKED = "another program has locked the database";
    static final String DAMAGED = "the file is damaged, or is no database";

    private static final Duration TURN_WAIT = Duration.ofSeconds(60);

    /** A server that freezes or is cut off while it holds the write lock must not hold up the others for long. */
    private static final String TRANSACTION_SETTINGS =
            "SET LOCAL idle_in_transaction_session_timeout = '30s'; SET LOCAL lock_timeout = '45s'; SET LOCAL jit = off;"
                    // One large page must not take every core from the storing of results.
                    + " SET LOCAL max_parallel_workers_per_gather = 0";

    private static final String SHARE_WRITE_LOCK =
            "SELECT pg_advisory_xact_lock_shared(CAST(CAST('instance' AS regclass) AS bigint))";

    /** Parsing a statement costs more than running it, so all pools share what the parser remembers. */
    private static final SqlParser PARSER = new ColonPrefixSqlParser();

    private final Histogram lockWaits = new Histogram();
    private final Dialect dialect;
    private final HikariDataSource writerPool;
    private final HikariDataSource readerPool;
    private final Jdbi writer;
    private final Jdbi reader;
    private final LongAdder statements = new LongAdder();
    private final ReentrantLock writersInProcess = new ReentrantLock(true);
    /** When a writer last gave up waiting for another program's lock, by {@link System#nanoTime}. Guarded by {@link #writersInProcess}. */
    private long lockedOutAt = System.nanoTime();

    Database(Dialect dialect, DataSource source) {
        this.dialect = dialect;
        writerPool = pool(source, "writer", hasOneWriter() ? 1 : 6);
        readerPool = pool(source, "reader", 6);
        if (hasOneWriter()) {
            // A savepoint's journal would otherwise need room in a temporary directory, which may be on another disk.
            writerPool.setConnectionInitSql("PRAGMA temp_store = MEMORY");
        }

        writer = jdbi(writerPool);
        reader = jdbi(readerPool);
    }

    /** How many statements have been run, not counting batches. */
    public long statements() {
        return statements.sum();
    }

    /** How long writers waited for the write lock. */
    public Histogram lockWaits() {
        return lockWaits;
    }

    private Jdbi jdbi(DataSource pool) {
        return Jdbi.create(pool)
                .setTemplateEngine(TemplateEngine.NOP)
                .setSqlParser(PARSER)
                .registerArgument(new AbstractArgumentFactory<Instant>(Types.BIGINT) {
                    @Override
                    protected Argument build(Instant value, ConfigRegistry config) {
                        return (position, statement, context) -> statement.setLong(position, value.toEpochMilli());
                    }
                })
                .registerColumnMapper(Instant.class, (row, column, context) -> {
                    long millis = row.getLong(column);
                    return row.wasNull() ? null : Instant.ofEpochMilli(millis);
                })
                .define(Dialect.class.getName(), dialect)
                .setSqlLogger(new SqlLogger() {
                    @Override
                    public void logBeforeExecution(StatementContext context) {
                        statements.increment();
                    }
                });
    }

    public Dialect dialect() {
        return dialect;
    }

    public Coordination coordination() {
        return dialect == Dialect.SQLITE ? Coordination.LONE_SERVER : Coordination.SHARED_POSTGRESQL;
    }

    private boolean hasOneWriter() {
        return dialect == Dialect.SQLITE;
    }

    /** Runs queries on one snapshot. */
    public <T> T read(Function<Handle, T> work) {
        return reader.inTransaction(handle -> begin(handle, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; ", work));
    }

    /** Runs a transaction under the write lock. It is on disk when this returns. */
    public <T> T write(Function<Handle, T> work) {
        long asked = System.nanoTime();
        if (!Uninterruptibles.tryLockUninterruptibly(writersInProcess, TURN_WAIT)) {
            throw new ConnectionException(new SQLException("the database is busy"));
        }
        try {
            // Writers that queued behind one that was locked out give up too, or their waits would add up.
            if (lockedOutAt - asked > 0) {
                throw new ConnectionException(new SQLException(LOCKED));
            }
            return writer.inTransaction(handle -> begin(handle, "", started -> {
                takeWriteLock(started);
                lockWaits.add(System.nanoTime() - asked);
                return work.apply(started);
            }));
        } finally {
            writersInProcess.unlock();
        }
    }

    private void takeWriteLock(Handle handle) {
        try {
            handle.execute(dialect.takeWriteLock());
        } catch (JdbiException e) {
            if (describe(e).equals(LOCKED)) {
                lockedOutAt = System.nanoTime();
            }
            throw e;
        }
    }

    public void update(Consumer<Handle> work) {
        write(handle -> {
            work.accept(handle);
            return true;
        });
    }

    /**
     * For storing and compacting results, and for sending alerts. On PostgreSQL any number of these run at once, on any servers, but none beside a {@link #write}.
     * The work must lock the rows that it changes, and take an {@link AdvisoryLock} for what they all share.
     */
    public <T> T writeAlongside(Function<Handle, T> work) {
        long asked = System.nanoTime();
        return hasOneWriter()
                ? write(work)
                : writer.inTransaction(handle -> begin(handle, "", started -> {
                    started.execute(SHARE_WRITE_LOCK);
                    lockWaits.add(System.nanoTime() - asked);
                    return work.apply(started);
                }));
    }

    /** For urgent work that row locks alone make safe, such as claiming a slot. On PostgreSQL it does not wait for the write lock. */
    public <T> T writeAside(Function<Handle, T> work) {
        return hasOneWriter() ? write(work) : writer.inTransaction(handle -> begin(handle, "", work));
    }

    /** Nothing is set for a session, since behind a pooler the next transaction on it may be another program's. */
    private <T> T begin(Handle handle, String isolation, Function<Handle, T> work) {
        if (dialect == Dialect.POSTGRESQL) {
            try (java.sql.Statement statement = handle.getConnection().createStatement()) {
                statement.execute(isolation + TRANSACTION_SETTINGS);
            } catch (SQLException e) {
                throw new ConnectionException(e);
            }
        }
        return work.apply(handle);
    }

    /** Why the database failed, and what to do, for the usual causes. Other causes' messages may name a host, and are for the log alone. */
    public static Optional<Phrase> advice(Throwable failure) {
        String cause = describe(failure);
        if (cause.startsWith(DISK_FULL) || hasState(failure, "53100")) {
            return Optional.of(
                    Phrase.of(
                            "The database's disk is full, or cannot be written. What was stored is safe; make room, and Vitrina goes on."));
        }
        if (cause.equals(LOCKED) || hasState(failure, "55P03")) {
            return Optional.of(
                    Phrase.of("Another program has locked the database. Vitrina continues once the lock is released."));
        }
        if (cause.equals(DAMAGED)) {
            return Optional.of(Phrase.of("The database file is damaged. Restore a backup."));
        }
        // PostgreSQL's classes for a lost connection, and for a server that is shutting down or starting.
        return hasState(failure, "08") || hasState(failure, "57P")
                ? Optional.of(Phrase.of("The database server cannot be reached. Vitrina goes on once it is back."))
                : Optional.empty();
    }

    private static boolean hasState(Throwable failure, String prefix) {
        return Throwables.getCausalChain(failure).stream()
                .anyMatch(it -> it instanceof SQLException sql
                        && Strings.nullToEmpty(sql.getSQLState()).startsWith(prefix));
    }

    /** A database failure in a few words that hold no SQL and no bound value. */
    public static String describe(Throwable failure) {
        Throwable cause = Throwables.getRootCause(failure);
        if (cause instanceof SQLiteException sqlite) {
            return Sqlite.describe(sqlite);
        }
        Throwable reported = Lists.reverse(Throwables.getCausalChain(failure)).stream()
                .filter(SQLException.class::isInstance)
                .findFirst()
                .orElse(cause);
        String message = reported instanceof BatchUpdateException batch && batch.getNextException() != null
                ? batch.getNextException().getMessage()
                : reported.getMessage();
        return CharMatcher.is('.')
                .trimTrailingFrom(requireNonNullElse(message, "")
                        .lines()
                        .findFirst()
                        .orElse(cause.getClass().getSimpleName()));
    }

    @Override
    public void close() {
        readerPool.close();
        writerPool.close();
    }

    private static HikariDataSource pool(DataSource source, String name, int size) {
        HikariDataSource pool = new HikariDataSource();
        pool.setDataSource(source);
        pool.setPoolName(name);
        pool.setMaximumPoolSize(size);
        pool.setMinimumIdle(1);
        pool.setMaxLifetime(0);
        pool.setConnectionTimeout(5000);
        return pool;
    }
}
