package com.vitrinaengine.core.state;

/**
 * The last ten checks, for noticing a site that fails often but never for long enough to be down.
 *
 * @param failures a bit for each check, the latest lowest
 */
public record RecentChecks(int failures, boolean intermittent) {
    static final RecentChecks NONE = new RecentChecks(0, false);
    public static final int WINDOW = 10;
    public static final int TOO_MANY = 4;

    RecentChecks after(boolean failed) {
        int bits = (failures << 1 | (failed ? 1 : 0)) & lowest(WINDOW);
        boolean many = Integer.bitCount(bits) >= TOO_MANY;
        if (intermittent) {
            // It also takes a run of successes to end, or a rate near the limit would be announced over and over.
            return many || (bits & lowest(TOO_MANY)) != 0 ? new RecentChecks(bits, true) : NONE;
        }
        // A single unbroken run of failures is left to confirm_after, and so is a run that is still growing.
        int runs = Integer.bitCount(bits & ~(bits << 1));
        return new RecentChecks(bits, many && runs >= 2 && (bits & lowest(2)) != lowest(2));
    }

    private static int lowest(int count) {
        return (1 << count) - 1;
    }
}
