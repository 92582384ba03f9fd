package com.vitrinaengine.store.migrations;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.text.ReleasedPhrases;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.flywaydb.core.api.migration.BaseJavaMigration;
import org.flywaydb.core.api.migration.Context;
import tools.jackson.databind.node.ObjectNode;

/**
 * Rewrites the phrases that 0.3.0 and earlier stored, as plain sentences or by their English text, as arrays that begin
 * with an id. It shares {@link ReleasedPhrases} with the probe protocol, in which older probes still send such phrases.
 */
public final class V21__Phrase_ids extends BaseJavaMigration {
    private static final int BATCH = 1000;

    private interface Conversion {
        String of(ResultSet row, String column) throws SQLException;
    }

    @Override
    public void migrate(Context context) throws SQLException {
        Connection connection = context.getConnection();
        Conversion phrase =
                (row, column) -> requireNonNull(Columns.text(ReleasedPhrases.withIds(Columns.phrase(row, column))));
        rewrite(connection, "attempts", "error", phrase);
        rewrite(connection, "deliveries", "error", phrase);
        rewrite(connection, "events", "cause", phrase);
        rewrite(connection, "findings", "message", phrase);
        rewrite(connection, "incidents", "message", phrase);
        rewrite(connection, "instance", "config_problem", phrase);
        rewrite(connection, "mail_routes", "failure", phrase);
        rewrite(connection, "monitor_states", "message", phrase);
        rewrite(connection, "probes", "rdns_why", phrase);
        rewrite(connection, "report_schedules", "problem", phrase);
        rewrite(connection, "heartbeats", "state", (row, column) -> withIds(row.getString(column), "trouble"));
        rewrite(connection, "registrations", "state", (row, column) -> withIds(row.getString(column), "failure"));
    }

    /** Millions of rows share few messages, so each distinct value is converted once, and one statement applies all. */
    private static void rewrite(Connection connection, String table, String column, Conversion conversion)
            throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE TEMP TABLE conversions (old_text TEXT, new_text TEXT)");
            statement.setFetchSize(BATCH);
            try (PreparedStatement insert = connection.prepareStatement("INSERT INTO conversions VALUES (?, ?)");
                    ResultSet row = statement.executeQuery(
                            "SELECT DISTINCT %2$s FROM %1$s WHERE %2$s IS NOT NULL".formatted(table, column))) {
                for (int count = 1; row.next(); count++) {
                    insert.setString(1, row.getString(column));
                    insert.setString(2, conversion.of(row, column));
                    insert.addBatch();
                    if (count % BATCH == 0) {
                        insert.executeBatch();
                    }
                }
                insert.executeBatch();
            }
            statement.execute(
                    "UPDATE %1$s SET %2$s = new_text FROM conversions WHERE %2$s = old_text AND new_text <> old_text"
                            .formatted(table, column));
            statement.execute("DROP TABLE conversions");
        }
    }

    /** Converts one member of a JSON document. A damaged document is left for its reader to report. */
    private static String withIds(String stored, String member) throws SQLException {
        return Columns.orElse(
                () -> {
                    ObjectNode document = (ObjectNode) Json.MAPPER.readTree(stored);
                    if (!document.hasNonNull(member)) {
                        return stored;
                    }
                    Phrase phrase =
                            ReleasedPhrases.withIds(Json.STORED.treeToValue(document.get(member), Phrase.class));
                    return Json.write(document.set(member, Json.STORED.valueToTree(phrase)));
                },
                () -> stored);
    }
}
