package com.vitrinaengine.store.migrations;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.flywaydb.core.api.migration.BaseJavaMigration;
import org.flywaydb.core.api.migration.Context;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.statement.PreparedBatch;

/** Releases before 0.3.0 could check all of an origin's URLs in a burst. This spreads such slots over the minute. */
public final class V20__Spread_bunched_slots extends BaseJavaMigration {
    private static final long MINUTE = 60_000;

    private record Phase(String target, long firstSlot) {
        long inMinute() {
            return Math.floorMod(firstSlot, MINUTE);
        }

        String origin() {
            int path = target.indexOf('/', target.indexOf("://") + 3);
            return path < 0 ? target : target.substring(0, path);
        }
    }

    @Override
    public void migrate(Context context) {
        Jdbi.create(context.getConnection()).useHandle(handle -> {
            handle
                    .select("SELECT target, first_slot FROM grids, instance WHERE NOT slots_spread")
                    .map((row, unused) -> new Phase(row.getString(1), row.getLong(2)))
                    .stream()
                    .sorted(Comparator.comparingLong(Phase::inMinute).thenComparing(Phase::target))
                    .collect(Collectors.groupingBy(Phase::origin))
                    .values()
                    .stream()
                    .filter(phases -> isBunched(phases))
                    .forEach(phases -> spread(handle, phases));
            handle.execute("ALTER TABLE instance DROP COLUMN slots_spread");
        });
    }

    private static boolean isBunched(List<Phase> phases) {
        int count = phases.size();
        long leastGap = Math.min(900, MINUTE / count) / 3;
        return count > 1
                && IntStream.range(0, count)
                        .mapToLong(i -> phases.get((i + 1) % count).firstSlot()
                                - phases.get(i).firstSlot())
                        .anyMatch(gap -> Math.floorMod(gap, MINUTE) < leastGap);
    }

    /** Slots only move later, and a moved URL rests until its first old slot that no server can have used, plus the delay. */
    private static void spread(Handle handle, List<Phase> phases) {
        long unusedFrom = handle.select("""
                SELECT COALESCE(MAX(at), 0) + 1 FROM (SELECT alive_wall AS at FROM instance
                  UNION ALL SELECT (MAX(second) + 1) * 1000 FROM claims UNION ALL SELECT MAX(checked_at) FROM monitor_pulses) moments""").mapTo(long.class).one();
        PreparedBatch batch = handle.prepareBatch("UPDATE grids SET first_slot = ?, not_before = ? WHERE target = ?");
        for (int i = 1; i < phases.size(); i++) {
            Phase phase = phases.get(i);
            // Slots lie on multiples of 10 ms.
            long place = phases.get(0).firstSlot() + i * MINUTE / phases.size() / 10 * 10;
            long delay = Math.floorMod(place - phase.firstSlot(), MINUTE);
            long nextSlot = unusedFrom + Math.floorMod(phase.firstSlot() - unusedFrom, MINUTE);
            batch.add(phase.firstSlot() + delay, nextSlot + delay, phase.target());
        }
        batch.execute();
    }
}
