package com.vitrinaengine.engine;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.core.robots.RobotsRules;
import com.vitrinaengine.core.schedule.NetworkWatch;
import com.vitrinaengine.core.schedule.Timetable;
import com.vitrinaengine.egress.Egress;
import com.vitrinaengine.egress.Request;
import com.vitrinaengine.probe.Job;
import com.vitrinaengine.probe.RobotsFetcher;
import com.vitrinaengine.store.Database;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;

/**
 * Keeps every origin's robots.txt fresh. Readings are made a little ahead of a slot, so that they never delay a check,
 * and no check is made on a reading that is too old: that is how a new rule acts within the hour.
 */
final class RobotsKeeper {
    static final long LEAD_MILLIS = 8000;

    private static final Duration PATIENT = Duration.ofSeconds(30);
    private static final Duration AFTER_OWN_FAULT = Duration.ofSeconds(30);

    /** Under load a reading gives way to checks, and is tried again a minute later. */
    private static final Duration START_WITHIN = Duration.ofMillis(200);

    private final RobotsFetcher fetcher;
    private final Predicate<WebUrl> optedOut;
    private final Schedule schedule;
    private final Time time;
    private final Counters counters;
    private final Queue<Origin> unsaved = new ConcurrentLinkedQueue<>();

    RobotsKeeper(Egress egress, Schedule schedule, Time time, Counters counters) {
        fetcher = new RobotsFetcher(egress);
        optedOut = egress::isOptedOut;
        this.schedule = schedule;
        this.time = time;
        this.counters = counters;
    }

    /** The rules to check by, or nothing while they are unknown or too old. */
    Optional<RobotsRules> rules(Target target, Job job, Timetable.Moment now) {
        if (optedOut.test(target.url)) {
            return Optional.of(RobotsRules.NONE); // egress will refuse it
        }
        Origin.Known known = target.origin.known;
        return known != null && known.answersFor(job, now)
                ? Optional.of(known.robots().rules())
                : Optional.empty();
    }

    /** Completes once there is nothing more to wait for before a new URL's first check. */
    CompletableFuture<?> readFirst(Target target) {
        synchronized (schedule) {
            if (!target.watches.isEmpty()) {
                refresh(target, Timetable.Moment.of(time), Request.ANY_TIME);
            }
        }
        return requireNonNullElse(target.origin.reading, CompletableFuture.completedFuture(true));
    }

    /** Called with the schedule's lock held. */
    void refreshIfDue(Target target, Timetable.Moment now) {
        refresh(target, now, START_WITHIN);
    }

    /** Stores the new readings. They stay queued if that fails. */
    void save(Database database) {
        List<Origin> origins = List.copyOf(unsaved);
        if (!origins.isEmpty()) {
            database.update(handle -> ScheduleRows.saveOrigins(handle, origins));
            origins.forEach(origin -> unsaved.remove());
        }
    }

    private void refresh(Target target, Timetable.Moment now, Duration startWithin) {
        Origin origin = target.origin;
        if (origin.reading != null || !isDue(target, now) || optedOut.test(target.url)) {
            return;
        }
        Job job = origin.targets.stream().map(Target::job).reduce(Job::and).orElseThrow();
        Duration timeout =
                origin.known == null ? RobotsFetcher.firstTimeout(job) : Comparators.max(PATIENT, job.timeout());
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        origin.reading = done;
        counters.underWay.incrementAndGet();
        var unused = fetcher.fetch(job, timeout, startWithin).whenComplete((fetched, error) -> {
            if (fetched != null) {
                fetched.ifPresent(result -> accept(origin, job, result, now));
            }
            origin.reading = null;
            done.complete(true);
            counters.underWay.decrementAndGet();
        });
    }

    private static boolean isDue(Target target, Timetable.Moment now) {
        Origin.Known known = target.origin.known;
        return known == null
                || !known.answersFor(target.job(), now)
                || known.age(now)
                                .compareTo(
                                        known.ownFault()
                                                ? AFTER_OWN_FAULT
                                                : known.robots().readAgainAfter(target.origin.name.hashCode()))
                        >= 0;
    }

    private void accept(Origin origin, Job job, RobotsFetcher.Fetched fetched, Timetable.Moment startedAt) {
        Origin.Known earlier = origin.known;
        origin.known = new Origin.Known(
                fetched.reading().after(earlier == null ? null : earlier.robots()),
                startedAt,
                job.policy(),
                job.verifyTls(),
                fetched.ownFault());
        if (fetched.address() != null) {
            origin.network = NetworkWatch.networkOf(fetched.address());
        }
        counters.robotsReadings.increment();
        if (!fetched.ownFault()) {
            unsaved.add(origin);
        }
    }
}
