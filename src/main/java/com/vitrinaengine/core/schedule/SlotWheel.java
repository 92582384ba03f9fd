package com.vitrinaengine.core.schedule;

import com.vitrinaengine.core.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A wheel that turns once a minute and offers each entry one slot per turn: the place where "at most once a minute"
 * is kept. The hand never jumps. When the wall clock is stepped, the hand waits for the clock to come round to it, so
 * there is no burst, and no pause longer than a minute.
 */
public final class SlotWheel<T> {
    private static final int POSITIONS = (int) (SlotPhase.MINUTE / SlotPhase.STEP);

    private final List<List<T>> wheel = new ArrayList<>(POSITIONS);
    private long hand;
    private long clockOffset;

    /** Both clocks at one moment, in milliseconds. */
    public record Moment(long wall, long steady) {
        public static Moment of(Time time) {
            return new Moment(time.now().toEpochMilli(), time.steadyMillis());
        }

        /** The moment at which the wall clock showed an earlier time, assuming no clock step since. */
        public Moment backTo(long earlierWall) {
            return new Moment(earlierWall, earlierWall - offset());
        }

        private long offset() {
            return wall - steady;
        }
    }

    /**
     * @param lastAlive a moment after which the previous process started no check, if there was such a process. If the clock
     *     has been stepped or the machine restarted since, that process's slots cannot be compared with this one's, and the
     *     hand waits until a minute has certainly passed.
     */
    public SlotWheel(Moment now, @Nullable Moment lastAlive) {
        for (int i = 0; i < POSITIONS; i++) {
            wheel.add(new ArrayList<>(0));
        }
        long wait = 0;
        if (lastAlive != null && Math.abs(now.offset() - lastAlive.offset()) > SlotPhase.TOLERANCE) {
            boolean sameBoot = now.steady() >= lastAlive.steady() - SlotPhase.MINUTE;
            wait = Math.max(
                    0, SlotPhase.MINUTE - Math.max(0, sameBoot ? now.steady() - lastAlive.steady() : now.steady()));
        }
        hand = SlotPhase.from(now.wall() + wait + 1).firstSlot();
        clockOffset = now.offset();
    }

    public void add(T entry, SlotPhase phase) {
        at(phase.firstSlot()).add(entry);
    }

    public void remove(T entry, SlotPhase phase) {
        at(phase.firstSlot()).remove(entry);
    }

    /** Visits every slot that has come since the last call, however late; the visitor drops slots that are too late. */
    public void advance(Moment now, ObjLongConsumer<T> visitor) {
        if (Math.abs(now.offset() - clockOffset) > SlotPhase.TOLERANCE) {
            hand = now.wall() + Math.floorMod(hand - now.wall(), SlotPhase.MINUTE);
        }
        clockOffset = now.offset();
        for (; hand <= now.wall(); hand += SlotPhase.STEP) {
            visit(hand, visitor);
        }
    }

    /** Visits the entries of one slot without moving the hand. */
    public void visit(long slot, ObjLongConsumer<T> visitor) {
        for (T entry : at(slot)) {
            visitor.accept(entry, slot);
        }
    }

    public boolean isEmpty(long from, long length) {
        return LongStream.range(0, length / SlotPhase.STEP)
                .allMatch(step -> at(from + step * SlotPhase.STEP).isEmpty());
    }

    /** The earliest slot that has not been offered yet. */
    public long hand() {
        return hand;
    }

    /** Milliseconds until the next slot with an entry, up to {@code limit}. */
    public long idleFor(long wall, long limit) {
        long slot = hand;
        while (slot - wall < limit && at(slot).isEmpty()) {
            slot += SlotPhase.STEP;
        }
        return Math.max(0, Math.min(limit, slot - wall));
    }

    private List<T> at(long slot) {
        return wheel.get((int) (Math.floorMod(slot, SlotPhase.MINUTE) / SlotPhase.STEP));
    }
}
