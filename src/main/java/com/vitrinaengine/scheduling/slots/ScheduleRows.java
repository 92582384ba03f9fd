package com.vitrinaengine.scheduling.slots;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.vitrinaengine.core.schedule.SlotPhase;
import com.vitrinaengine.core.schedule.SlotWheel;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Rows;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** What the schedule must remember across restarts and share between servers: phases, and the last run. */
public final class ScheduleRows {

    private ScheduleRows() {}

    /** @param lastAlive a moment after which the previous run started no check */
    public record LastRun(SlotWheel.@Nullable Moment lastAlive, boolean offline) {}

    public static LastRun lastRun(Handle handle) {
        return handle.select("SELECT alive_wall, alive_steady, probe_offline FROM instance")
                .map((row, context) -> new LastRun(
                        Columns.instantOrNull(row, "alive_wall") == null
                                ? null
                                : new SlotWheel.Moment(row.getLong("alive_wall"), row.getLong("alive_steady")),
                        row.getBoolean("probe_offline")))
                .one();
    }

    public static void markAlive(Handle handle, SlotWheel.Moment until) {
        handle.execute("UPDATE instance SET alive_wall = ?, alive_steady = ?", until.wall(), until.steady());
    }

    /** Returns false if the flag already had that value. */
    public static boolean markOffline(Handle handle, boolean offline) {
        return handle.execute("UPDATE instance SET probe_offline = ? WHERE probe_offline <> ?", offline, offline) > 0;
    }

    public static Map<String, SlotPhase> phases(Handle handle, List<ScheduledTarget> targets) {
        return ImmutableMap.copyOf(handle.select(
                        "SELECT * FROM slot_phases WHERE target "
                                + Dialect.of(handle).inTexts(),
                        Json.write(Lists.transform(targets, target -> target.destination.key())))
                .map((row, context) -> Map.entry(
                        row.getString("target"), new SlotPhase(row.getLong("first_slot"), row.getLong("not_before"))))
                .list());
    }

    /** A URL that shares the minute of the address that it dials takes that address's phase, so that they can take turns. */
    public static void savePhases(Handle handle, Map<ScheduledTarget, SlotPhase> phases) {
        Rows.write(
                handle,
                "INSERT INTO slot_phases (target, first_slot) VALUES (?, ?) ON CONFLICT DO NOTHING",
                phases.entrySet(),
                it -> Rows.of(
                        it.getKey().destination.dialled().key(), it.getValue().firstSlot()));
        Rows.write(
                handle,
                "INSERT INTO slot_phases (target, first_slot) SELECT ?, first_slot FROM slot_phases WHERE target = ? ON CONFLICT DO NOTHING",
                phases.keySet().stream()
                        .map(target -> target.destination)
                        .filter(it -> !it.dialled().equals(it))
                        .toList(),
                it -> Rows.of(it.key(), it.dialled().key()));
    }

    public static Set<String> phasesOtherThan(Handle handle, Set<String> used) {
        return handle.select("SELECT target FROM slot_phases")
                .setFetchSize(5000)
                .mapTo(String.class)
                .filter(key -> !used.contains(key))
                .set();
    }

    /** An origin's row stays if it holds rules: they must still apply if the site later refuses to serve its robots.txt. */
    public static void forget(Handle handle, Set<String> phases, Instant now) {
        Rows.write(handle, "DELETE FROM slot_phases WHERE target = ?", phases, Rows::of);
        handle.execute(
                "DELETE FROM origins WHERE rules = '' AND read_at < ?",
                now.minus(Duration.ofDays(7)).toEpochMilli());
    }
}
