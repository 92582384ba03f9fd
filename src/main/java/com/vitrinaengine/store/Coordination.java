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
    LONE_SERVER(Duration.ofSeconds(1), Duration.ofMinutes(2)) {
        @Override
        public Duration clockError(Database database, Time time) {
            return Duration.ZERO;
        }

        @Override
        public long nextClaimNumber(Handle handle, LongSupplier ownCounter) {
            return ownCounter.getAsLong();
        }
    },

    /** Any number of servers on one PostgreSQL database. */
    SHARED_POSTGRESQL(Duration.ofMillis(400), Duration.ofMinutes(1)) {
        @Override
        public Duration clockError(Database database, Time time) {
            return database.read(handle -> {
                Instant before = time.now();
                Instant databaseClock = handle.select("SELECT clock_timestamp()")
                        .mapTo(OffsetDateTime.class)
                        .one()
                        .toInstant();
                return Clocks.error(before, databaseClock, time.now());
            });
        }

        /** No transaction waits for a sequence, as it would for a row. */
        @Override
        public long nextClaimNumber(Handle handle, LongSupplier ownCounter) {
            return handle.select("SELECT sequence + nextval('claim_numbers') FROM instance")
                    .mapTo(long.class)
                    .one();
        }
    };

    /** How often the schedule is compared with the stored monitors. */
    public final Duration scheduleSyncInterval;

    /** How long the schedule may fail to follow the stored monitors before the server calls itself unhealthy. */
    public final Duration scheduleStaleAfter;

    Coordination(Duration scheduleSyncInterval, Duration scheduleStaleAfter) {
        this.scheduleSyncInterval = scheduleSyncInterval;
        this.scheduleStaleAfter = scheduleStaleAfter;
    }

    /** How far this machine's clock is from the one that all servers go by, beyond what the round trip could explain. */
    public abstract Duration clockError(Database database, Time time);

    /** A number above that of every check which any server has claimed before. Called within the claim's transaction. */
    public abstract long nextClaimNumber(Handle handle, LongSupplier ownCounter);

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

    /** How long a mark that another process left in the database counts as a live peer's. Without peers, it is left from before a restart. */
    public Duration trustInPeersMark(Duration ifThereArePeers) {
        return this == SHARED_POSTGRESQL ? ifThereArePeers : Duration.ZERO;
    }
}
