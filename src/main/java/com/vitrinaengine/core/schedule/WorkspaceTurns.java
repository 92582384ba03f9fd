package com.vitrinaengine.core.schedule;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.math.IntMath;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Shares one slot a minute among requests that cannot be combined. Workspaces take turns first, and a workspace's requests
 * take turns within that, so that the number of one workspace's requests does not affect another.
 */
public final class WorkspaceTurns {
    private WorkspaceTurns() {}

    /**
     * Which periods the shares may have. A power of two and an odd number have no common divisor, so a request that
     * needs its turn in two places gets both at regular times. Rounding up to such a period leaves some slots unused.
     */
    public enum Periods {
        ANY,
        POWERS_OF_TWO,
        ODD;

        private int atLeast(int count) {
            return switch (this) {
                case ANY -> count;
                case POWERS_OF_TWO -> IntMath.ceilingPowerOfTwo(count);
                case ODD -> count | 1;
            };
        }
    }

    /**
     * A share for each request, in order. No two overlap.
     *
     * @param requests for each request, the workspaces that want it. A request uses the turn of the workspace with the
     *     fewest requests.
     * @param firstIsUsual see {@link SlotShare#of}
     */
    public static List<SlotShare> shares(List<Set<Long>> requests, boolean firstIsUsual, Periods periods) {
        Multiset<Long> wanted = HashMultiset.create(Iterables.concat(requests));
        Comparator<Long> fewestRequests =
                Comparator.<Long>comparingInt(wanted::count).thenComparing(Comparator.naturalOrder());
        Map<Long, List<Integer>> byWorkspace = IntStream.range(0, requests.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        index -> Collections.min(requests.get(index), fewestRequests),
                        TreeMap::new,
                        Collectors.toList()));
        SlotShare[] shares = new SlotShare[requests.size()];
        int position = 0;
        for (List<Integer> own : byWorkspace.values()) {
            SlotShare turn = new SlotShare(periods.atLeast(byWorkspace.size()), position++);
            boolean hasUsual = firstIsUsual && own.get(0) == 0 && periods == Periods.ANY;
            for (int i = 0; i < own.size(); i++) {
                shares[own.get(i)] = turn.divided(SlotShare.of(i, periods.atLeast(own.size()), hasUsual));
            }
        }
        return List.of(shares);
    }
}
