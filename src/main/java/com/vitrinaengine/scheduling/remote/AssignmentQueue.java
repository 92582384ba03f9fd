package com.vitrinaengine.scheduling.remote;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import com.vitrinaengine.check.robots.RobotsFetcher;
import com.vitrinaengine.core.schedule.SlotPhase;
import com.vitrinaengine.probes.Location;
import com.vitrinaengine.scheduling.robots.RobotsRefresher;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Rows;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;

/** The work that was given to remote probes. Each batch is handed out once, and each assignment in it is reported once. */
public final class AssignmentQueue {
    static final int BATCHES_AT_ONCE = 8;

    static final long ROBOTS_USEFUL_MILLIS = 10_000;
    private static final int BATCH_SIZE = 500;

    /** If a batch stays useful for this long, none of its slots has come yet. */
    private static final long IN_GOOD_TIME_MILLIS = 1000 + SlotPhase.TOLERANCE;

    /** How long a probe that was cut off may take to bring its results. */
    private static final Duration KEPT = Duration.ofDays(1);

    private AssignmentQueue() {}

    /** @param startBy the time after which none of the assignments can be begun */
    public static void add(Handle handle, Location location, long startBy, List<StoredAssignment> assignments) {
        Rows.write(
                handle,
                "INSERT INTO assignment_batches (probe, start_by, taken, assignments, reported) VALUES (?, ?, FALSE, ?, ?)",
                Lists.partition(assignments, BATCH_SIZE),
                part -> Rows.of(location.serial(), startBy, Json.write(part), new byte[0]));
    }

    public static void addRobotsReadings(
            Handle handle, Location reader, List<RobotsRefresher.PendingReading> readings, long now) {
        add(
                handle,
                reader,
                now + ROBOTS_USEFUL_MILLIS,
                Lists.transform(
                        readings,
                        it -> StoredAssignment.forRobots(
                                it.origin().key,
                                RobotsFetcher.firstRequest(it.check(), it.timeout(), Duration.ZERO),
                                new StoredAssignment.RobotsFetch(now, 0, null))));
    }

    /**
     * Takes some of a probe's waiting batches. They are never handed out again, even if the answer does not reach the probe.
     * The batch that is due soonest comes first, but batches that may arrive too late come last. Ties are broken at random,
     * so that a server which cannot keep up does not always leave the same sites out.
     */
    static Map<Long, List<StoredAssignment>> take(Database database, Location location, Instant now) {
        String waiting = " WHERE probe = ? AND start_by >= ? AND NOT taken";
        if (!database.read(handle -> handle.select(
                        "SELECT EXISTS (SELECT 1 FROM assignment_batches" + waiting + ")",
                        location.serial(),
                        now.toEpochMilli())
                .mapTo(boolean.class)
                .one())) {
            return Map.of();
        }
        return decode(database.writeAside(handle -> stored(
                handle,
                "WITH chosen AS MATERIALIZED (SELECT serial FROM assignment_batches" + waiting
                        + " ORDER BY start_by < ?, start_by, RANDOM() LIMIT ?)"
                        + " UPDATE assignment_batches SET taken = TRUE WHERE NOT taken AND serial IN (SELECT serial FROM chosen) RETURNING serial, assignments",
                location.serial(),
                now.toEpochMilli(),
                now.toEpochMilli() + IN_GOOD_TIME_MILLIS,
                BATCHES_AT_ONCE)));
    }

    /** Of these batches, those that were handed to this probe and are not fully reported. */
    static Map<Long, List<StoredAssignment>> givenTo(Database database, Location location, Set<Long> batches) {
        return decode(database.read(handle -> stored(
                handle,
                "SELECT serial, assignments FROM assignment_batches WHERE probe + 0 = ? AND taken AND serial "
                        + Dialect.of(handle).inNumbers(),
                location.serial(),
                batches.toString())));
    }

    /** The assignments of one second that a probe has fetched and not reported. */
    public static List<StoredAssignment> unreported(Database database, long startBy) {
        return database
                .read(handle -> handle.select(
                                "SELECT assignments, reported FROM assignment_batches WHERE probe IN (SELECT serial FROM probes) AND start_by = ? AND taken",
                                startBy)
                        .map((row, context) -> {
                            StoredAssignment[] assignments =
                                    Json.MAPPER.readValue(row.getString("assignments"), StoredAssignment[].class);
                            BitSet reported = BitSet.valueOf(requireNonNullElse(row.getBytes("reported"), new byte[0]));
                            return IntStream.range(0, assignments.length)
                                    .filter(i -> !reported.get(i))
                                    .mapToObj(i -> assignments[i])
                                    .toList();
                        })
                        .list())
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    /** Marks assignments as reported, and returns those that were not marked before. */
    static BitSet markReported(Handle handle, long batch, int size, BitSet assignments) {
        Optional<BitSet> before = handle.select(
                        "SELECT reported FROM assignment_batches WHERE serial = ?"
                                + Dialect.of(handle).forUpdate(),
                        batch)
                .map((row, context) -> BitSet.valueOf(requireNonNullElse(row.getBytes("reported"), new byte[0])))
                .findOne();
        BitSet fresh = new BitSet();
        before.ifPresent(reported -> {
            fresh.or(assignments);
            fresh.andNot(reported);
            reported.or(assignments);
            if (reported.cardinality() == size) {
                handle.execute("DELETE FROM assignment_batches WHERE serial = ?", batch);
            } else {
                handle.execute(
                        "UPDATE assignment_batches SET reported = ? WHERE serial = ?", reported.toByteArray(), batch);
            }
        });
        return fresh;
    }

    public static void prune(Database database, Instant now) {
        database.writeAside(handle -> handle.execute(
                "DELETE FROM assignment_batches WHERE start_by < ? OR (NOT taken AND start_by < ?)",
                now.minus(KEPT).toEpochMilli(),
                now.minusSeconds(60).toEpochMilli()));
    }

    private static List<Map.Entry<Long, String>> stored(Handle handle, String query, Object... values) {
        return handle.select(query, values)
                .map((row, context) -> Map.entry(row.getLong("serial"), row.getString("assignments")))
                .list();
    }

    private static Map<Long, List<StoredAssignment>> decode(List<Map.Entry<Long, String>> stored) {
        return stored.stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        batch -> List.of(Json.MAPPER.readValue(batch.getValue(), StoredAssignment[].class))));
    }
}
