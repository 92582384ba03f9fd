package com.vitrinaengine.history;

import com.vitrinaengine.core.Time;
import com.vitrinaengine.store.Database;
import java.time.Duration;
import org.jdbi.v3.core.Handle;

/** Removes history that is too old or whose monitor was deleted, in steps small enough to hold nothing up. */
public record Eraser(Database database, Retention retention, Time time) {
    private static final int ROWS_PER_STEP = 2000;

    /** Does one step of expiry, and returns false if there was nothing to do. */
    public boolean expire() {
        long dailyCutoff = cutoff(retention.daily());
        return (Partitions.areUsed(database.dialect())
                        && Partitions.dropOne(database, Tier.RESULTS, this::firstTickInUse))
                || expire(Tier.BLOCKS, cutoff(retention.results()))
                || expire(Tier.FINDINGS, findingsCutoff())
                || expire(Tier.HOURLY, cutoff(retention.hourly()))
                || expire(Tier.DAILY, dailyCutoff)
                || deleteSomePeriods("ended_at < ?", dailyCutoff);
    }

    /** Removes all history of a monitor. */
    public void erase(long monitor) {
        for (Tier tier : Tier.values()) {
            database.update(handle -> tier.deleteAllOf(handle, monitor));
        }
        boolean more = true;
        while (more) {
            more = deleteSomePeriods("monitor = ?", monitor);
        }
    }

    /** Deletes one step's worth of spans or incidents, and returns false if none matched. */
    private boolean deleteSomePeriods(String condition, long value) {
        return deleteSome("spans", "monitor, state, ended_at, started_at", condition, value)
                || deleteSome("maintenance_spans", "monitor, ended_at", condition, value)
                || deleteSome("declared_spans", "monitor, ended_at", condition, value)
                || deleteSome("incidents", "serial", condition, value);
    }

    private long cutoff(Duration kept) {
        return time.now().minus(kept).toEpochMilli();
    }

    /** Results that await compaction still need their findings. */
    private long findingsCutoff() {
        long cutoff = cutoff(retention.results());
        return database.read(Tier.RESULTS::oldest)
                .map(tick -> Math.min(cutoff, tick * Tier.RESULTS.millis))
                .orElse(cutoff);
    }

    /** Compaction empties the partitions of results. The empty ones before this tick are dropped. */
    private long firstTickInUse(Handle handle) {
        return Math.min(
                Tier.RESULTS.period(time.now()), Tier.RESULTS.oldest(handle).orElse(Long.MAX_VALUE));
    }

    private boolean expire(Tier tier, long cutoff) {
        if (Partitions.areUsed(database.dialect())) {
            return Partitions.dropOne(database, tier, handle -> tier.period(cutoff));
        }
        return deleteSome(tier.table, tier.column + ", monitor", tier.column + " < ?", tier.period(cutoff));
    }

    private boolean deleteSome(String table, String key, String condition, long value) {
        String some = "SELECT " + key + " FROM " + table + " WHERE " + condition + " LIMIT " + ROWS_PER_STEP;
        return database.read(handle -> handle.select("SELECT EXISTS (" + some + ")", value)
                        .mapTo(boolean.class)
                        .one())
                && database.write(handle -> handle.execute(
                                "DELETE FROM " + table + " WHERE (" + key + ") IN (" + some + ")", value))
                        > 0;
    }
}
