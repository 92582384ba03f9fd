package com.vitrinaengine.store;

import com.google.common.base.Preconditions;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.vitrinaengine.core.InvalidInput;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Copies every table of one database into an unused one, in a single transaction: all of it arrives, or nothing. */
public final class Transfer {
    private static final int BATCH = 2000;

    /** Lets the caller create partitions for the rows, and show progress. */
    public interface Observer {
        /** Called before a table's rows are written, with the first column of each. */
        void prepare(Handle target, String table, Set<Object> firstColumn);

        void progress(long done, long total);
    }

    private final Handle source;
    private final Handle target;
    private final Observer observer;
    private long done;
    private long total;

    private Transfer(Handle source, Handle target, Observer observer) {
        this.source = source;
        this.target = target;
        this.observer = observer;
    }

    /** Returns the number of rows. */
    public static long copy(Database sqlite, Database postgresql, Observer observer) {
        return sqlite.read(source -> postgresql.write(target -> new Transfer(source, target, observer).run()));
    }

    private long run() {
        if (target.select("SELECT key_proof IS NOT NULL FROM instance")
                .mapTo(boolean.class)
                .one()) {
            throw new InvalidInput("That database already holds a Vitrina instance. Transfer into a new, empty one.");
        }
        // In the order of their creation, which puts a table after the tables that it refers to.
        List<String> tables = source.select(
                        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name NOT LIKE 'flyway%' ORDER BY rowid")
                .mapTo(String.class)
                .list();
        Lists.reverse(tables).forEach(table -> target.execute("DELETE FROM " + table));
        total = tables.stream().mapToLong(table -> count(source, table)).sum();
        tables.forEach(this::copy);
        return total;
    }

    private void copy(String table) {
        Map<String, String> types = ImmutableMap.copyOf(target.select(
                        "SELECT attname, format_type(atttypid, NULL) FROM pg_attribute WHERE attrelid = CAST(? AS regclass) AND attnum > 0 AND NOT attisdropped ORDER BY attnum",
                        table)
                .map((row, context) -> Map.entry(row.getString(1), row.getString(2)))
                .list());
        String columns = String.join(", ", types.keySet());
        String insert = "INSERT INTO " + table + " (" + columns + ") VALUES ("
                + String.join(", ", Collections.nCopies(types.size(), "?")) + ")";
        List<String> kinds = List.copyOf(types.values());
        source.select("SELECT " + columns + " FROM " + table)
                .map((row, context) -> values(row, kinds))
                .useIterator(rows -> Iterators.partition(rows, BATCH).forEachRemaining(batch -> {
                    observer.prepare(
                            target, table, batch.stream().map(row -> row[0]).collect(Collectors.toSet()));
                    Rows.write(target, insert, batch, row -> row);
                    done += batch.size();
                    observer.progress(done, total);
                }));
        Preconditions.checkState(count(target, table) == count(source, table), "The copy of %s is incomplete", table);
        if (types.containsKey("serial")) {
            target.execute(
                    "SELECT setval(pg_get_serial_sequence(?, 'serial'), GREATEST(MAX(serial), 1)) FROM " + table,
                    table);
        }
    }

    private static @Nullable Object[] values(ResultSet row, List<String> types) throws SQLException {
        @Nullable Object[] values = new Object[types.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = row.getObject(i + 1) == null
                    ? null
                    : switch (types.get(i)) {
                        case "boolean" -> row.getBoolean(i + 1);
                        case "bigint", "integer" -> row.getLong(i + 1);
                        default -> row.getObject(i + 1);
                    };
        }
        return values;
    }

    private static long count(Handle handle, String table) {
        return handle.select("SELECT COUNT(*) FROM " + table).mapTo(long.class).one();
    }
}
