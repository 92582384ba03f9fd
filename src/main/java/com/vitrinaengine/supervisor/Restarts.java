package com.vitrinaengine.supervisor;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.alerting.event.Event;
import com.vitrinaengine.alerting.event.EventDetails;
import com.vitrinaengine.alerting.routing.AlertRouter;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.state.EventType;
import com.vitrinaengine.runtime.Loop;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Randoms;
import com.vitrinaengine.text.Units;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jspecify.annotations.Nullable;

/**
 * Announces a period in which no server ran, after a crash or a long stop. Each server keeps a row in {@code
 * server_runs} with the time at which it was last alive, and marks that row when it stops cleanly.
 */
public final class Restarts implements AutoCloseable {
    private static final long MARK_EVERY_MILLIS = 10_000;
    /** Another server whose row has not changed for this long has died. */
    private static final Duration DEAD_AFTER = Duration.ofSeconds(30);

    private static final Duration LONG_STOP = Duration.ofMinutes(5);

    private final Database database;
    private final Time time;
    private final String id = Randoms.id("run");
    private final Instant startedAt;
    /** For each other server's row, the time by the steady clock at which its present value was first seen. */
    private Map<Run, Long> unchangedSince = Map.of();

    private @Nullable Long markedAt;

    private record Run(String id, Instant startedAt, Instant aliveAt, boolean stopped) {
        boolean outlived(Run other) {
            return startedAt.isBefore(other.aliveAt) && !aliveAt.isBefore(other.aliveAt);
        }
    }

    public Restarts(Database database, Time time) {
        this.database = database;
        this.time = time;
        startedAt = time.now();
    }

    /** Marks this server alive, and closes the runs of servers that have stopped or died, announcing any gap. */
    public void follow() {
        long steady = time.steadyMillis();
        if (markedAt != null && steady - markedAt < MARK_EVERY_MILLIS) {
            return;
        }
        // Forgotten if the database fails: the other servers could not have marked their rows either.
        Map<Run, Long> earlier = unchangedSince;
        unchangedSince = Map.of();
        List<Run> runs = database.writeAlongside(handle -> {
            mark(handle, false);
            return runs(handle);
        });
        Map<Run, Long> since = Maps.toMap(runs, run -> earlier.getOrDefault(run, steady));
        for (Run run : runs) {
            boolean silent = steady - requireNonNull(since.get(run))
                    >= database.coordination().trustInPeersMark(DEAD_AFTER).toMillis();
            if (!run.id().equals(id) && (run.stopped() || silent)) {
                database.update(handle -> closeRun(handle, run));
            }
        }
        unchangedSince = since;
        markedAt = steady;
    }

    /**
     * Marks the clean stop. A server that never reached {@link #follow} has no row, so the next gap is counted from the
     * server before it.
     */
    @Override
    public void close() {
        if (markedAt != null) {
            Loop.every(Duration.ZERO, "noting the stop", () -> database.update(handle -> mark(handle, true)))
                    .runOnce();
        }
    }

    private void mark(Handle handle, boolean stopped) {
        handle.execute(
                "INSERT INTO server_runs (id, started_at, alive_at, stopped) VALUES (?, ?, ?, ?)"
                        + " ON CONFLICT (id) DO UPDATE SET alive_at = excluded.alive_at, stopped = excluded.stopped",
                id,
                startedAt,
                time.now(),
                stopped);
    }

    private void closeRun(Handle handle, Run ended) {
        if (handle.execute("DELETE FROM server_runs WHERE id = ? AND alive_at = ?", ended.id(), ended.aliveAt()) == 0) {
            return;
        }
        List<Run> others = runs(handle);
        if (database.coordination().runsMayOverlap() && others.stream().anyMatch(other -> other.outlived(ended))) {
            return;
        }
        Instant until = others.stream()
                .map(Run::startedAt)
                .filter(start -> !start.isBefore(ended.aliveAt()))
                .min(Comparator.naturalOrder())
                .orElse(ended.aliveAt());
        if (!ended.stopped() || Duration.between(ended.aliveAt(), until).compareTo(LONG_STOP) >= 0) {
            AlertRouter.route(handle, List.of(restarted(handle, ended, until)), time.now());
        }
    }

    private Event restarted(Handle handle, Run ended, Instant until) {
        ZoneId zone =
                Workspaces.bySerial(handle, Workspaces.FIRST).preferences().zone();
        Phrase how = ended.stopped()
                ? Phrase.of("Vitrina had been stopped.")
                : Phrase.of(
                        "Vitrina did not shut down cleanly: it crashed, was killed, lost power, or could not write to its database as it stopped.");
        Phrase gap = Phrase.of(
                "Nothing was recorded for {0}, beginning on {1}.",
                Units.between(ended.aliveAt(), until), Units.moment(ended.aliveAt(), zone));
        EventDetails details = new EventDetails.OfInstance(how.then(gap), ended.aliveAt(), until, null, null);
        return Event.of(
                Workspaces.FIRST, EventType.INSTANCE_RESTARTED, time.now(), EventDetails.OfInstance.SUBJECT, details);
    }

    private static List<Run> runs(Handle handle) {
        return handle.select("SELECT * FROM server_runs ORDER BY alive_at")
                .map(ConstructorMapper.of(Run.class))
                .list();
    }
}
