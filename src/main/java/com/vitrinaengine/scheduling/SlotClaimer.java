package com.vitrinaengine.scheduling;

import com.google.common.collect.Collections2;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.schedule.SlotPhase;
import com.vitrinaengine.core.schedule.SlotWheel;
import com.vitrinaengine.probes.protocol.ProbeProtocol;
import com.vitrinaengine.scheduling.remote.AssignmentQueue;
import com.vitrinaengine.scheduling.remote.StoredAssignment;
import com.vitrinaengine.scheduling.robots.OriginRows;
import com.vitrinaengine.scheduling.slots.Counters;
import com.vitrinaengine.scheduling.slots.Fleet;
import com.vitrinaengine.scheduling.slots.LateRequests;
import com.vitrinaengine.scheduling.slots.PlannedCheck;
import com.vitrinaengine.scheduling.slots.Schedule;
import com.vitrinaengine.scheduling.slots.ScheduledTarget;
import com.vitrinaengine.store.Database;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Hands out the schedule a few seconds ahead, when there are other servers or remote probes. Each second is claimed
 * once, by a unique row, before any of its work leaves; the server that claims it decides all of it. A URL's slot is in
 * exactly one second, so servers that disagree still cannot ask the URL twice. Work is never reassigned: a request cannot
 * be recalled.
 */
final class SlotClaimer {
    static final long LEAD_MILLIS = 3000;

    /** A second this near is too close for a probe to fetch its assignments in time. */
    private static final long TOO_LATE_MILLIS = 1000;

    private static final long PRUNE_EVERY_MILLIS = 30_000;

    private final Database database;
    private final Schedule schedule;
    private final Planner planner;
    private final LateRequests lateRequests;
    private final Supplier<Fleet> fleet;
    private final BooleanSupplier fit;
    private final Time time;

    private final Counters counters;
    private final ConcurrentNavigableMap<Long, Claim> claims = new ConcurrentSkipListMap<>();

    /** Numbers checks in the order in which they were planned, across restarts and servers and whatever the clock does. */
    private final AtomicLong sequence;

    private long nextSecond;
    private long pruneAt = Long.MIN_VALUE;

    /** The part of a claimed second that is this server's to carry out. */
    private record Claim(long sequence, Map<ScheduledTarget, PlannedCheck> checks) {
        static final Claim NOTHING = new Claim(0, Map.of());
    }

    /** @param fit whether this server's view of the monitors and of the time can be relied on */
    SlotClaimer(
            Database database,
            Schedule schedule,
            Planner planner,
            LateRequests lateRequests,
            Supplier<Fleet> fleet,
            BooleanSupplier fit,
            Time time,
            Counters counters) {
        this.counters = counters;
        this.database = database;
        this.schedule = schedule;
        this.planner = planner;
        this.lateRequests = lateRequests;
        this.fleet = fleet;
        this.fit = fit;
        this.time = time;
        // Each start of a server advances the stored counter by 2^40, which leaves a lone server room to count in
        // memory.
        sequence = new AtomicLong(database.write(
                handle -> handle.select("UPDATE instance SET sequence = sequence + ? RETURNING sequence", 1L << 40)
                        .mapTo(long.class)
                        .one()));
        database.read(handle -> handle.select("SELECT second FROM claims")
                        .mapTo(long.class)
                        .list())
                .forEach(second -> claims.put(second, Claim.NOTHING));
    }

    boolean isNeeded() {
        return database.coordination().claimsSlots() || fleet.get().anyRemote();
    }

    /**
     * Passes on the check, if any, that this server is to make in a slot, with the check's sequence number. With SQLite there
     * is one server, so a slot whose second was not claimed is planned on the spot.
     */
    void checkOf(ScheduledTarget target, long slot, SlotWheel.Moment now, ObjLongConsumer<PlannedCheck> start) {
        Claim claim = claims.isEmpty() ? null : claims.get(Math.floorDiv(slot, 1000));
        if (claim != null) {
            Optional.ofNullable(claim.checks().get(target))
                    .flatMap(PlannedCheck::stillWanted)
                    .ifPresent(planned -> start.accept(planned, claim.sequence()));
        } else if (!database.coordination().claimsSlots()) {
            planner.plan(target, slot, now, fleet.get().localOnly())
                    .ifPresent(planned -> start.accept(planned, sequence.incrementAndGet()));
        }
    }

    boolean holdsChecksFrom(long slot) {
        return claims.tailMap(Math.floorDiv(slot, 1000)).values().stream()
                .anyMatch(claim -> !claim.checks().isEmpty());
    }

    void claimAhead() {
        long hand = schedule.hand();
        claims.headMap(hand / 1000 - 5).clear();
        claims.tailMap(hand / 1000 + 30).clear();
        if (!isNeeded() || !fit.getAsBoolean()) {
            return;
        }
        if (time.steadyMillis() >= pruneAt) {
            prune();
        }
        long earliest = Math.floorDiv(Math.max(hand, time.now().toEpochMilli()) + TOO_LATE_MILLIS + 999, 1000);
        nextSecond = nextSecond < earliest || nextSecond > earliest + 30 ? earliest : nextSecond;
        // While the wheel's hand waits for a stepped clock, it is ahead of the time.
        for (; nextSecond * 1000 <= Math.min(hand, time.now().toEpochMilli()) + LEAD_MILLIS; nextSecond++) {
            if (claims.putIfAbsent(nextSecond, Claim.NOTHING) == null) {
                claim(nextSecond);
            }
        }
    }

    /**
     * Also deletes claims in the future, which a clock that stepped back leaves. They would stall checks when their time
     * comes again.
     */
    private void prune() {
        Instant now = time.now();
        database.writeAside(handle -> handle.execute(
                "DELETE FROM claims WHERE second < ? OR second > ?",
                now.getEpochSecond() - 120,
                now.getEpochSecond() + 60));
        AssignmentQueue.prune(database, now);
        OriginRows.pruneLeases(database, now);
        pruneAt = time.steadyMillis() + PRUNE_EVERY_MILLIS;
    }

    /** The claim's row is inserted first, so that only the server which wins it spends time on planning the second. */
    private void claim(long second) {
        SlotWheel.Moment now = SlotWheel.Moment.of(time);
        if (schedule.isEmpty(second * 1000, 1000)) {
            return;
        }
        learnOfLateRequests(second, now);
        List<PlannedCheck> checks = new ArrayList<>();
        OptionalLong claimed = database.writeAside(handle -> {
            if (handle.execute("INSERT INTO claims (second) VALUES (?) ON CONFLICT DO NOTHING", second) == 0) {
                return OptionalLong.empty();
            }
            checks.addAll(plan(second, now, target -> true));
            if (checks.isEmpty()) {
                // Another server may know more, such as a robots.txt that has just been read.
                handle.execute("DELETE FROM claims WHERE second = ?", second);
                return OptionalLong.empty();
            }
            long claimSequence = database.coordination().nextClaimNumber(handle, sequence::incrementAndGet);
            checks.stream()
                    .filter(planned -> !planned.location().isLocal())
                    .collect(Collectors.groupingBy(PlannedCheck::location))
                    .forEach((location, assigned) -> AssignmentQueue.add(
                            handle,
                            location,
                            startBy(second),
                            Lists.transform(assigned, planned -> StoredAssignment.of(planned, claimSequence))));
            return OptionalLong.of(claimSequence);
        });
        if (claimed.isEmpty()) {
            plan(second, now, ScheduledTarget::dependsOnLastCheck).forEach(PlannedCheck::markServed);
            return;
        }
        counters.claimedSeconds.increment();
        Collection<PlannedCheck> local =
                Collections2.filter(checks, it -> it.location().isLocal());
        claims.put(second, new Claim(claimed.getAsLong(), Maps.uniqueIndex(local, PlannedCheck::target)));
        checks.stream().filter(it -> !it.location().isLocal()).forEach(PlannedCheck::markServed);
    }

    private List<PlannedCheck> plan(long second, SlotWheel.Moment now, Predicate<ScheduledTarget> wanted) {
        Fleet locations = fleet.get();
        List<PlannedCheck> checks = new ArrayList<>();
        schedule.preview(second * 1000, 1000, (target, slot) -> {
            if (wanted.test(target)) {
                target.runIsolated(
                        () -> planner.plan(target, slot, now, locations).ifPresent(checks::add));
            }
        });
        return checks;
    }

    /** A probe that has not reported last minute's check may have sent it at the last moment, and is assumed to have done so. */
    private void learnOfLateRequests(long second, SlotWheel.Moment now) {
        if (fleet.get().anyRemote()) {
            for (StoredAssignment assignment : AssignmentQueue.unreported(database, startBy(second - 60))) {
                ProbeProtocol.ProbeRequest request = assignment.request();
                if (!request.forRobots()) {
                    lateRequests.remember(new LateRequests.LateRequest(
                            assignment.target(),
                            now.backTo(request.slot()),
                            request.hold().atWorst(request.timeoutMillis())));
                }
            }
        }
        // Afterwards, so that a report which arrives between the two is not missed by both.
        lateRequests.load((second - 60) * 1000, (second - 60) * 1000 + 999);
    }

    private static long startBy(long second) {
        return second * 1000 + 1000 + SlotPhase.TOLERANCE;
    }
}
