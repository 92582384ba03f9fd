package com.vitrinaengine.core.schedule;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Places the slots of one origin's URLs around the minute, so that a host never gets them in a burst. */
public final class OriginSlots {
    /** Up to this many new URLs start at once, {@link #PROMPT_GAP} apart. */
    private static final int PROMPT = 10;

    private static final long PROMPT_GAP = 900;

    private OriginSlots() {}

    /** From one taken position to the next, with the new slots that it is to hold. */
    private record Gap(long from, long length, int added) {
        double spacingWithOneMore() {
            return (double) length / (added + 2);
        }
    }

    /**
     * Slots for new URLs, in order, within the minute that begins at {@code start}.
     *
     * @param taken any slot of each URL that the origin already has
     * @param prompt whether up to ten new URLs should come within the first seconds, where there is room
     */
    public static List<Long> place(Collection<Long> taken, int count, long start, boolean prompt) {
        long origin = SlotPhase.from(start).firstSlot();
        NavigableSet<Long> used = positions(taken, origin);
        List<Long> added = new ArrayList<>();
        long latest = prompt ? PROMPT * PROMPT_GAP : used.isEmpty() ? SlotPhase.STEP : 0;
        for (long at = 0; at < latest && added.size() < count; at += SlotPhase.STEP) {
            if (used.isEmpty() || distance(used, at) >= PROMPT_GAP) {
                used.add(at);
                added.add(at);
            }
        }
        added.addAll(fillGaps(used, count - added.size()));
        return added.stream().sorted().map(position -> origin + position).toList();
    }

    /** Gives each new position to the gap where it leaves the most room, then spaces each gap evenly. */
    private static List<Long> fillGaps(NavigableSet<Long> used, int count) {
        if (count == 0) {
            return List.of();
        }
        Queue<Gap> gaps = new PriorityQueue<>(
                Comparator.comparingDouble(Gap::spacingWithOneMore).reversed().thenComparingLong(Gap::from));
        used.forEach(from -> gaps.add(new Gap(from, next(used, from + 1) - from, 0)));
        for (int i = 0; i < count; i++) {
            Gap widest = gaps.remove();
            gaps.add(new Gap(widest.from(), widest.length(), widest.added() + 1));
        }
        List<Long> positions = new ArrayList<>(count);
        for (Gap gap : gaps) {
            for (int i = 1; i <= gap.added(); i++) {
                long position = gap.from() + gap.length() * i / (gap.added() + 1);
                positions.add(position / SlotPhase.STEP * SlotPhase.STEP % SlotPhase.MINUTE);
            }
        }
        return positions;
    }

    private static NavigableSet<Long> positions(Collection<Long> slots, long origin) {
        return slots.stream()
                .map(slot -> Math.floorMod(slot - origin, SlotPhase.MINUTE))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** To the nearest used position, either way round the minute. */
    private static long distance(NavigableSet<Long> used, long position) {
        long before = requireNonNullElse(used.floor(position), used.last() - SlotPhase.MINUTE);
        return Math.min(position - before, next(used, position) - position);
    }

    private static long next(NavigableSet<Long> used, long position) {
        return requireNonNullElse(used.ceiling(position), used.first() + SlotPhase.MINUTE);
    }
}
