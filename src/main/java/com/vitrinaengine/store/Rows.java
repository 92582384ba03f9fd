package com.vitrinaengine.store;

import com.google.common.collect.Iterables;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.UnableToExecuteStatementException;
import org.jspecify.annotations.Nullable;

/**
 * Runs one statement for many rows. It goes straight to JDBC, because binding by name through Jdbi costs more than
 * SQLite's own work on the paths that run once per check.
 */
public final class Rows {
    private Rows() {}

    public static <T> void write(
            Handle handle, String sql, Collection<T> items, Function<T, @Nullable Object[]> values) {
        if (items.isEmpty()) {
            return;
        }
        try (PreparedStatement statement = handle.getConnection().prepareStatement(sql)) {
            for (List<T> part : Iterables.partition(items, 1000)) {
                for (T item : part) {
                    @Nullable Object[] row = values.apply(item);
                    for (int i = 0; i < row.length; i++) {
                        statement.setObject(i + 1, row[i]);
                    }
                    statement.addBatch();
                }
                statement.executeBatch();
            }
        } catch (SQLException e) {
            throw new UnableToExecuteStatementException(e, null);
        }
    }

    public static @Nullable Object[] of(@Nullable Object... values) {
        return values;
    }
}
