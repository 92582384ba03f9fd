package com.vitrinaengine.simulation;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import java.util.Set;
import java.util.stream.Collectors;

/** Counts what the runs exercised, so that no property can hold merely because nothing happened. */
final class Coverage {
    private final Multiset<String> counts = TreeMultiset.create();

    void count(Object what) {
        counts.add(what.toString());
    }

    void count(Object what, Kind kind) {
        count(what);
        count(of(what, kind));
    }

    static String of(Object what, Kind kind) {
        return what + " of " + kind;
    }

    Set<String> exercised() {
        return counts.elementSet();
    }

    @Override
    public String toString() {
        return counts.entrySet().stream()
                .map(it -> "%8d  %s".formatted(it.getCount(), it.getElement()))
                .collect(Collectors.joining("\n"));
    }
}
