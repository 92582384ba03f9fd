package com.vitrinaengine.store;

import org.jdbi.v3.core.Handle;

/** Locks for data that concurrent {@link Database#writeAlongside} transactions share. A lock is held until its transaction ends. */
public enum AdvisoryLock {
    /** Merging results into blocks and summaries. A transaction that needs both locks takes this one first. */
    COMPACTION(1),
    /** Events, deliveries and threads, so that serials are in the order of commits. Also new partitions. */
    EVENTS(2);

    private final int number;

    AdvisoryLock(int number) {
        this.number = number;
    }

    /** SQLite has one writer anyway. */
    public void take(Handle handle) {
        if (Dialect.of(handle) == Dialect.POSTGRESQL) {
            handle.execute("SELECT pg_advisory_xact_lock(CAST(CAST(CAST('instance' AS regclass) AS oid) AS int), "
                    + number + ")");
        }
    }
}
