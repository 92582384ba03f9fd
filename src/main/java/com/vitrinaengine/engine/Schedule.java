package com.vitrinaengine.engine;

import com.google.common.collect.Collections2;
import com.google.common.collect.ImmutableList;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.core.schedule.Grid;
import com.vitrinaengine.core.schedule.Timetable;
import com.vitrinaengine.monitors.Watched;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Which URLs are checked, for which monitors, and in which slots. Its own monitor is the lock for all of that. */
final class Schedule {
    private final Timetable<Target> timetable;
    private final Map<WebUrl, Target> targets = new HashMap<>();
    private final Map<Long, Target> byMonitor = new HashMap<>();
    private final Map<String, Origin> origins = new HashMap<>();

    Schedule(Timetable<Target> timetable) {
        this.timetable = timetable;
    }

    /** The URLs that came onto the schedule, not yet placed, and those that left it. */
    record Turnover(List<Target> added, List<WebUrl> removed) {}

    synchronized Turnover apply(List<Watched> changes) {
        List<Target> added = new ArrayList<>();
        List<Target> left = new ArrayList<>();
        for (Watched change : changes) {
            long serial = change.monitor().serial();
            Target old = byMonitor.remove(serial);
            Watch earlier = null;
            if (old != null) {
                earlier = old.watchOf(serial);
                old.watches = List.copyOf(Collections2.filter(old.watches, watch -> watch.monitor != serial));
                left.add(old);
            }
            if (change.monitor().isChecked()) {
                Target target = targets.computeIfAbsent(change.monitor().spec().url(), url -> create(url, added));
                target.watches = ImmutableList.<Watch>builder()
                        .addAll(target.watches)
                        .add(new Watch(change, earlier))
                        .build();
                byMonitor.put(serial, target);
            }
        }
        List<WebUrl> removed = new ArrayList<>();
        for (Target target : left) {
            if (target.watches.isEmpty() && targets.remove(target.url, target)) {
                drop(target);
                removed.add(target.url);
            }
        }
        return new Turnover(added, removed);
    }

    /** @param fresh whether the grid's first slot is still to come */
    synchronized void place(Target target, Grid grid, boolean fresh) {
        if (target.grid == null && !target.watches.isEmpty()) {
            target.grid = grid;
            target.turnsToWait = fresh ? (int) (Math.max(0, grid.firstSlot() - timetable.hand()) / Grid.MINUTE) : 0;
            timetable.add(target, grid);
        }
    }

    /** Offers the slots that have come, and shows each target {@code lead} milliseconds ahead of its slot. */
    synchronized void advance(
            Timetable.Moment now, long lead, Timetable.Visitor<Target> coming, Timetable.Visitor<Target> due) {
        long from = timetable.hand();
        timetable.advance(now, (target, slot) -> {
            if (target.turnsToWait > 0) {
                target.turnsToWait--;
            } else {
                due.slot(target, slot);
            }
        });
        for (long slot = Math.max(from, timetable.hand() - lead); slot < timetable.hand(); slot += Grid.STEP) {
            timetable.visit(slot + lead, (target, ahead) -> {
                if (target.turnsToWait == 0) {
                    coming.slot(target, ahead);
                }
            });
        }
    }

    synchronized long hand() {
        return timetable.hand();
    }

    synchronized long idleFor(long wall, long limit) {
        return timetable.idleFor(wall, limit);
    }

    synchronized int size() {
        return targets.size();
    }

    synchronized boolean has(WebUrl url) {
        return targets.containsKey(url);
    }

    synchronized Optional<Instant> nextCheck(long monitor) {
        Target target = byMonitor.get(monitor);
        if (target == null || target.grid == null) {
            return Optional.empty();
        }
        Watch watch = target.watchOf(monitor);
        return Optional.of(Instant.ofEpochMilli(target.grid.next(
                timetable.hand() + target.turnsToWait * Grid.MINUTE, watch.owed ? 1 : watch.intervalMinutes)));
    }

    private Target create(WebUrl url, List<Target> added) {
        Target target = new Target(url, origins.computeIfAbsent(url.origin(), Origin::new));
        target.origin.targets.add(target);
        added.add(target);
        return target;
    }

    private void drop(Target target) {
        if (target.grid != null) {
            timetable.remove(target, target.grid);
        }
        target.origin.targets.remove(target);
        if (target.origin.targets.isEmpty()) {
            origins.remove(target.origin.name);
        }
    }
}
