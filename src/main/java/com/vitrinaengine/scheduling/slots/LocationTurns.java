package com.vitrinaengine.scheduling.slots;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.vitrinaengine.probes.Location;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Which location checks a target whose monitors are pinned to different locations, since one request comes from one place.
 * Workspaces take turns to choose, and a workspace's locations take turns within that.
 */
public final class LocationTurns {
    private static final LocationTurns NO_CONFLICT = new LocationTurns(Map.of(), List.of());

    private final Map<Long, List<Location>> byWorkspace;

    /** Each workspace's locations. Workspaces that have the same locations share a turn. */
    private final List<List<Location>> turns;

    private final long locationCount;

    private LocationTurns(Map<Long, List<Location>> byWorkspace, List<List<Location>> turns) {
        this.byWorkspace = byWorkspace;
        this.turns = turns;
        locationCount = turns.stream().flatMap(List::stream).distinct().count();
    }

    /** Worked out from all of the target's monitors, due or not, so that no interval can change whose turn a slot is. */
    public static LocationTurns of(ScheduledTarget target, Fleet fleet) {
        if (target.monitors.size() == 1 || fleet.live().size() <= 1) {
            return NO_CONFLICT;
        }
        SetMultimap<Long, Location> wanted = HashMultimap.create();
        target.monitors.forEach(scheduled -> wanted.putAll(scheduled.workspace, fleet.serving(target, scheduled)));
        Map<Long, List<Location>> byWorkspace = new TreeMap<>();
        wanted.asMap()
                .forEach((workspace, own) -> byWorkspace.put(
                        workspace, fleet.live().stream().filter(own::contains).toList()));
        return new LocationTurns(
                byWorkspace, byWorkspace.values().stream().distinct().toList());
    }

    /**
     * @param slot counts the target's slots
     * @param offset any number that differs between targets
     */
    public Location at(long slot, long offset) {
        List<Location> own = turns.get(Math.floorMod(slot, turns.size()));
        return own.get(Math.floorMod(Math.floorDiv(slot, turns.size()) + offset, own.size()));
    }

    /** How many of the target's slots in a row can go to locations that do not serve a monitor. */
    public int longestWait(ScheduledMonitor scheduled, int servingLocations) {
        List<Location> own = byWorkspace.get(scheduled.workspace);
        return own == null || servingLocations == 0 || servingLocations >= locationCount
                ? 0
                : turns.size() * (own.size() - servingLocations + 1) - 1;
    }
}
