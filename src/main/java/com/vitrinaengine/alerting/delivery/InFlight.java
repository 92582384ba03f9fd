package com.vitrinaengine.alerting.delivery;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Collections2;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.vitrinaengine.alerting.queue.QueuedMessage;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.store.AdvisoryLock;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Isolation;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The messages of one lane that are under way, from this server or another. A message stays under way until its outcome
 * is on disk, so a failing database repeats nothing.
 */
final class InFlight {
    private static final Logger LOG = LoggerFactory.getLogger(InFlight.class);

    private final Database database;
    private final Time time;
    private final Duration lease;
    private final Runnable wake;

    /** The attempts in progress, by the message's serial. */
    private final Map<Long, UnderWay> underWay = new ConcurrentHashMap<>();

    private final Queue<Finished> unrecorded = new ConcurrentLinkedQueue<>();

    /** The leases of other servers that this round has met, each with the steady time at which it was first met. */
    private Map<String, Long> foreignLeases = new HashMap<>();

    private Map<String, Long> foreignLeasesBefore = Map.of();

    /**
     * What a message under way counts against.
     *
     * @param server the resource that its lane limits: the receiver's server for an alert, and the channel for mail
     */
    record Place(String server, long workspace) {}

    /** What became of an attempt. */
    interface Completion {
        void record(Handle handle);

        /** For when {@link #record} fails. It stores only what keeps the message from being repeated at once. */
        void recordEssentials(Handle handle);

        /** Called once the outcome is on disk. */
        default void log() {}
    }

    private record UnderWay(Place place, long since) {}

    private record Finished(QueuedMessage message, Completion outcome) {}

    /** @param lease how long an attempt may go unrecorded before its server is taken to have died */
    InFlight(Database database, Time time, Duration lease, Runnable wake) {
        this.database = database;
        this.time = time;
        this.lease = lease;
        this.wake = wake;
    }

    /** Records what has finished, and then lets the lane choose its next messages. */
    <T> T round(Supplier<T> choose) {
        foreignLeasesBefore = foreignLeases;
        foreignLeases = new HashMap<>();
        try {
            recordFinished();
            return choose.get();
        } catch (RuntimeException e) {
            // Leases start anew after a failure of the database: another server could not record its attempt either.
            foreignLeases.clear();
            throw e;
        }
    }

    /** Whether this server or another is sending the message. A lone server's leases are left over from a restart. */
    boolean contains(QueuedMessage message) {
        if (isSending(message.serial())) {
            return true;
        }
        if (message.lease() == null) {
            return false;
        }
        foreignLeases.put(message.lease(), foreignLeasesBefore.getOrDefault(message.lease(), time.steadyMillis()));
        return age(message).compareTo(database.coordination().trustInPeersMark(lease)) < 0;
    }

    /** Whether this server is sending the message with this serial. */
    boolean isSending(long message) {
        return underWay.containsKey(message);
    }

    /** How long a message has been under way. Call it only after {@link #contains} has returned true for the message. */
    Duration age(QueuedMessage message) {
        UnderWay own = underWay.get(message.serial());
        long since = own == null ? requireNonNull(foreignLeases.get(message.lease())) : own.since();
        return Duration.ofMillis(time.steadyMillis() - since);
    }

    /** Counts this server's messages, in a new multiset. */
    <K> Multiset<K> countBy(Function<Place, K> key) {
        return HashMultiset.create(Collections2.transform(underWay.values(), it -> key.apply(it.place())));
    }

    boolean isEmpty() {
        return underWay.isEmpty();
    }

    /** @param sending must complete normally */
    void add(QueuedMessage message, Place place, CompletableFuture<? extends Completion> sending) {
        underWay.put(message.serial(), new UnderWay(place, time.steadyMillis()));
        var unused = sending.thenAccept(outcome -> {
            unrecorded.add(new Finished(message, outcome));
            wake.run();
        });
    }

    void recordFinished() {
        if (unrecorded.isEmpty()) {
            return;
        }
        Isolation.inBatches(
                List.copyOf(unrecorded),
                batch -> {
                    update(handle -> batch.forEach(it -> it.outcome().record(handle)));
                    batch.forEach(this::forget);
                },
                (it, cause) -> {
                    String id = it.message().id();
                    LOG.error("Delivery {} could be recorded only in part", id, cause);
                    update(it.outcome()::recordEssentials);
                    forget(it);
                });
    }

    void update(Consumer<Handle> work) {
        write(handle -> {
            work.accept(handle);
            return true;
        });
    }

    /** Runs beside the storing of results, which a backlog of messages would otherwise hold up. */
    @CanIgnoreReturnValue
    <T> T write(Function<Handle, T> work) {
        return database.writeAlongside(handle -> {
            AdvisoryLock.EVENTS.take(handle);
            return work.apply(handle);
        });
    }

    private void forget(Finished finished) {
        unrecorded.remove(finished);
        underWay.remove(finished.message().serial());
        finished.outcome().log();
    }
}
