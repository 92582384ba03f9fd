package com.vitrinaengine.core.schedule;

/**
 * A URL's slots: one a minute, counted from the first slot.
 *
 * @param notBefore slots before this are not used, because the phase was moved and they could follow a slot of the old phase
 *     too closely
 */
public record SlotPhase(long firstSlot, long notBefore) {
    public static final long MINUTE = 60_000;

    /** Slots lie on multiples of this many milliseconds. */
    public static final long STEP = 10;

    /** A check that cannot start this soon after its slot is dropped. */
    public static final long TOLERANCE = 1000;

    /** Short, so that waiting in the queue does not distort the timings of the checks that run under load. */
    private static final long LEAST_ALLOWANCE = 150;

    /** Each new URL costs two handshakes, so more than this in a minute would crowd out the rest. */
    private static final int NEW_PER_MINUTE = 50_000;

    private static final int MOST_TOGETHER = 8;

    /** Two groups a second, so that no second is left without checks. */
    private static final int FEWEST_GROUPS = 120;

    public static SlotPhase from(long earliest) {
        return new SlotPhase(earliest + Math.floorMod(-earliest, STEP), 0);
    }

    /**
     * The phase of the {@code index}th of {@code count} new URLs, spread evenly over one to three minutes. A few URLs share
     * each slot, since a check that has to wake the processor costs twice as much. The URLs of one slot are far apart in the
     * list, because neighbours in the list are often on one server.
     */
    public static SlotPhase spread(long start, int index, int count) {
        if (count > MOST_TOGETHER * MINUTE / STEP) {
            long minutes = Math.min(3, ((long) count + NEW_PER_MINUTE - 1) / NEW_PER_MINUTE);
            return from(start + index * minutes * MINUTE / count);
        }
        int groups = Math.max(Math.min(count, FEWEST_GROUPS), (count + MOST_TOGETHER - 1) / MOST_TOGETHER);
        return from(start + index % groups * MINUTE / groups);
    }

    /**
     * How late a request may start while slots are being dropped. The allowance grows towards the tolerance with each slot
     * that the target has missed. So when the queue is too long for all checks, the targets that have waited longest still
     * get theirs.
     */
    public static long allowanceUnderLoad(int misses) {
        return TOLERANCE - (TOLERANCE - LEAST_ALLOWANCE) * 3 / (3L + misses);
    }

    /** The slot's number, from 0. */
    public long minute(long slot) {
        return Math.floorDiv(slot - firstSlot, MINUTE);
    }

    /** The first slot at or after {@code time}. */
    public long next(long time) {
        return time + Math.floorMod(firstSlot - time, MINUTE);
    }
}
