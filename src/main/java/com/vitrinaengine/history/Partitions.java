package com.vitrinaengine.history;

import com.vitrinaengine.store.AdvisoryLock;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Dialect;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import org.jdbi.v3.core.Handle;

/** On PostgreSQL each tier is a partitioned table, so that expiry drops a table instead of deleting its rows. */
public final class Partitions {
    /** A partition that another session, such as a backup, is reading is dropped later. */
    private static final String NOT_IN_USE =
            " AND NOT EXISTS (SELECT 1 FROM pg_locks WHERE relation = inhrelid AND pid <> pg_backend_pid() AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))";

    private Partitions() {}

    static boolean areUsed(Dialect dialect) {
        return dialect == Dialect.POSTGRESQL;
    }

    /** Makes the partitions for rows that are about to be copied into a table. Other tables than the tiers' need none. */
    public static void prepare(Handle handle, String table, Set<Object> periods) {
        Arrays.stream(Tier.values())
                .filter(tier -> tier.table.equals(table))
                .forEach(tier -> ensure(handle, tier, periods.stream().mapToLong(Long.class::cast)));
    }

    static void ensure(Handle handle, Tier tier, List<Results.NewResult> results) {
        LongStream periods =
                results.stream().mapToLong(it -> tier.period(it.result().at()));
        ensure(handle, tier, periods);
    }

    /** Makes the partitions that these periods need. */
    static void ensure(Handle handle, Tier tier, LongStream periods) {
        if (areUsed(Dialect.of(handle))) {
            periods.map(period -> period - Math.floorMod(period, tier.periodsPerPartition))
                    .distinct()
                    .forEach(first -> createIfMissing(handle, tier, first));
        }
    }

    /** Attaching a partition, unlike creating it in place, does not block readers. */
    private static void createIfMissing(Handle handle, Tier tier, long first) {
        String name = tier.table + "_" + first;
        if (handle.select("SELECT to_regclass(?) IS NULL", name)
                .mapTo(boolean.class)
                .one()) {
            // Another transaction may be making it.
            AdvisoryLock.EVENTS.take(handle);
            if (!names(handle, tier, "").contains(name)) {
                handle.execute("CREATE TABLE " + name + " (LIKE " + tier.table + ")");
                handle.execute("ALTER TABLE " + tier.table + " ATTACH PARTITION " + name + " FOR VALUES FROM (" + first
                        + ") TO (" + (first + tier.periodsPerPartition) + ")");
            }
        }
    }

    /** Drops one partition that lies wholly before a period, and returns false if there was none. */
    static boolean dropOne(Database database, Tier tier, ToLongFunction<Handle> before) {
        Function<Handle, Optional<String>> expired = handle -> {
            long limit = before.applyAsLong(handle);

            return names(handle, tier, NOT_IN_USE).stream()
                    .filter(name ->
                            Long.parseLong(name.substring(tier.table.length() + 1)) + tier.periodsPerPartition <= limit)
                    .findAny();
        };
        return database.read(expired).isPresent()
                && database.write(handle -> {
                    // Behind a long reader, such as a backup, this gives up rather than hold up the writing of results.
                    handle.execute("SET LOCAL lock_timeout = '500ms'");
                    return expired.apply(handle)
                            .map(name -> handle.execute("DROP TABLE " + name))
                            .isPresent();
                });
    }

    private static List<String> names(Handle handle, Tier tier, String condition) {
        return handle.select(
                        "SELECT relname FROM pg_inherits JOIN pg_class ON oid = inhrelid WHERE inhparent = CAST(? AS regclass)"
                                + condition,
                        tier.table)
                .mapTo(String.class)
                .list();
    }
}
