package com.vitrinaengine.engine;

import com.google.common.base.Suppliers;
import com.google.common.util.concurrent.Uninterruptibles;
import com.vitrinaengine.alerting.Courier;
import com.vitrinaengine.alerting.Deliveries;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.schedule.Timetable;
import com.vitrinaengine.egress.Egress;
import com.vitrinaengine.history.Compactor;
import com.vitrinaengine.history.Eraser;
import com.vitrinaengine.history.Retention;
import com.vitrinaengine.monitors.Catalogue;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.Monitors;
import com.vitrinaengine.probe.Probe;
import com.vitrinaengine.store.Database;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Everything that runs by itself: checking, recording, delivering and tidying, each on a thread of its own. */
public final class Engine implements AutoCloseable {
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final Duration STALLED_AFTER = Duration.ofSeconds(20);

    /** Long enough for a check or a webhook with the default timeout to end. */
    private static final Duration DRAIN = Duration.ofSeconds(11);

    private final Counters counters = new Counters();
    private final Database database;
    private final Schedule schedule;
    private final RobotsKeeper robots;
    private final Ingest ingest;
    private final Courier courier;
    private final Monitors monitors;
    private final Loop scheduling;
    private final Loop checking;
    private final Loop recording;
    private final Loop delivering;
    private final Loop tidying;
    private long lastProgress;
    private long lastProgressAt = System.nanoTime();

    // The loops and their parts wake each other, so they are handed callbacks to fields that are set by then.
    public Engine(Database database, Egress egress, Deliveries deliveries, Retention retention, Time time) {
        this.database = database;
        ScheduleRows.Run run = database.write(ScheduleRows::beginRun);
        schedule = new Schedule(new Timetable<>(Timetable.Moment.of(time), run.lastAlive()));
        robots = new RobotsKeeper(egress, schedule, time, counters);
        ingest = new Ingest(database, deliveries, time, counters, run.offline(), this::wakeCourier);
        courier = new Courier(deliveries, egress, time, this::wakeCourier);
        monitors = new Monitors(database, time, this::monitorsChanged);
        Roster roster = new Roster(
                database,
                new Catalogue(database, time),
                schedule,
                robots,
                time,
                this::monitorsChanged,
                ingest::knowNetwork);
        Supplier<Boolean> prepared = Suppliers.memoize(() -> {
            egress.prepare();
            return true;
        });
        checking = new Loop(
                "starting checks",
                new Dispatcher(schedule, robots, new Probe(egress, time), ingest, time, counters, run.number())::tick);
        Loop dispatcher = checking;
        scheduling = Loop.every(SECOND, "scheduling monitors", () -> {
            var unused = prepared.get();
            roster.sync();
            dispatcher.wake();
        });
        recording = Loop.every(SECOND, "storing results", () -> store(false));
        delivering = Loop.every(SECOND, "delivering alerts", courier::work);
        Compactor compactor = new Compactor(database, time);
        Eraser eraser = new Eraser(database, retention, time);
        Monitors owner = monitors;
        tidying = new Loop(
                "tidying history",
                () -> compactor.step()
                                || owner.purge(eraser, roster.revision())
                                || eraser.expire()
                                || deliveries.expire()
                        ? 20
                        : 30_000);
    }

    /** The use cases that change monitors, wired so that the schedule hears of each change at once. */
    public Monitors monitors() {
        return monitors;
    }

    public void monitorsChanged() {
        scheduling.wake();
    }

    public List<Loop> loops() {
        return List.of(scheduling, checking, recording, delivering, tidying);
    }

    /** What is wrong, if checks have stalled. */
    public Optional<String> stall() {
        return checking.stalledFor(STALLED_AFTER)
                .or(() -> recording.stalledFor(STALLED_AFTER))
                .or(() -> scheduling.stalledFor(Duration.ofMinutes(2)))
                .or(this::networkStall);
    }

    public Optional<Instant> nextCheck(Monitor monitor) {
        return schedule.nextCheck(monitor.serial());
    }

    public Counters counters() {
        return counters;
    }

    public int urls() {
        return schedule.size();
    }

    public int resultsWaiting() {
        return ingest.waiting();
    }

    public boolean offline() {
        return ingest.offline();
    }

    public boolean delivering() {
        return !courier.idle();
    }

    /** Starts nothing new, lets checks and webhooks that are under way finish, and stores what they found. */
    @Override
    public void close() {
        List.of(checking, scheduling, tidying).forEach(Loop::stop);
        waitUntil(() -> counters.underWay() == 0);
        List.of(recording, delivering).forEach(Loop::stop);
        Loop.every(SECOND, "storing the last results", () -> {
                    store(true);
                    courier.work();
                    waitUntil(() -> {
                        courier.settle();
                        return courier.idle();
                    });
                })
                .runOnce();
    }

    private void store(boolean last) {
        ingest.flush(last);
        robots.save(database);
    }

    private void wakeCourier() {
        delivering.wake();
    }

    /** No request can last two minutes, so if none has ended in that time the network threads are stuck. */
    private synchronized Optional<String> networkStall() {
        long progress = counters.checks() + counters.robotsReadings() + counters.droppedSlots();
        if (progress != lastProgress || counters.underWay() == 0) {
            lastProgress = progress;
            lastProgressAt = System.nanoTime();
        }
        return System.nanoTime() - lastProgressAt > TimeUnit.MINUTES.toNanos(2)
                ? Optional.of("Vitrina's requests have stopped ending.")
                : Optional.empty();
    }

    private static void waitUntil(BooleanSupplier condition) {
        long deadline = System.nanoTime() + DRAIN.toNanos();
        while (!condition.getAsBoolean() && System.nanoTime() - deadline < 0) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
        }
    }
}
