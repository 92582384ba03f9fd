package com.vitrinaengine.scheduling;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.core.schedule.NetworkWatch;
import com.vitrinaengine.core.schedule.OriginSlots;
import com.vitrinaengine.core.schedule.SlotPhase;
import com.vitrinaengine.core.schedule.SlotWheel;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.probes.Probes;
import com.vitrinaengine.results.SetAside;
import com.vitrinaengine.scheduling.robots.OriginRows;
import com.vitrinaengine.scheduling.robots.RobotsRefresher;
import com.vitrinaengine.scheduling.slots.Fleet;
import com.vitrinaengine.scheduling.slots.Origin;
import com.vitrinaengine.scheduling.slots.Schedule;
import com.vitrinaengine.scheduling.slots.ScheduleRows;
import com.vitrinaengine.scheduling.slots.ScheduledTarget;
import com.vitrinaengine.scheduling.slots.WorkspacePolicies;
import com.vitrinaengine.sites.SitePolicy;
import com.vitrinaengine.store.Database;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Keeps the schedule in step with the database, and gives new URLs their slots. A phase is stored before it is used. */
final class ScheduleSync {
    private static final int BATCH = 2000;

    /** Up to this many new URLs are placed as soon as their robots.txt is read; more are spread over minutes. */
    private static final int SMALL_BATCH = 100;

    private static final long STAGGER_MILLIS = 20;

    /** Time to store the phases before their first slot comes. */
    private static final long HEAD_START_MILLIS = 150;

    /** Where slots are claimed ahead, also time for every server to load the phases. */
    private static final long CLAIMED_HEAD_START_MILLIS = SlotClaimer.LEAD_MILLIS + 1500;

    private static final long LARGE_HEAD_START_MILLIS = RobotsRefresher.LEAD_MILLIS + 3000;
    private static final long SWEEP_EVERY_MILLIS = Duration.ofMinutes(30).toMillis();
    private static final long STALE_AFTER_MILLIS = 30_000;

    private final Database database;
    private final MonitorQueries queries;
    private final Probes probes;
    private final Schedule schedule;
    private final RobotsRefresher robots;
    private final SitePolicy sites;
    private final Time time;
    private final boolean localProbe;
    private final AtomicReference<Fleet> fleet;
    private final LongConsumer networkSeen;
    private final WorkspacePolicies policies = new WorkspacePolicies();
    private final List<ScheduledTarget> unplaced = new ArrayList<>();
    private final List<ScheduledTarget> withoutPhase = new ArrayList<>();
    private final List<ScheduledTarget> awaitingRobots = new ArrayList<>();
    private Set<String> unusedAtLastSweep = new HashSet<>();
    private volatile long syncedAt = Long.MIN_VALUE;
    private volatile boolean awaiting;
    private boolean anyNonWebTarget;
    private long revision;
    private long originsRevision;
    private long lastSweep;
    private long lastEarlySlot;

    ScheduleSync(
            Database database,
            Probes probes,
            Schedule schedule,
            RobotsRefresher robots,
            SitePolicy sites,
            Time time,
            boolean localProbe,
            AtomicReference<Fleet> fleet,
            LongConsumer networkSeen) {
        this.database = database;
        this.schedule = schedule;
        this.robots = robots;
        this.sites = sites;
        this.time = time;
        this.localProbe = localProbe;
        this.fleet = fleet;
        this.networkSeen = networkSeen;
        queries = new MonitorQueries(database, time);
        this.probes = probes;
        lastSweep = time.steadyMillis();
        originsRevision = database.read(OriginRows::originsRevision);
    }

    /** Whether the schedule was brought up to date within the last half minute. */
    boolean isCurrent() {
        return time.steadyMillis() - STALE_AFTER_MILLIS < syncedAt;
    }

    /** Whether a new URL is waiting for its robots.txt. */
    boolean isAwaitingRobots() {
        return awaiting;
    }

    /** Each stage keeps its work until it has succeeded, so a failing database only delays it. */
    void sync() {
        boolean more = true;
        while (more) {
            List<MonitorWithStatus> changes = queries.changedSince(revision, BATCH);
            // The probes are read after the monitors, so that every probe that a monitor names is known.
            fleet.set(Fleet.of(probes.all(), localProbe, time.now()));
            policies.update(database.read(Workspaces::grants));
            more = changes.size() == BATCH;
            if (!changes.isEmpty()) {
                setAsideDamaged(changes);
                List<ScheduledTarget> added = schedule.apply(changes, requireNonNull(fleet.get()), policies);
                unplaced.addAll(added);
                anyNonWebTarget |=
                        !changes.stream().allMatch(it -> it.monitor().spec().url() instanceof WebUrl);
                added.forEach(target -> unusedAtLastSweep.remove(target.destination.key()));
                // A damaged revision beyond the latest would make all later changes seem old.
                long latest = database.read(queries::revision);
                long reached = changes.stream()
                        .mapToLong(it -> it.monitor().revision())
                        .filter(it -> it <= latest)
                        .max()
                        .orElse(revision);
                more &= reached > revision;
                revision = reached;
            }
            if (anyNonWebTarget) {
                sites.refresh();
            }
            restoreStored();
        }
        if (database.coordination().sharesRobotsReadings()) {
            // Only while a new URL waits for it, since a write can wait long and the schedule must not go stale
            // meanwhile.
            if (awaiting) {
                robots.save();
            }
            originsRevision = database.read(
                    handle -> OriginRows.follow(handle, originsRevision, schedule, SlotWheel.Moment.of(time)));
        }
        syncedAt = time.steadyMillis();
        placeNew();
        placeReady();
        if (time.steadyMillis() - lastSweep > SWEEP_EVERY_MILLIS) {
            sweep();
        }
    }

    private void setAsideDamaged(List<MonitorWithStatus> changes) {
        List<Monitor> damaged = changes.stream()
                .map(MonitorWithStatus::monitor)
                .filter(monitor -> monitor.damage() != null && monitor.isChecked())
                .toList();
        if (!damaged.isEmpty()) {
            database.update(handle -> damaged.forEach(monitor -> SetAside.damaged(handle, monitor, time.now())));
        }
    }

    private void restoreStored() {
        if (unplaced.isEmpty()) {
            return;
        }
        Map<String, SlotPhase> stored = database.read(handle -> {
            OriginRows.restore(handle, unplaced, SlotWheel.Moment.of(time));
            return ScheduleRows.phases(handle, unplaced);
        });
        for (ScheduledTarget target : unplaced) {
            SlotPhase phase = stored.get(target.destination.key());
            networkSeen.accept(NetworkWatch.networkOf(target.origin.address));
            if (phase == null) {
                withoutPhase.add(target);
            } else {
                schedule.place(target, phase, false);
                if (unplaced.size() <= SMALL_BATCH) {
                    readRobotsIfSlotIsNear(target, phase);
                }
            }
        }
        unplaced.clear();
    }

    /**
     * A URL that comes back just before its slot has missed the reading ahead of that slot, and with an old robots.txt would
     * lose that slot.
     */
    private void readRobotsIfSlotIsNear(ScheduledTarget target, SlotPhase phase) {
        synchronized (schedule) {
            if (!target.monitors.isEmpty()
                    && phase.next(schedule.hand()) - schedule.hand() < RobotsRefresher.LEAD_MILLIS) {
                target.runIsolated(() -> robots.refreshIfDue(target, SlotWheel.Moment.of(time)));
            }
        }
    }

    private void placeNew() {
        if (withoutPhase.size() > SMALL_BATCH) {
            long start = earliest() + LARGE_HEAD_START_MILLIS;
            // In the order of the monitors, which keeps the writes of each second together on disk.
            assignPhases(
                    withoutPhase,
                    index -> SlotPhase.spread(start, index, withoutPhase.size()).firstSlot(),
                    false);
        } else {
            awaitingRobots.addAll(withoutPhase);
        }
        withoutPhase.clear();
    }

    private void placeReady() {
        awaiting = !awaitingRobots.isEmpty();
        SlotWheel.Moment now = SlotWheel.Moment.of(time);
        List<ScheduledTarget> ready;
        synchronized (schedule) {
            awaitingRobots.removeIf(target -> target.monitors.isEmpty());
            ready = awaitingRobots.stream()
                    .filter(target -> robots.readFirst(target, now))
                    .toList();
        }
        if (!ready.isEmpty()) {
            long earliest = earliest()
                    + (database.coordination().claimsSlots()
                                    || requireNonNull(fleet.get()).anyRemote()
                            ? CLAIMED_HEAD_START_MILLIS
                            : HEAD_START_MILLIS);
            long start = lastEarlySlot > earliest && lastEarlySlot < earliest + 3000 ? lastEarlySlot : earliest;
            assignPhases(ready, index -> start + index * STAGGER_MILLIS, true);
            lastEarlySlot = start + ready.size() * STAGGER_MILLIS;
            awaitingRobots.removeAll(Set.copyOf(ready));
        }
    }

    private long earliest() {
        return Math.max(time.now().toEpochMilli(), schedule.hand());
    }

    /** Each origin's URLs are spread over the minute from the start that the origin's first URL is given. */
    private Map<ScheduledTarget, SlotPhase> spreadByOrigin(
            List<ScheduledTarget> targets, IntFunction<Long> startAt, boolean prompt) {
        Map<Origin, List<Integer>> byOrigin = IntStream.range(0, targets.size())
                .boxed()
                .collect(Collectors.groupingBy(index -> targets.get(index).origin));
        Map<ScheduledTarget, SlotPhase> phases = new HashMap<>();
        byOrigin.forEach((origin, indexes) -> {
            long start = startAt.apply(indexes.get(0));
            List<Long> slots = OriginSlots.place(schedule.slotsOf(origin), indexes.size(), start, prompt);
            for (int i = 0; i < indexes.size(); i++) {
                // A very large batch begins over several minutes.
                long minutesLater = (startAt.apply(indexes.get(i)) - start) / SlotPhase.MINUTE;
                phases.put(targets.get(indexes.get(i)), SlotPhase.from(slots.get(i) + minutesLater * SlotPhase.MINUTE));
            }
        });
        return phases;
    }

    private void assignPhases(List<ScheduledTarget> targets, IntFunction<Long> startAt, boolean prompt) {
        Map<ScheduledTarget, SlotPhase> spread = spreadByOrigin(targets, startAt, prompt);
        for (int from = 0; from < targets.size(); from += BATCH) {
            List<ScheduledTarget> part = targets.subList(from, Math.min(targets.size(), from + BATCH));
            Map<ScheduledTarget, SlotPhase> phases = Maps.toMap(part, target -> requireNonNull(spread.get(target)));
            // Read back, because the phase that was stored first is the URL's, whichever server stored it.
            Map<String, SlotPhase> stored = database.write(handle -> {
                ScheduleRows.savePhases(handle, phases);
                return ScheduleRows.phases(handle, part);
            });
            part.forEach(target -> schedule.place(target, requireNonNull(stored.get(target.destination.key())), true));
        }
    }

    /**
     * Forgets the phases of URLs that nobody has monitored since the previous sweep. A phase only has to outlive its last
     * check by a minute.
     */
    private void sweep() {
        Set<String> unused = database.read(handle -> ScheduleRows.phasesOtherThan(handle, schedule.keys()));
        database.update(handle -> {
            // A URL that has just come back may already have been placed, on its old phase, by another server.
            if (queries.revision(handle) == revision) {
                ScheduleRows.forget(handle, Sets.intersection(unused, unusedAtLastSweep), time.now());
            }
        });
        unusedAtLastSweep = new HashSet<>(unused);
        lastSweep = time.steadyMillis();
    }
}
