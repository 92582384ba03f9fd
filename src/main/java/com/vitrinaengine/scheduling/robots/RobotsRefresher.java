package com.vitrinaengine.scheduling.robots;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.vitrinaengine.check.robots.RobotsFetcher;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.robots.RobotsReading;
import com.vitrinaengine.core.robots.RobotsRules;
import com.vitrinaengine.core.schedule.SlotPhase;
import com.vitrinaengine.core.schedule.SlotWheel;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.net.exchange.Request;
import com.vitrinaengine.probes.Location;
import com.vitrinaengine.scheduling.slots.Counters;
import com.vitrinaengine.scheduling.slots.Fleet;
import com.vitrinaengine.scheduling.slots.Origin;
import com.vitrinaengine.scheduling.slots.ScheduledTarget;
import com.vitrinaengine.sites.SitePolicy;
import com.vitrinaengine.store.Database;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Keeps every origin's robots.txt fresh. Readings are made a little ahead of a slot, so that they never delay a check,
 * and no check is made on a reading that is too old: that is how a new rule acts within the hour. Where there are other
 * servers, a lease makes it one reading for them all.
 */
public final class RobotsRefresher {
    public static final long LEAD_MILLIS = 8000;

    private static final Duration PATIENT = Duration.ofSeconds(30);
    private static final Duration AFTER_OWN_FAULT = Duration.ofSeconds(30);

    /** Longer than a reading can take, and short enough to try again before the next slot. */
    private static final long READING_MILLIS = 50_000;

    private final Database database;
    private final RobotsFetcher fetcher;
    private final RobotsMatcher matcher;
    private final SitePolicy sites;
    private final Supplier<Fleet> fleet;
    private final Time time;
    private final Counters counters;
    private final RemoteQueue remote;
    private final Runnable learnt;
    private final Queue<Wanted> wanted = new ConcurrentLinkedQueue<>();
    private final Queue<Origin> unsaved = new ConcurrentLinkedQueue<>();
    private final Queue<Origin> moved = new ConcurrentLinkedQueue<>();

    /** Queues readings for a remote probe, within the transaction that leased them. */
    public interface RemoteQueue {
        void add(Handle handle, Location reader, List<Wanted> readings, long now);
    }

    public record Wanted(Origin origin, Location reader, Request check, Duration timeout, Duration startWithin) {}

    /** @param learnt called after each reading */
    public RobotsRefresher(
            Database database,
            Egress egress,
            SitePolicy sites,
            RobotsMatcher matcher,
            Supplier<Fleet> fleet,
            Time time,
            Counters counters,
            RemoteQueue remote,
            Runnable learnt) {
        this.database = database;
        this.matcher = matcher;
        this.fleet = fleet;
        this.time = time;
        this.counters = counters;
        this.remote = remote;
        this.learnt = learnt;
        fetcher = new RobotsFetcher(egress);
        this.sites = sites;
    }

    /** Called with the schedule's lock held. */
    public void refreshIfDue(ScheduledTarget target, SlotWheel.Moment now) {
        // Under load a reading has the place in line of the check that needs it.
        refresh(target, now, Duration.ofMillis(SlotPhase.allowanceUnderLoad(target.misses.get() + 1)));
        matcher.prepare(target);
    }

    /** For a new URL, with the schedule's lock held. Returns whether its first check has nothing more to wait for. */
    public boolean readFirst(ScheduledTarget target, SlotWheel.Moment now) {
        boolean read = !refresh(target, now, Request.ANY_TIME)
                || (target.origin.hasRulesFor(fleet.get().request(Location.LOCAL, target, target.monitors), now)
                        && !isBarred(target.origin));
        return read && matcher.allows(target).isPresent();
    }

    /** Begins the readings that had to wait for a lease or for a batch. */
    public void beginWanted() {
        List<Wanted> batch = new ArrayList<>();
        for (Wanted next = wanted.poll(); next != null; next = wanted.poll()) {
            batch.add(next);
        }
        if (batch.isEmpty()) {
            return;
        }
        long now = time.now().toEpochMilli();
        List<Wanted> ours = database.writeAside(handle -> {
            Set<String> leased =
                    OriginRows.lease(handle, Lists.transform(batch, Wanted::origin), now, now + READING_MILLIS);
            List<Wanted> won = batch.stream()
                    .filter(it -> leased.contains(it.origin().key.toString()))
                    .toList();
            won.stream()
                    .filter(it -> !it.reader().isLocal())
                    .collect(Collectors.groupingBy(Wanted::reader))
                    .forEach((reader, theirs) -> remote.add(handle, reader, theirs, now));
            return won;
        });
        ours.stream().filter(it -> it.reader().isLocal()).forEach(this::read);
    }

    public void accept(
            Origin origin,
            Location reader,
            AddressPolicy reach,
            boolean verifyTls,
            RobotsFetcher.Hop fetched,
            SlotWheel.Moment startedAt) {
        Origin.Known earlier = origin.known;
        InetAddress address = fetched.address();
        origin.address = address == null ? origin.address : address;
        origin.known = new Origin.Known(
                origin.unlessUnchanged(fetched.reading().after(earlier == null ? null : earlier.robots())),
                startedAt,
                reader.serial(),
                address != null && !reach.allows(address),
                verifyTls,
                fetched.ownFault());
        origin.readingUntil = Long.MIN_VALUE;
        matcher.request(origin);
        counters.robotsReadings.increment();
        // With other servers even our own fault is shared, or they would wait for a reading that never comes.
        if (!fetched.ownFault() || database.isShared()) {
            unsaved.add(origin);
        }
        learnt.run();
    }

    /** Notes where a check found the host. It is stored if that changes which locations may check it. */
    public void found(Origin origin, @Nullable InetAddress address) {
        InetAddress before = origin.address;
        if (address != null && !address.equals(before)) {
            origin.address = address;
            if (origin.known == null && !origin.key.isWeb()) {
                // It is no page's, and so has no row yet.
                origin.known = new Origin.Known(
                        new RobotsReading(RobotsRules.NONE, RobotsReading.Attempt.READ),
                        SlotWheel.Moment.of(time),
                        0,
                        false,
                        true,
                        false);
                unsaved.add(origin);
            } else if (before == null || !AddressPolicy.isPublic(before) || !AddressPolicy.isPublic(address)) {
                moved.add(origin);
            }
        }
    }

    /** Stores what was learnt. It stays queued if that fails. */
    public synchronized void save() {
        List<Origin> read = List.copyOf(unsaved);
        List<Origin> elsewhere = List.copyOf(moved);
        if (!read.isEmpty() || !elsewhere.isEmpty()) {
            database.writeAlongside(handle -> {
                OriginRows.saveOrigins(handle, Set.copyOf(read), elsewhere);
                return true;
            });
            read.forEach(origin -> unsaved.remove());
            elsewhere.forEach(origin -> moved.remove());
        }
    }

    private static boolean isBarred(Origin origin) {
        Origin.Known known = origin.known;
        return known != null && known.barred();
    }

    /** Returns whether a reading is under way. */
    private boolean refresh(ScheduledTarget target, SlotWheel.Moment now, Duration startWithin) {
        Origin origin = target.origin;
        Origin.Known known = origin.known;
        if (!target.isPage() || now.steady() < origin.readingUntil) {
            return target.isPage();
        }
        boolean old = known == null
                || known.age(now)
                                .compareTo(
                                        known.ownFault()
                                                ? AFTER_OWN_FAULT
                                                : known.robots().readAgainAfter(origin.key.hashCode()))
                        >= 0;
        if ((!old && requireNonNull(known).robots().attempt() == RobotsReading.Attempt.READ)
                || sites.isOptedOut(target.destination.contact())) {
            return false;
        }
        Fleet locations = fleet.get();
        List<Location> able = locations.live().stream()
                .filter(location -> target.monitors.stream()
                        .anyMatch(scheduled ->
                                locations.serving(target, scheduled).contains(location)))
                .filter(location ->
                        old || !origin.hasRulesFor(locations.request(location, target, target.monitors), now))
                .toList();
        if (able.isEmpty()) {
            return false;
        }
        Location reader = choose(able, origin, known);
        Request check = origin.targets.stream()
                .map(each -> locations.request(reader, each, each.monitors))
                .reduce(Request::widenedFor)
                .orElseThrow();
        Wanted reading = new Wanted(
                origin,
                reader,
                check,
                known == null ? RobotsFetcher.firstTimeout(check) : Comparators.max(PATIENT, check.timeout()),
                startWithin);
        origin.readingUntil = now.steady() + READING_MILLIS;
        if (reader.isLocal() && !database.isShared()) {
            read(reading);
        } else {
            wanted.add(reading);
        }
        return true;
    }

    /** Stays with a location that could read it, and moves on from one that could not. */
    private static Location choose(List<Location> able, Origin origin, Origin.@Nullable Known known) {
        if (known == null) {
            return able.get(0).isLocal() ? able.get(0) : able.get(Math.floorMod(origin.key.hashCode(), able.size()));
        }
        int from = known.reader() + (known.robots().attempt() == RobotsReading.Attempt.READ ? 0 : 1);
        return able.stream()
                .filter(location -> location.serial() >= from)
                .findFirst()
                .orElse(able.get(0));
    }

    private void read(Wanted it) {
        SlotWheel.Moment startedAt = SlotWheel.Moment.of(time);
        counters.underWay.incrementAndGet();
        var unused = fetcher.fetch(it.check(), it.timeout(), it.startWithin()).whenComplete((fetched, error) -> {
            if (fetched != null) {

                fetched.ifPresent(hop -> accept(
                        it.origin(),
                        Location.LOCAL,
                        it.check().policy(),
                        it.check().verifyTls(),
                        hop,
                        startedAt));
            }
            counters.underWay.decrementAndGet();
        });
    }
}
