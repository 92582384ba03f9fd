package com.vitrinaengine.core;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Hands out names that differ: a second "Shop" becomes "Shop (2)". */
public final class UniqueNames {
    /** Leaves room for the number within the limit of a name. */
    private static final int MAX_STEM = 190;

    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> counts = new HashMap<>();

    public boolean isTaken(String name) {
        return taken.contains(name);
    }

    public String claim(String wanted) {
        String name = wanted;
        while (!taken.add(name)) {
            int end = wanted.length() <= MAX_STEM ? wanted.length() : wanted.offsetByCodePoints(MAX_STEM, -1);
            name = wanted.substring(0, end) + " (" + (counts.merge(wanted, 1, Integer::sum) + 1) + ")";
        }
        return name;
    }
}
