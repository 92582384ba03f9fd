package com.vitrinaengine.core.schedule;

import java.math.BigInteger;

/** Which of a URL's slots fall to one of several requests that cannot be combined: every {@code period}th. */
public record SlotShare(long period, long offset) {
    public static final SlotShare ALL = new SlotShare(1, 0);

    /** Up to this many requests take equal turns. */
    private static final int EQUAL_UP_TO = 4;

    /**
     * The share of the {@code index}th of {@code count} requests. No two of those shares overlap.
     *
     * @param firstIsUsual whether the first request is the URL as visitors get it. That request keeps half of the slots,
     *     however many others there are.
     */
    public static SlotShare of(int index, int count, boolean firstIsUsual) {
        if (!firstIsUsual || count <= EQUAL_UP_TO) {
            return new SlotShare(count, index);
        }
        return index == 0 ? new SlotShare(2, 0) : new SlotShare(2L * (count - 1), 2L * index - 1);
    }

    /** Divides this share's slots again, by {@code inner}. */
    public SlotShare divided(SlotShare inner) {
        return new SlotShare(period * inner.period, offset + period * inner.offset);
    }

    /** The slots that are in both shares, whose periods must have no common divisor. */
    public SlotShare intersection(SlotShare other) {
        if (period == 1 || other.period == 1) {
            return period == 1 ? other : this;
        }
        BigInteger modulus = BigInteger.valueOf(other.period);
        long steps = BigInteger.valueOf(other.offset - offset)
                .multiply(BigInteger.valueOf(period).modInverse(modulus))
                .mod(modulus)
                .longValue();
        return divided(new SlotShare(other.period, steps));
    }

    /** The same slots, with minutes counted from the given minute. */
    public SlotShare countedFrom(long minute) {
        return new SlotShare(period, Math.floorMod(offset - minute, period));
    }

    /** @param minute of the URL's phase */
    public boolean has(long minute) {
        return minutesUntilNext(minute) == 0;
    }

    /** From a minute of the URL's phase to the first minute in this share; 0 if the given minute is in it. */
    public long minutesUntilNext(long minute) {
        return Math.floorMod(offset - minute, period);
    }

    /** The time between two checks of a monitor with this interval, in minutes. */
    public long gap(int intervalMinutes) {
        return (intervalMinutes + period - 1) / period * period;
    }
}
