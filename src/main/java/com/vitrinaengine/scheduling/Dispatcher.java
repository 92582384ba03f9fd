package com.vitrinaengine.scheduling;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Observation;
import com.vitrinaengine.core.schedule.SlotPhase;
import com.vitrinaengine.core.schedule.SlotWheel;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.net.exchange.MinimumGap;
import com.vitrinaengine.net.exchange.NetworkFaults;
import com.vitrinaengine.scheduling.robots.RobotsRefresher;
import com.vitrinaengine.scheduling.slots.Counters;
import com.vitrinaengine.scheduling.slots.LateRequests;
import com.vitrinaengine.scheduling.slots.PlannedCheck;
import com.vitrinaengine.scheduling.slots.Schedule;
import com.vitrinaengine.scheduling.slots.ScheduledTarget;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns slots into the built-in probe's checks. A check that cannot start in time is dropped and counted, never caught up. */
final class Dispatcher {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);

    /** The clock is read at least this often, which bounds how late a clock step or a new URL is noticed. */
    private static final long MAX_REST_MILLIS = 250;

    /** One late slot is a pause, such as the garbage collector's. Only drops in several seconds running are overload. */
    private static final int SECONDS_TO_OVERLOAD = 3;

    private final Schedule schedule;
    private final RobotsRefresher robots;
    private final SlotClaimer claimer;
    private final LateRequests lateRequests;
    private final Egress egress;
    private final LocalResults results;
    private final Time time;
    private final Counters counters;
    private long second = Long.MIN_VALUE;
    private long droppedBeforeSecond;
    private int secondsDropping;
    private long droppedWhenReported;
    private long reportedAt;

    Dispatcher(
            Schedule schedule,
            RobotsRefresher robots,
            SlotClaimer claimer,
            LateRequests lateRequests,
            Egress egress,
            LocalResults results,
            Time time,
            Counters counters) {
        this.schedule = schedule;
        this.robots = robots;
        this.claimer = claimer;
        this.lateRequests = lateRequests;
        this.egress = egress;
        this.results = results;
        this.time = time;
        this.counters = counters;
        reportedAt = time.steadyMillis();
    }

    /** Returns the milliseconds until the next slot. */
    long tick() {
        SlotWheel.Moment now = SlotWheel.Moment.of(time);
        trackOverload(now);
        schedule.advance(
                now,
                RobotsRefresher.LEAD_MILLIS,
                (target, slot) -> target.runIsolated(() -> robots.refreshIfDue(target, now)),
                (target, slot) -> target.runIsolated(() -> offer(target, slot, now)));
        reportDrops(now);
        return schedule.idleFor(time.now().toEpochMilli(), MAX_REST_MILLIS);
    }

    private void trackOverload(SlotWheel.Moment now) {
        if (now.steady() / 1000 != second) {
            second = now.steady() / 1000;
            long dropped = counters.droppedSlots.sum();
            secondsDropping = dropped > droppedBeforeSecond
                    ? Math.min(2 * SECONDS_TO_OVERLOAD, secondsDropping + 1)
                    : Math.max(0, secondsDropping - 1);
            droppedBeforeSecond = dropped;
        }
    }

    private void offer(ScheduledTarget target, long slot, SlotWheel.Moment now) {
        claimer.checkOf(target, slot, now, (planned, sequence) -> start(planned, sequence, now));
        // Just after the server starts, robots.txt has not been read ahead of this slot.
        robots.refreshIfDue(target, now);
    }

    private void start(PlannedCheck planned, long sequence, SlotWheel.Moment now) {
        ScheduledTarget target = planned.target();
        long allowance = secondsDropping >= SECONDS_TO_OVERLOAD
                ? SlotPhase.allowanceUnderLoad(target.missedSlots.get())
                : SlotPhase.TOLERANCE;
        long left = allowance - (time.now().toEpochMilli() - planned.slot());
        if (left < 0) {
            drop(target);
        } else if (planned.skipReason() != null) {
            finish(planned, sequence, Observation.nothingSent(time.now(), planned.skipReason()));
        } else {
            SlotWheel.Moment slot = now.backTo(planned.slot());
            MinimumGap gap = new MinimumGap(slot.steady(), planned.hold(), lateness -> {
                if (lateness.holdsNext()) {
                    lateRequests.note(new LateRequests.LateRequest(target.destination.key(), slot, lateness));
                }
            });
            CompletableFuture<Optional<Observation>> running = planned.job()
                    .with(planned.job().request().paced(Duration.ofMillis(left), gap))
                    .run(egress);
            counters.underWay.incrementAndGet();
            var unused = running.whenComplete((observation, error) -> {
                if (error != null) {
                    LOG.error("The check of {} failed inside Vitrina", target.url.origin(), error);
                } else if (observation.isEmpty()) {

                    drop(target);
                } else {
                    finish(planned, sequence, observation.get());
                }
                counters.underWay.decrementAndGet();
            });
        }
    }

    private void finish(PlannedCheck planned, long sequence, Observation observation) {
        planned.target().missedSlots.set(0);
        planned.markServed();
        robots.noteAddress(planned.target().origin, observation.address());
        counters.checks.increment();
        if (Fault.PROBE_OVERWHELMED.equals(observation.fault())
                || NetworkFaults.NO_SOCKET.equals(observation.fault())) {
            counters.overloadedChecks.increment();
        }
        counters.lagMillis.add(Math.max(0, observation.at().toEpochMilli() - planned.slot()));
        results.accept(new LocalResults.FinishedCheck(planned, sequence, observation, time.steadyMillis()));
    }

    private void drop(ScheduledTarget target) {
        target.missedSlots.incrementAndGet();
        counters.droppedSlots.increment();
    }

    private void reportDrops(SlotWheel.Moment now) {
        if (now.steady() - reportedAt >= SlotPhase.MINUTE) {
            long dropped = counters.droppedSlots.sum();
            if (dropped > droppedWhenReported) {
                LOG.warn(
                        "{} could not be made on time in the last minute. That time counts as not observed.",
                        Phrase.count(dropped - droppedWhenReported, "check"));
            }
            droppedWhenReported = dropped;
            reportedAt = now.steady();
        }
    }
}
