package com.vitrinaengine.core;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds a cycle in a graph of dependencies. */
public final class Cycles {
    private static final int MAX_NAMES = 20;

    private Cycles() {}

    /**
     * Returns one cycle, with its first member repeated at the end. The search keeps its own stack, since a chain can
     * be too long for recursion.
     */
    public static <K> Optional<List<K>> find(Map<K, List<K>> parents) {
        Set<K> acyclic = new HashSet<>();
        for (K start : parents.keySet()) {
            List<K> path = new ArrayList<>();
            Set<K> onPath = new HashSet<>();
            Deque<Iterator<K>> unexplored = new ArrayDeque<>();
            unexplored.push(List.of(start).iterator());
            while (!path.isEmpty() || unexplored.element().hasNext()) {
                if (!unexplored.element().hasNext()) {
                    unexplored.pop();
                    K done = path.remove(path.size() - 1);
                    onPath.remove(done);
                    acyclic.add(done);
                    continue;
                }
                K next = unexplored.element().next();
                if (!acyclic.contains(next)) {
                    path.add(next);
                    if (!onPath.add(next)) {
                        return Optional.of(path.subList(path.indexOf(next), path.size()));
                    }
                    unexplored.push(parents.getOrDefault(next, List.of()).iterator());
                }
            }
        }
        return Optional.empty();
    }

    public static Phrase describe(List<String> names) {
        return Phrase.of(
                "These monitors would depend on each other in a circle: {0}.",
                names.stream().limit(MAX_NAMES).map(Text::quote).collect(Collectors.joining(" → "))
                        + (names.size() > MAX_NAMES ? " → …" : ""));
    }
}
