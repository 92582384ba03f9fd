package com.vitrinaengine.store;

import com.vitrinaengine.core.Clocks;
import com.vitrinaengine.core.Time;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.function.LongSupplier;
import org.jdbi.v3.core.Handle;

/** Everything that a server does differently when other servers, its peers, may be using the same database. */
public sealed interface Coordination {
    /** Whether every slot is claimed in the database. If not, the server notes until when it ran, so that a restart repeats no slot. */
    boolean claimsSlots();

    /** Whether a reading of robots.txt is leased first, and then stored for peers, whose readings are taken over too. */
    boolean sharesRobotsReadings();

    /** Whether one server's run can overlap another's, and so leave no gap in the checks when it ends. */
    boolean runsMayOverlap();

    /** How long a mark that another process left in the database counts as a live peer's. Without peers, it is left from before a restart. */
    Duration trustInPeersMark(Duration ifThereArePeers);

    /** How often the schedule is compared with the stored monitors. */
    Duration scheduleSyncInterval();

    /** How long the schedule may fail to follow the stored monitors before the server calls itself unhealthy. */
    Duration scheduleStaleAfter();

    /** How far this machine's clock is from the one that all servers go by, beyond what the round trip could explain. */
    Duration clockError(Time time);

    /** A number above that of every check which any server has claimed before. Called within the claim's transaction. */
    long nextClaimNumber(Handle handle, LongSupplier ownCounter);

    /** The one server of a SQLite database. */
    record LoneServer() implements Coordination {
        @Override
        public boolean claimsSlots() {
            return false;
        }

        @Override
        public boolean sharesRobotsReadings() {
            return false;
        }

        @Override
        public boolean runsMayOverlap() {
            return false;
        }

        @Override
        public Duration trustInPeersMark(Duration ifThereArePeers) {
            return Duration.ZERO;
        }

        @Override
        public Duration scheduleSyncInterval() {
            return Duration.ofSeconds(1);
        }

        @Override
        public Duration scheduleStaleAfter() {
            return Duration.ofMinutes(2);
        }

        @Override
        public Duration clockError(Time time) {
            return Duration.ZERO;
        }

        @Override
        public long nextClaimNumber(Handle handle, LongSupplier ownCounter) {
            return ownCounter.getAsLong();
        }
    }

    /** Any number of servers on one PostgreSQL database. */
    record SharedPostgresql(Database database) implements Coordination {
        @Override
        public boolean claimsSlots() {
            return true;
        }

        @Override
        public boolean sharesRobotsReadings() {
            return true;
        }

        @Override
        public boolean runsMayOverlap() {
            return true;
        }

        @Override
        public Duration trustInPeersMark(Duration ifThereArePeers) {
            return ifThereArePeers;
        }

        @Override
        public Duration scheduleSyncInterval() {
            return Duration.ofMillis(400);
        }

        @Override
        public Duration scheduleStaleAfter() {
            return Duration.ofMinutes(1);
        }

        @Override
        public Duration clockError(Time time) {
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
    }
}
