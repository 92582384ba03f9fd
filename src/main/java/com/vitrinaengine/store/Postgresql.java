package com.vitrinaengine.store;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.postgresql.PGConnection;
import org.postgresql.ds.PGSimpleDataSource;

/** Opens a PostgreSQL database. Its URL may hold a password, so no message repeats it. */
public final class Postgresql {
    private static final int OLDEST_VERSION = 15;

    static {
        // The driver would log a URL that it cannot parse.
        java.util.logging.LogManager.getLogManager().reset();
    }

    private Postgresql() {}

    /** Throws unless the database holds an instance. Unlike {@link #open}, it creates nothing. */
    public static void requireInstance(String url) {
        try (Connection connection = source(url).getConnection();
                ResultSet tables = connection.getMetaData().getTables(null, connection.getSchema(), "instance", null)) {
            if (!tables.next()) {
                throw new InvalidInput("There is no instance in that database. `vitrina serve` makes one.");
            }
        } catch (SQLException e) {
            throw unopenable(e);
        }
    }

    private static InvalidInput unopenable(Exception cause) {
        return InvalidInput.of("The database cannot be opened: {0}.", Database.describe(cause));
    }

    private static PGSimpleDataSource source(String url) {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setApplicationName("vitrina");
        source.setReWriteBatchedInserts(true);
        source.setLogServerErrorDetail(false);
        source.setTcpKeepAlive(true);
        source.setSocketTimeout(90);
        if (url.matches("[^?]*@.*") || org.postgresql.Driver.parseURL(url, null) == null) {
            throw new InvalidInput(
                    "--database", "Write it like jdbc:postgresql://HOST:5432/NAME?user=USER&password=PASSWORD.");
        }
        source.setUrl(url);

        return source;
    }

    public static Database open(String url) {
        PGSimpleDataSource source = source(url);
        try (Connection connection = source.getConnection()) {
            if (connection.getMetaData().getDatabaseMajorVersion() < OLDEST_VERSION) {
                throw InvalidInput.of("Vitrina needs PostgreSQL {0} or later.", OLDEST_VERSION);
            }
            requireOwnSchema(connection);
            if (isPooled(connection) && !url.contains("prepareThreshold=")) {
                // A statement that was prepared on one of the pooler's connections is unknown on the next.
                source.setPrepareThreshold(0);
            }
        } catch (SQLException e) {
            throw unopenable(e);
        }
        try {
            Flyway flyway = Flyway.configure()
                    .dataSource(source)
                    .locations(Dialect.POSTGRESQL.migrations())
                    .group(true) // An upgrade that fails leaves the database as the old version had it.
                    .load();
            flyway.migrate();
            if (!flyway.info().current().getState().isResolved()) {
                throw new InvalidInput("The database was written by a newer Vitrina. Upgrade this one.");
            }
        } catch (FlywayException e) {
            throw unopenable(e);
        }
        return new Database(Dialect.POSTGRESQL, source);
    }

    /** A pooler such as PgBouncer gives its clients a process id of its own making. */
    private static boolean isPooled(Connection connection) throws SQLException {
        return Integer.parseInt(value(connection, "SELECT pg_backend_pid()"))
                != connection.unwrap(PGConnection.class).getBackendPID();
    }

    /** An empty history of migrations is what another server has made while it sets the schema up. */
    private static void requireOwnSchema(Connection connection) throws SQLException {
        String foreign = value(connection, """
                SELECT COALESCE(string_agg(tablename, ', '), '') FROM (SELECT tablename FROM pg_tables
                  WHERE schemaname = current_schema() AND tablename <> 'flyway_schema_history'
                  AND NOT EXISTS (SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'robots_leases')
                  ORDER BY 1 LIMIT 3) some_tables""");
        if (!foreign.isEmpty()) {
            throw InvalidInput.of(
                    "That database holds another program's tables, such as {0}, and nothing was changed. Give Vitrina a database of its own, or run CREATE SCHEMA vitrina and add &currentSchema=vitrina to --database.",
                    Text.clean(foreign, 200));
        }
    }

    private static String value(Connection connection, String query) throws SQLException {
        try (java.sql.Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            row.next();
            return row.getString(1);
        }
    }
}
