package com.vitrinaengine.scheduling.robots;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.vitrinaengine.check.robots.RobotsFetcher;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.robots.RobotsReading;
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
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Keeps every origin's robots.txt fresh. Readings are made a little ahead of a slot, so that they never delay a check,
 * and no check is made on a reading that is too old: that is how a new rule acts within the hour. Where there are other
 * servers, a lease ensures that one server reads for all.
 */
public final class RobotsRefresher {
    public static final long LEAD_MILLIS = 8000;

    private static final Duration LONG_TIMEOUT = Duration.ofSeconds(30);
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
    private final Runnable onReading;
    private final Queue<PendingReading> pending = new ConcurrentLinkedQueue<>();
    private final Queue<Origin> unsaved = new ConcurrentLinkedQueue<>();
    private final Queue<Origin> moved = new ConcurrentLinkedQueue<>();

    /** Queues readings for a remote probe, within the transaction that leased them. */
    public interface RemoteQueue {
        void add(Handle handle, Location reader, List<PendingReading> readings, long now);
    }

    public record PendingReading(
            Origin origin, Location reader, Request check, Duration timeout, Duration startWithin) {}

    /** @param onReading called after each reading */
    public RobotsRefresher(
            Database database,
            Egress egress,
            SitePolicy sites,
            RobotsMatcher matcher,
            Supplier<Fleet> fleet,
            Time time,
            Counters counters,
            RemoteQueue remote,
            Runnable onReading) {
        this.database = database;
        this.matcher = matcher;
        this.fleet = fleet;
        this.time = time;
        this.counters = counters;
        this.remote = remote;
        this.onReading = onReading;
        fetcher = new RobotsFetcher(egress);
        this.sites = sites;
    }

    /** Called with the schedule's lock held. */
    public void refreshIfDue(ScheduledTarget target, SlotWheel.Moment now) {
        // Under load, a reading gets the same priority as the check that needs it.
        refresh(target, now, Duration.ofMillis(SlotPhase.allowanceUnderLoad(target.missedSlots.get() + 1)));
        matcher.prepare(target);
    }

    /** For a new URL, with the schedule's lock held. Returns whether its first check has nothing more to wait for. */
    public boolean readFirst(ScheduledTarget target, SlotWheel.Moment now) {
        boolean read = !refresh(target, now, Request.ANY_TIME)
                || (target.origin.hasRulesFor(fleet.get().request(Location.LOCAL, target, target.monitors), now)
                        && !isAddressForbidden(target.origin));
        return read && matcher.allows(target).isPresent();
    }

    /** Begins the readings that had to wait for a lease or for a batch. */
    public void beginPending() {
        List<PendingReading> batch =
                Stream.generate(pending::poll).takeWhile(Objects::nonNull).toList();
        if (batch.isEmpty()) {
            return;
        }
        long now = time.now().toEpochMilli();
        List<PendingReading> ours = database.writeAside(handle -> {
            Set<String> leased =
                    OriginRows.lease(handle, Lists.transform(batch, PendingReading::origin), now, now + READING_MILLIS);
            List<PendingReading> won = batch.stream()
                    .filter(it -> leased.contains(it.origin().key.toString()))
                    .toList();
            won.stream()
                    .filter(it -> !it.reader().isLocal())
                    .collect(Collectors.groupingBy(PendingReading::reader))
                    .forEach((reader, readings) -> remote.add(handle, reader, readings, now));
            return won;
        });
        ours.stream().filter(it -> it.reader().isLocal()).forEach(this::read);
    }

    public void accept(
            Origin origin,
            Location reader,
            AddressPolicy policy,
            boolean verifyTls,
            RobotsFetcher.Hop fetched,
            SlotWheel.Moment startedAt) {
        Origin.LastReading earlier = origin.lastReading;
        InetAddress address = fetched.address();
        origin.address = address == null ? origin.address : address;
        origin.lastReading = new Origin.LastReading(
                origin.deduplicated(fetched.reading().after(earlier == null ? null : earlier.robots())),
                startedAt,
                reader.serial(),
                address != null && !policy.allows(address),
                verifyTls,
                fetched.ownFault());
        origin.readingUntil = Long.MIN_VALUE;
        matcher.enqueue(origin);
        counters.robotsReadings.increment();
        // With other servers even our own fault is shared, or they would wait for a reading that never comes.
        if (!fetched.ownFault() || database.coordination().sharesRobotsReadings()) {
            unsaved.add(origin);
        }
        onReading.run();
    }

    /** Notes where a check found the host. The address is stored if it changes which locations may check it. */
    public void noteAddress(Origin origin, @Nullable InetAddress address) {
        InetAddress before = origin.address;
        if (address != null && !address.equals(before)) {
            origin.address = address;
            if (origin.lastReading == null && !origin.key.isWeb()) {
                // The origin of a check that is not a web request has no row yet.
                origin.lastReading =
                        new Origin.LastReading(Origin.NO_RULES, SlotWheel.Moment.of(time), 0, false, true, false);
                unsaved.add(origin);
            } else if (before == null || !AddressPolicy.isPublic(before) || !AddressPolicy.isPublic(address)) {
                moved.add(origin);
            }
        }
    }

    /** Stores new readings and addresses. They stay queued if the database fails. */
    public synchronized void save() {
        List<Origin> read = List.copyOf(unsaved);
        List<Origin> relocated = List.copyOf(moved);
        if (!read.isEmpty() || !relocated.isEmpty()) {
            database.writeAlongside(handle -> {
                OriginRows.saveOrigins(handle, Set.copyOf(read), relocated);
                return true;
            });
            read.forEach(origin -> unsaved.remove());
            relocated.forEach(origin -> moved.remove());
        }
    }

    private static boolean isAddressForbidden(Origin origin) {
        Origin.LastReading lastReading = origin.lastReading;
        return lastReading != null && lastReading.addressForbidden();
    }

    /** Returns whether a reading is under way. */
    private boolean refresh(ScheduledTarget target, SlotWheel.Moment now, Duration startWithin) {
        Origin origin = target.origin;
        Origin.LastReading lastReading = origin.lastReading;
        if (!target.isPage() || now.steady() < origin.readingUntil) {
            return target.isPage();
        }
        boolean old = lastReading == null || lastReading.age(now).compareTo(lifetime(origin, lastReading)) >= 0;
        if ((!old && requireNonNull(lastReading).robots().attempt() == RobotsReading.Attempt.READ)
                || sites.isOptedOut(target.destination.contact())) {
            return false;
        }
        Fleet locations = fleet.get();
        List<Location> candidates = locations.live().stream()
                .filter(location -> target.monitors.stream()
                        .anyMatch(scheduled ->
                                locations.serving(target, scheduled).contains(location)))
                .filter(location ->
                        old || !origin.hasRulesFor(locations.request(location, target, target.monitors), now))
                .toList();
        if (candidates.isEmpty()) {
            return false;
        }
        Location reader = choose(candidates, origin, lastReading);
        Request check = origin.targets.stream()
                .map(each -> locations.request(reader, each, each.monitors))
                .reduce(Request::widenedFor)
                .orElseThrow();
        PendingReading reading = new PendingReading(
                origin,
                reader,
                check,
                lastReading == null
                        ? RobotsFetcher.firstTimeout(check)
                        : Comparators.max(LONG_TIMEOUT, check.timeout()),
                startWithin);
        origin.readingUntil = now.steady() + READING_MILLIS;
        if (reader.isLocal() && !database.coordination().sharesRobotsReadings()) {
            read(reading);
        } else {
            pending.add(reading);
        }
        return true;
    }

    private static Duration lifetime(Origin origin, Origin.LastReading reading) {
        return reading.ownFault() ? AFTER_OWN_FAULT : reading.robots().readAgainAfter(origin.key.hashCode());
    }

    /** Stays with a location that could read robots.txt, and moves on to the next location after a failure. */
    private static Location choose(List<Location> candidates, Origin origin, Origin.@Nullable LastReading lastReading) {
        if (lastReading == null) {
            return candidates.get(0).isLocal()
                    ? candidates.get(0)
                    : candidates.get(Math.floorMod(origin.key.hashCode(), candidates.size()));
        }
        int from = lastReading.reader() + (lastReading.robots().attempt() == RobotsReading.Attempt.READ ? 0 : 1);
        return candidates.stream()
                .filter(location -> location.serial() >= from)
                .findFirst()
                .orElse(candidates.get(0));
    }

    private void read(PendingReading it) {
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
