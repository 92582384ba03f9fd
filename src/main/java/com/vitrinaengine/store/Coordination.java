package com.vitrinaengine.store;

import com.vitrinaengine.core.Clocks;
import com.vitrinaengine.core.Time;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.function.LongSupplier;
import org.jdbi.v3.core.Handle;

/** Everything that a server does differently when other servers, its peers, may be using the same database. */
public enum Coordination {
    /** The one server of a SQLite database. */
    LONE_SERVER(Duration.ofSeconds(1), Duration.ofMinutes(2)),
    /** Any number of servers on one PostgreSQL database. */
    SHARED_POSTGRESQL(Duration.ofMillis(400), Duration.ofMinutes(1));

    /** How often the schedule is compared with the stored monitors. */
    public final Duration scheduleSyncInterval;

    /** How long the schedule may fail to follow the stored monitors before the server calls itself unhealthy. */
    public final Duration scheduleStaleAfter;

    Coordination(Duration scheduleSyncInterval, Duration scheduleStaleAfter) {
        this.scheduleSyncInterval = scheduleSyncInterval;
        this.scheduleStaleAfter = scheduleStaleAfter;
    }

    /** How far this machine's clock is from the one that all servers go by, beyond what the round trip could explain. */
    public Duration clockError(Database database, Time time) {
        if (this == LONE_SERVER) {
            return Duration.ZERO;
        }
        return database.read(handle -> {
            Instant before = time.now();
            OffsetDateTime databaseClock = handle.select("SELECT clock_timestamp()")
                    .mapTo(OffsetDateTime.class)
                    .one();
            return Clocks.error(before, databaseClock.toInstant(), time.now());
        });
    }

    /** A number above that of every check which any server has claimed before. Called within the claim's transaction. */
    public long nextClaimNumber(Handle handle, LongSupplier ownCounter) {
        if (this == LONE_SERVER) {
            return ownCounter.getAsLong();
        }
        // No transaction waits for a sequence, as it would for a row.
        return handle.select("SELECT sequence + nextval('claim_numbers') FROM instance")
                .mapTo(long.class)
                .one();
    }

    /** Whether every slot is claimed in the database. If not, the server notes until when it ran, so that a restart repeats no slot. */
    public boolean claimsSlots() {
        return this == SHARED_POSTGRESQL;
    }

    /** Whether a reading of robots.txt is leased first, and then stored for peers, whose readings are taken over too. */
    public boolean sharesRobotsReadings() {
        return this == SHARED_POSTGRESQL;
    }

    /** Whether one server's run can overlap another's, and so leave no gap in the checks when it ends. */
    public boolean runsMayOverlap() {
        return this == SHARED_POSTGRESQL;
    }

    /** How long a row that another process last updated counts as a live peer's. A lone server finds only rows from before its restart. */
    public Duration trustInPeersMark(Duration ifThereArePeers) {
        return this == SHARED_POSTGRESQL ? ifThereArePeers : Duration.ZERO;
    }
}
