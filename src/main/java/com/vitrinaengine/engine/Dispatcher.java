package com.vitrinaengine.engine;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.robots.RobotsRules;
import com.vitrinaengine.core.schedule.Grid;
import com.vitrinaengine.core.schedule.Timetable;
import com.vitrinaengine.probe.Job;
import com.vitrinaengine.probe.Probe;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns slots into checks. One that cannot start in time is dropped and counted; nothing is ever caught up. */
final class Dispatcher {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);

    /** The clock is read at least this often, which bounds how late a step or a new URL is noticed. */
    private static final long MAX_REST_MILLIS = 250;

    /** What a slot may be late by, except that a URL passed over last time gets the whole tolerance. */
    private static final long USUAL_ALLOWANCE = 900;

    /** While slots are being dropped the queue is kept short, so that the checks that do run are timed truly. */
    private static final long ALLOWANCE_UNDER_LOAD = 150;

    private static final long LOAD_LASTS_MILLIS = 1000;

    private final Schedule schedule;
    private final RobotsKeeper robots;
    private final Probe probe;
    private final Ingest ingest;
    private final Time time;
    private final Counters counters;
    private volatile long loadedUntil = Long.MIN_VALUE;
    private long sequence;
    private long droppedWhenReported;
    private long reportedAt;

    Dispatcher(
            Schedule schedule,
            RobotsKeeper robots,
            Probe probe,
            Ingest ingest,
            Time time,
            Counters counters,
            long run) {
        this.schedule = schedule;
        this.robots = robots;
        this.probe = probe;
        this.ingest = ingest;
        this.time = time;
        this.counters = counters;
        sequence = run << 40;
        reportedAt = time.steadyMillis();
    }

    /** Returns how long nothing more is due. */
    long tick() {
        Timetable.Moment now = Timetable.Moment.of(time);
        schedule.advance(
                now,
                RobotsKeeper.LEAD_MILLIS,
                (target, slot) -> robots.refreshIfDue(target, now),
                (target, slot) -> offer(target, slot, now));
        reportDrops(now);
        return schedule.idleFor(time.now().toEpochMilli(), MAX_REST_MILLIS);
    }

    private void offer(Target target, long slot, Timetable.Moment now) {
        Optional<RobotsRules> rules = robots.rules(target, target.job(), now);
        if (rules.isEmpty()) {
            robots.refreshIfDue(target, now);
            counters.slotsWithoutRobots.increment();
            return;
        }
        // A refusal, or its end, is news for a monitor whatever its interval.
        boolean refused = probe.refusal(target.url, rules.get()) != null;
        Grid grid = requireNonNull(target.grid);
        List<Watch> due = new ArrayList<>(target.watches.size());
        for (Watch watch : target.watches) {
            if (watch.owed || watch.refused != refused || grid.isDue(slot, watch.intervalMinutes)) {
                due.add(watch);
            }
        }
        if (!due.isEmpty()) {
            start(target, due, rules.get(), refused, slot, now);
        }
    }

    private void start(
            Target target, List<Watch> due, RobotsRules rules, boolean refused, long slot, Timetable.Moment now) {
        long allowance = target.passedOver
                ? Grid.TOLERANCE
                : now.steady() < loadedUntil ? ALLOWANCE_UNDER_LOAD : USUAL_ALLOWANCE;
        long left = allowance - (time.now().toEpochMilli() - slot);
        if (left < 0) {
            drop(target);
            return;
        }
        long place = ++sequence;
        Job job = Watch.job(target.url, due);
        counters.underWay.incrementAndGet();
        var unused = probe.check(job, rules, Duration.ofMillis(left)).whenComplete((seen, error) -> {
            if (error != null) {
                LOG.error("The check of {} failed inside Vitrina", target.url.origin(), error);
            } else if (seen.isEmpty()) {
                loadedUntil = time.steadyMillis() + LOAD_LASTS_MILLIS;
                drop(target);
            } else {
                target.passedOver = false;
                for (Watch watch : due) {
                    watch.owed = false;
                    watch.refused = refused;
                }
                counters.checks.increment();
                counters.lagMillis.add(Math.max(0, seen.get().at().toEpochMilli() - slot));
                ingest.accept(new Ingest.Check(target, due, job.timeout(), place, seen.get(), time.steadyMillis()));
            }
            counters.underWay.decrementAndGet();
        });
    }

    private void drop(Target target) {
        target.passedOver = true;
        counters.droppedSlots.increment();
    }

    private void reportDrops(Timetable.Moment now) {
        if (now.steady() - reportedAt >= Grid.MINUTE) {
            long dropped = counters.droppedSlots();
            if (dropped > droppedWhenReported) {
                LOG.warn(
                        "{} could not start on time in the last minute. That time counts as not observed.",
                        Text.count(dropped - droppedWhenReported, "check"));
            }
            droppedWhenReported = dropped;
            reportedAt = now.steady();
        }
    }
}
