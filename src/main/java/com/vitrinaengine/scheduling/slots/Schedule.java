package com.vitrinaengine.scheduling.slots;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import com.vitrinaengine.check.ActiveKind;
import com.vitrinaengine.core.net.HostTarget;
import com.vitrinaengine.core.net.OriginKey;
import com.vitrinaengine.core.schedule.SlotPhase;
import com.vitrinaengine.core.schedule.SlotWheel;
import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.monitors.status.Deadlines;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which URLs are checked, for which monitors, and in which slots. This object's lock guards all of that. */
public final class Schedule {
    private final SlotWheel<ScheduledTarget> wheel;
    private final Map<Destination, ScheduledTarget> targets = new HashMap<>();
    private final Map<Long, Placement> byMonitor = new HashMap<>();
    private final Map<OriginKey, Origin> origins = new HashMap<>();

    private final SharedMinutes sharedMinutes = new SharedMinutes(targets);

    /** The targets whose monitors may have to wait longer than before, until {@link #takeWithChangedShares} is called. */
    private final Set<ScheduledTarget> withChangedShares = new HashSet<>();

    private record Placement(ScheduledTarget target, ScheduledMonitor scheduled) {}

    public Schedule(SlotWheel<ScheduledTarget> wheel) {
        this.wheel = wheel;
    }

    /** Returns the targets that are new on the schedule, and have no slots yet. */
    public synchronized List<ScheduledTarget> apply(
            List<MonitorWithStatus> changes, Fleet fleet, WorkspacePolicies policies) {
        List<ScheduledTarget> added = new ArrayList<>();
        List<ScheduledTarget> vacated = new ArrayList<>();
        // Each URL's list is made anew once, however many of its monitors change.
        Map<ScheduledTarget, Map<Long, ScheduledMonitor>> edited = new HashMap<>();
        Function<ScheduledTarget, Map<Long, ScheduledMonitor>> editable = target -> edited.computeIfAbsent(
                target, it -> new LinkedHashMap<>(Maps.uniqueIndex(it.monitors, scheduled -> scheduled.monitor)));
        for (MonitorWithStatus change : changes) {
            long serial = change.monitor().serial();
            Placement old = byMonitor.remove(serial);
            ScheduledMonitor earlier = null;
            if (old != null) {
                earlier = editable.apply(old.target()).remove(serial);
                vacated.add(old.target());
            }
            if (change.monitor().isChecked()
                    && change.monitor().damage() == null
                    && change.monitor().spec().kind() instanceof ActiveKind) {
                ScheduledMonitor scheduled = new ScheduledMonitor(change, earlier, fleet, policies);
                ScheduledTarget target = targets.computeIfAbsent(
                        Destination.of((HostTarget) change.monitor().spec().url(), scheduled.lan, scheduled.rules),
                        destination -> create(destination, added));
                editable.apply(target).put(serial, scheduled);
                byMonitor.put(serial, new Placement(target, scheduled));
            }
        }
        edited.forEach((target, monitors) -> target.monitors = List.copyOf(monitors.values()));
        for (ScheduledTarget target : vacated) {
            if (target.monitors.isEmpty() && targets.remove(target.destination, target)) {
                drop(target);
            }
        }
        edited.keySet().forEach(this::noteChange);
        return added;
    }

    private void noteChange(ScheduledTarget target) {
        sharedMinutes.note(target);
        if (target.monitors.size() > 1 && target.monitors.stream().anyMatch(it -> !it.pinnedTo.isEmpty())) {
            withChangedShares.add(target);
        }
    }

    /** Called before shares are used rather than after each change, since thousands of variants may be placed singly. */
    private void updateShares() {
        sharedMinutes.update(withChangedShares::add);
    }

    synchronized List<ScheduledTarget> takeWithChangedShares() {
        updateShares();
        List<ScheduledTarget> taken = List.copyOf(withChangedShares);
        withChangedShares.clear();
        return taken;
    }

    /** @param isNew whether the phase's first slot is still to come */
    public synchronized void place(ScheduledTarget target, SlotPhase phase, boolean isNew) {
        if (target.phase == null && !target.monitors.isEmpty()) {
            target.phase = phase;
            // The wait of a moved phase is under two minutes. A longer wait means that the clock was stepped back.
            long wait = isNew ? phase.firstSlot() - wheel.hand() : phase.notBefore() - wheel.hand();
            target.minutesToWait =
                    isNew || wait < 2 * SlotPhase.MINUTE ? (int) (Math.max(0, wait) / SlotPhase.MINUTE) : 0;
            wheel.add(target, phase);
            noteChange(target);
        }
    }

    /** Passes each slot that has come to {@code due}, and each slot {@code lead} milliseconds ahead to {@code upcoming}. */
    public synchronized void advance(
            SlotWheel.Moment now,
            long lead,
            ObjLongConsumer<ScheduledTarget> upcoming,
            ObjLongConsumer<ScheduledTarget> due) {
        updateShares();
        long from = wheel.hand();
        wheel.advance(now, (target, slot) -> {
            if (target.minutesToWait > 0) {
                target.minutesToWait--;
            } else {
                due.accept(target, slot);
            }
        });
        long first = Math.max(from, wheel.hand() - lead);
        preview(first + lead, wheel.hand() - first, upcoming);
    }

    /** Visits the targets of slots that are still to come, within this turn of the wheel. */
    public synchronized void preview(long from, long length, ObjLongConsumer<ScheduledTarget> visitor) {
        updateShares();
        for (long slot = from; slot < from + length; slot += SlotPhase.STEP) {
            wheel.visit(slot, (target, ahead) -> {
                if (target.minutesToWait == 0) {
                    visitor.accept(target, ahead);
                }
            });
        }
    }

    public synchronized List<ScheduledTarget> targetsOf(Origin origin) {
        return List.copyOf(origin.targets);
    }

    /** A slot of each of the origin's URLs that has any. */
    public synchronized List<Long> slotsOf(Origin origin) {
        return origin.targets.stream()
                .map(target -> target.phase)
                .filter(Objects::nonNull)
                .map(SlotPhase::firstSlot)
                .toList();
    }

    /** Whether no URL has a slot in the {@code length} milliseconds after {@code from}. */
    public synchronized boolean isEmpty(long from, long length) {
        return wheel.isEmpty(from, length);
    }

    public synchronized long hand() {
        return wheel.hand();
    }

    public synchronized long idleFor(long wall, long limit) {
        return wheel.idleFor(wall, limit);
    }

    public synchronized int size() {
        return targets.size();
    }

    public Set<String> keys() {
        List<Destination> destinations;
        synchronized (this) {
            destinations = List.copyOf(targets.keySet());
        }
        return destinations.stream()
                .flatMap(it -> Stream.of(it, it.dialled()))
                .map(Destination::key)
                .collect(Collectors.toSet());
    }

    public synchronized Optional<Origin> origin(OriginKey key) {
        return Optional.ofNullable(origins.get(key));
    }

    public synchronized Optional<ScheduledMonitor> monitorOf(long monitor) {
        return Optional.ofNullable(byMonitor.get(monitor)).map(Placement::scheduled);
    }

    /** Empty if the monitor's own workspace may not reach the host, even if another workspace with the same URL may. */
    public synchronized Optional<Origin.LastReading> robotsOf(long monitor) {
        return Optional.ofNullable(byMonitor.get(monitor))
                .filter(it -> Optional.ofNullable(it.target().origin.address)
                        .map(it.scheduled().policy()::allows)
                        .orElse(true))
                .map(it -> it.target().origin.lastReading);
    }

    public synchronized Optional<Instant> nextCheck(long monitor) {
        updateShares();
        return Optional.ofNullable(byMonitor.get(monitor))
                .filter(it -> it.target().phase != null)
                .map(it -> Instant.ofEpochMilli(nextSlot(it.target(), it.scheduled())));
    }

    public synchronized Optional<RealInterval> realInterval(long monitor, Fleet fleet) {
        updateShares();
        return Optional.ofNullable(byMonitor.get(monitor))
                .flatMap(it -> RealInterval.of(
                        it.target(),
                        it.scheduled(),
                        LocationTurns.of(it.target(), fleet)
                                .longestWait(
                                        it.scheduled(),
                                        fleet.serving(it.target(), it.scheduled())
                                                .size())));
    }

    /** The latest possible time of the next check, by serial, for each of the target's monitors that has to take turns. */
    synchronized Map<Long, Deadlines.NextCheck> latestNextChecks(ScheduledTarget target, Fleet fleet) {
        updateShares();
        Map<Long, Deadlines.NextCheck> checks = new HashMap<>();
        LocationTurns locations = LocationTurns.of(target, fleet);
        for (ScheduledMonitor scheduled : target.monitors) {
            int wait = locations.longestWait(
                    scheduled, fleet.serving(target, scheduled).size());
            if (target.phase != null && (wait > 0 || target.share.period() > 1)) {
                long latest = nextSlot(target, scheduled) + wait * target.share.period() * SlotPhase.MINUTE;
                checks.put(
                        scheduled.monitor,
                        new Deadlines.NextCheck(
                                Instant.ofEpochMilli(latest), Duration.ofMinutes(target.gapMinutes(scheduled, wait))));
            }
        }
        return checks;
    }

    private long nextSlot(ScheduledTarget target, ScheduledMonitor scheduled) {
        SlotPhase phase = requireNonNull(target.phase);
        long slot = phase.next(wheel.hand() + target.minutesToWait * SlotPhase.MINUTE);
        slot += target.share.minutesUntilNext(phase.minute(slot)) * SlotPhase.MINUTE;
        while (!target.isDue(scheduled, slot)) {
            slot += target.share.period() * SlotPhase.MINUTE;
        }
        return slot;
    }

    private ScheduledTarget create(Destination destination, List<ScheduledTarget> added) {
        Origin created = new Origin(destination);
        ScheduledTarget target = new ScheduledTarget(
                destination, requireNonNullElse(origins.putIfAbsent(created.key, created), created));
        target.origin.targets.add(target);
        added.add(target);

        return target;
    }

    private void drop(ScheduledTarget target) {
        if (target.phase != null) {
            wheel.remove(target, target.phase);
        }

        target.origin.targets.remove(target);
        if (target.origin.targets.isEmpty()) {
            origins.remove(target.origin.key);
        }
    }
}
