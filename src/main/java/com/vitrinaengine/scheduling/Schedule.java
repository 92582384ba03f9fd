package com.vitrinaengine.scheduling;

import com.vitrinaengine.core.net.OriginKey;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import com.vitrinaengine.core.schedule.SlotPhase;
import com.vitrinaengine.core.schedule.SlotShare;
import com.vitrinaengine.core.schedule.SlotWheel;
import com.vitrinaengine.monitors.MonitorWithStatus;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which URLs are checked, for which monitors, and in which slots. Its own monitor is the lock for all of that. */
final class Schedule {
    private final SlotWheel<ScheduledTarget> wheel;
    private final Map<Destination, ScheduledTarget> targets = new HashMap<>();
    private final Map<Long, Placed> byMonitor = new HashMap<>();
    private final Map<OriginKey, Origin> origins = new HashMap<>();

    /** The targets that dial a fixed address or send headers of their own, by the destination whose minute they share. */
    private final SetMultimap<Destination, ScheduledTarget> variants = HashMultimap.create();

    private record Placed(ScheduledTarget target, ScheduledMonitor scheduled) {}

    Schedule(SlotWheel<ScheduledTarget> wheel) {
        this.wheel = wheel;
    }

    /** Returns the URLs that came onto the schedule, which are not placed yet. */
    synchronized List<ScheduledTarget> apply(List<MonitorWithStatus> changes, Fleet fleet, WorkspacePolicies policies) {
        List<ScheduledTarget> added = new ArrayList<>();
        List<ScheduledTarget> left = new ArrayList<>();
        // Each URL's list is made anew once, however many of its monitors change.
        Map<ScheduledTarget, Map<Long, ScheduledMonitor>> edited = new HashMap<>();
        Function<ScheduledTarget, Map<Long, ScheduledMonitor>> editable = target -> edited.computeIfAbsent(
                target, it -> new LinkedHashMap<>(Maps.uniqueIndex(it.monitors, scheduled -> scheduled.monitor)));
        for (MonitorWithStatus change : changes) {
            long serial = change.monitor().serial();
            Placed old = byMonitor.remove(serial);
            ScheduledMonitor earlier = null;
            if (old != null) {
                earlier = editable.apply(old.target()).remove(serial);
                left.add(old.target());
            }
            if (change.monitor().isChecked() && change.monitor().spec().isScheduled()) {
                ScheduledMonitor scheduled = new ScheduledMonitor(change, earlier, fleet, policies);
                ScheduledTarget target = targets.computeIfAbsent(
                        Destination.of(change.monitor().spec().url(), scheduled.lan, scheduled.rules),
                        destination -> create(destination, added));
                editable.apply(target).put(serial, scheduled);
                byMonitor.put(serial, new Placed(target, scheduled));
            }
        }
        edited.forEach((target, monitors) -> target.monitors = List.copyOf(monitors.values()));
        for (ScheduledTarget target : left) {
            if (target.monitors.isEmpty() && targets.remove(target.destination, target)) {
                drop(target);
            }
        }
        if (!variants.isEmpty() || left.stream().anyMatch(target -> target.destination.isVariant())) {
            Stream.concat(added.stream(), left.stream())
                    .map(target -> target.destination.usual())
                    .distinct()
                    .forEach(this::shareSlots);
        }
        return added;
    }

    /** In an order that every server comes to. */
    private void shareSlots(Destination destination) {
        ScheduledTarget usual = targets.get(destination);
        List<ScheduledTarget> sharing = Stream.concat(
                        Stream.ofNullable(usual),
                        variants.get(destination).stream()
                                .sorted(Comparator.comparing(
                                        target -> target.origin.key + " " + target.destination.headers())))
                .toList();
        for (int i = 0; i < sharing.size(); i++) {
            sharing.get(i).share = SlotShare.of(i, sharing.size(), usual != null);
        }
    }

    /** @param fresh whether the phase's first slot is still to come */
    synchronized void place(ScheduledTarget target, SlotPhase phase, boolean fresh) {
        if (target.phase == null && !target.monitors.isEmpty()) {
            target.phase = phase;
            // The wait of a moved phase is under two minutes. Any more is a clock that was stepped back.
            long wait = fresh ? phase.firstSlot() - wheel.hand() : phase.notBefore() - wheel.hand();
            target.turnsToWait =
                    fresh || wait < 2 * SlotPhase.MINUTE ? (int) (Math.max(0, wait) / SlotPhase.MINUTE) : 0;
            wheel.add(target, phase);
        }
    }

    /** Offers the slots that have come, and shows each target {@code lead} milliseconds ahead of its slot. */
    synchronized void advance(
            SlotWheel.Moment now,
            long lead,
            SlotWheel.Visitor<ScheduledTarget> coming,
            SlotWheel.Visitor<ScheduledTarget> due) {
        long from = wheel.hand();
        wheel.advance(now, (target, slot) -> {
            if (target.turnsToWait > 0) {
                target.turnsToWait--;
            } else {
                due.slot(target, slot);
            }
        });
        long first = Math.max(from, wheel.hand() - lead);
        preview(first + lead, wheel.hand() - first, coming);
    }

    /** Shows the targets of slots that are still to come, within this turn of the wheel. */
    synchronized void preview(long from, long length, SlotWheel.Visitor<ScheduledTarget> visitor) {
        for (long slot = from; slot < from + length; slot += SlotPhase.STEP) {
            wheel.request(slot, (target, ahead) -> {
                if (target.turnsToWait == 0) {
                    visitor.slot(target, ahead);
                }
            });
        }
    }

    synchronized List<ScheduledTarget> targetsOf(Origin origin) {
        return List.copyOf(origin.targets);
    }

    /** A slot of each of the origin's URLs that has any. */
    synchronized List<Long> slotsOf(Origin origin) {
        return origin.targets.stream()
                .map(target -> target.phase)
                .filter(Objects::nonNull)
                .map(SlotPhase::firstSlot)
                .toList();
    }

    /** Whether no URL has a slot in so many milliseconds. */
    synchronized boolean isEmpty(long from, long length) {
        return wheel.isEmpty(from, length);
    }

    synchronized long hand() {
        return wheel.hand();
    }

    synchronized long idleFor(long wall, long limit) {
        return wheel.idleFor(wall, limit);
    }

    synchronized int size() {
        return targets.size();
    }

    Set<String> keys() {
        List<Destination> destinations;
        synchronized (this) {
            destinations = List.copyOf(targets.keySet());
        }
        return destinations.stream().map(Destination::key).collect(Collectors.toSet());
    }

    synchronized Optional<Origin> origin(OriginKey key) {
        return Optional.ofNullable(origins.get(key));
    }

    synchronized Optional<ScheduledMonitor> monitorOf(long monitor) {
        return Optional.ofNullable(byMonitor.get(monitor)).map(Placed::scheduled);
    }

    /** Nothing if the monitor's own workspace may not reach the host, even though a twin's may. */
    synchronized Optional<Origin.Known> robotsOf(long monitor) {
        return Optional.ofNullable(byMonitor.get(monitor))
                .filter(it -> Optional.ofNullable(it.target().origin.address)
                        .map(it.scheduled().policy()::allows)
                        .orElse(true))
                .map(it -> it.target().origin.known);
    }

    synchronized Optional<Instant> nextCheck(long monitor) {
        Placed placed = byMonitor.get(monitor);
        SlotPhase phase = placed == null ? null : placed.target().phase;
        if (placed == null || phase == null) {
            return Optional.empty();
        }
        ScheduledTarget target = placed.target();
        ScheduledMonitor scheduled = placed.scheduled();
        long slot = phase.next(wheel.hand() + target.turnsToWait * SlotPhase.MINUTE);
        while (!target.isDue(scheduled, slot)) {
            slot += SlotPhase.MINUTE;
        }
        return Optional.of(Instant.ofEpochMilli(slot));
    }

    private ScheduledTarget create(Destination destination, List<ScheduledTarget> added) {
        Origin fresh = new Origin(destination);
        ScheduledTarget target =
                new ScheduledTarget(destination, requireNonNullElse(origins.putIfAbsent(fresh.key, fresh), fresh));
        target.origin.targets.add(target);
        added.add(target);
        if (destination.isVariant()) {
            variants.put(destination.usual(), target);
        }
        return target;
    }

    private void drop(ScheduledTarget target) {
        if (target.phase != null) {
            wheel.remove(target, target.phase);
        }
        variants.remove(target.destination.usual(), target);
        target.origin.targets.remove(target);
        if (target.origin.targets.isEmpty()) {
            origins.remove(target.origin.key);
        }
    }
}
