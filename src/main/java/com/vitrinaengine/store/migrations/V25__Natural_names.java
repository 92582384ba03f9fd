package com.vitrinaengine.store.migrations;

import com.vitrinaengine.core.Names;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.Map;
import org.flywaydb.core.api.migration.BaseJavaMigration;
import org.flywaydb.core.api.migration.Context;

/** Stores the keys by which monitors are searched and sorted. It may call {@link Names}, whose results a test pins. */
public final class V25__Natural_names extends BaseJavaMigration {
    @Override
    public void migrate(Context context) throws SQLException {
        Connection connection = context.getConnection();
        // SQLite compares bytes. PostgreSQL does so only when told to, and otherwise follows the database's locale.
        String collation =
                connection.getMetaData().getDatabaseProductName().equals("PostgreSQL") ? " COLLATE \"C\"" : "";
        try (Statement statement = connection.createStatement()) {
            statement.execute("ALTER TABLE monitors ADD COLUMN sort_name TEXT" + collation + " NOT NULL DEFAULT ''");
        }
        try (PreparedStatement update =
                connection.prepareStatement("UPDATE monitors SET folded_name = ?, sort_name = ? WHERE serial = ?")) {
            long last = 0;
            for (Map<Long, String> names = namesAfter(connection, last);
                    !names.isEmpty();
                    names = namesAfter(connection, last)) {
                for (Map.Entry<Long, String> monitor : names.entrySet()) {
                    last = monitor.getKey();
                    update.setString(1, Names.fold(monitor.getValue()));
                    update.setString(2, Names.sortKey(monitor.getValue()));
                    update.setLong(3, last);
                    update.addBatch();
                }
                update.executeBatch();
            }
        }
    }

    /** The names of the next thousand monitors, in the order of their serials. */
    private static Map<Long, String> namesAfter(Connection connection, long serial) throws SQLException {
        Map<Long, String> names = new LinkedHashMap<>();
        try (PreparedStatement select = connection.prepareStatement(
                "SELECT serial, name FROM monitors WHERE serial > ? ORDER BY serial LIMIT 1000")) {
            select.setLong(1, serial);
            try (ResultSet row = select.executeQuery()) {
                while (row.next()) {
                    names.put(row.getLong("serial"), row.getString("name"));
                }
            }
        }
        return names;
    }
}
