package com.vitrinaengine.engine;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.core.schedule.Grid;
import com.vitrinaengine.core.schedule.Timetable;
import com.vitrinaengine.monitors.Catalogue;
import com.vitrinaengine.monitors.Watched;
import com.vitrinaengine.store.Database;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;

/** Keeps the schedule in step with the stored monitors, and gives new URLs their slots. A grid is stored before it is used. */
final class Roster {
    private static final int BATCH = 2000;

    /** Up to this many new URLs are checked as soon as their robots.txt is read; more are spread over minutes. */
    private static final int SMALL_BATCH = 100;

    private static final long STAGGER_MILLIS = 20;

    /** Time to store the grids before their first slot comes. */
    private static final long HEAD_START_MILLIS = 150;

    private static final long LARGE_HEAD_START_MILLIS = RobotsKeeper.LEAD_MILLIS + 3000;
    private static final long SWEEP_EVERY_MILLIS = Duration.ofMinutes(30).toMillis();

    private final Database database;
    private final Catalogue catalogue;
    private final Schedule schedule;
    private final RobotsKeeper robots;
    private final Time time;
    private final Runnable wake;
    private final List<Target> unplaced = new ArrayList<>();
    private final List<Target> gridless = new ArrayList<>();
    private final Queue<Target> ready = new ConcurrentLinkedQueue<>();
    private final Set<String> removedSinceSweep = new HashSet<>();
    private final LongConsumer networkSeen;
    private volatile long revision;
    private long lastSweep;
    private long lastEarlySlot;

    Roster(
            Database database,
            Catalogue catalogue,
            Schedule schedule,
            RobotsKeeper robots,
            Time time,
            Runnable wake,
            LongConsumer networkSeen) {
        this.database = database;
        this.catalogue = catalogue;
        this.schedule = schedule;
        this.robots = robots;
        this.time = time;
        this.wake = wake;
        this.networkSeen = networkSeen;
        lastSweep = time.steadyMillis();
    }

    /** How far the monitors' changes have been read. */
    long revision() {
        return revision;
    }

    /** Each stage keeps its work until it has succeeded, so a failing database only delays it. */
    void sync() {
        boolean more = true;
        while (more) {
            List<Watched> changes = catalogue.changedSince(revision, BATCH);
            more = changes.size() == BATCH;
            if (!changes.isEmpty()) {
                Schedule.Turnover turnover = schedule.apply(changes);
                unplaced.addAll(turnover.added());
                turnover.removed().forEach(url -> removedSinceSweep.add(url.toString()));
                revision = changes.get(changes.size() - 1).monitor().revision();
            }
            restoreKnown();
        }
        placeNew();
        placeReady();
        if (time.steadyMillis() - lastSweep > SWEEP_EVERY_MILLIS) {
            sweep();
        }
    }

    private void restoreKnown() {
        if (unplaced.isEmpty()) {
            return;
        }
        Map<String, Grid> stored = database.read(handle -> {
            ScheduleRows.restore(handle, unplaced, Timetable.Moment.of(time));
            return ScheduleRows.grids(handle, unplaced);
        });
        for (Target target : unplaced) {
            Grid grid = stored.get(target.url.toString());
            networkSeen.accept(target.origin.network);
            if (grid == null) {
                gridless.add(target);
            } else {
                schedule.place(target, grid, false);
            }
        }
        unplaced.clear();
    }

    private void placeNew() {
        if (gridless.size() > SMALL_BATCH) {
            long start = earliest() + LARGE_HEAD_START_MILLIS;
            // In the order of the monitors, which keeps the writes of each second together on disk.
            store(gridless, index -> Grid.spread(start, index, gridless.size()));
        } else {
            for (Target target : gridless) {
                var unused = robots.readFirst(target).thenRun(() -> {
                    ready.add(target);
                    wake.run();
                });
            }
        }
        gridless.clear();
    }

    private void placeReady() {
        List<Target> targets = List.copyOf(ready);
        if (targets.isEmpty()) {
            return;
        }
        long earliest = earliest() + HEAD_START_MILLIS;
        long start = lastEarlySlot > earliest && lastEarlySlot < earliest + 3000 ? lastEarlySlot : earliest;
        store(targets, index -> Grid.from(start + index * STAGGER_MILLIS));
        lastEarlySlot = start + targets.size() * STAGGER_MILLIS;
        targets.forEach(target -> ready.remove());
    }

    private long earliest() {
        return Math.max(time.now().toEpochMilli(), schedule.hand());
    }

    private void store(List<Target> targets, IntFunction<Grid> gridAt) {
        for (int from = 0; from < targets.size(); from += BATCH) {
            List<Target> part = targets.subList(from, Math.min(targets.size(), from + BATCH));
            Map<Target, Grid> grids = new LinkedHashMap<>();
            for (int i = 0; i < part.size(); i++) {
                grids.put(part.get(i), gridAt.apply(from + i));
            }
            // Read back, because a URL that was removed and added again meanwhile must keep the grid it got first.
            Map<String, Grid> stored = database.write(handle -> {
                ScheduleRows.saveGrids(handle, grids);
                return ScheduleRows.grids(handle, part);
            });
            part.forEach(target -> schedule.place(target, requireNonNull(stored.get(target.url.toString())), true));
        }
    }

    /** Forgets the grids of URLs that nobody has monitored for a whole round, far longer than the minute that matters. */
    private void sweep() {
        List<String> unused = database.read(ScheduleRows::unusedGrids).stream()
                .filter(url -> !removedSinceSweep.contains(url) && !schedule.has(WebUrl.ofNormal(url)))
                .toList();
        database.update(handle -> ScheduleRows.forget(handle, unused, time.now().minus(Duration.ofDays(7))));
        removedSinceSweep.clear();
        lastSweep = time.steadyMillis();
    }
}
