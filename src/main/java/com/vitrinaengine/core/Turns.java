package com.vitrinaengine.core;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multiset;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Round-robin order for a shared queue, so that a workspace with much to do cannot keep another waiting. */
public final class Turns<K> {
    private final Cache<K, Long> lastServed =
            Caffeine.newBuilder().executor(Runnable::run).maximumSize(100_000).build();
    private long count;

    /** The first item of each workspace, then the second of each, and so on. A workspace's items keep their order. */
    public static <T> List<T> interleave(List<T> items, ToLongFunction<T> workspace) {
        Multiset<Long> seen = HashMultiset.create();
        ListMultimap<Integer, T> rounds =
                MultimapBuilder.treeKeys().arrayListValues().build();
        items.forEach(item -> rounds.put(seen.add(workspace.applyAsLong(item), 1), item));
        return List.copyOf(rounds.values());
    }

    /** Sorts by when each item's key was last served: never first, most recently last. The sort is stable. */
    public <T> List<T> inOrder(List<T> waiting, Function<T, K> key) {
        return waiting.stream()
                .map(item -> Map.entry(requireNonNullElse(lastServed.getIfPresent(key.apply(item)), 0L), item))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    public synchronized void served(K key) {
        lastServed.put(key, ++count);
    }
}
