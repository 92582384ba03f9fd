package com.vitrinaengine.core;

import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes stored things agree with wanted ones. Monitors, channels and definitions are all applied and imported through it. The caller
 * first matches the wanted things with one or more lists of stored ones, so that an edited thing keeps its identity and its
 * history, and then calls {@link #apply}.
 *
 * @param <W> a wanted thing, as a config describes it
 * @param <S> a stored thing
 */
public final class Reconciliation<W, S> {
    private final List<W> wanted;
    private final Function<S, W> spec;

    /** By position among the wanted things, the action for each that has been matched. */
    private final Map<Integer, Runnable> actions = new HashMap<>();

    /**
     * @param adopts whether things that were made in the app are matched too, and so become the config's
     * @param prunes whether stored things that nothing matched are removed
     */
    public record Mode(boolean adopts, boolean prunes) {
        /** For the file that a server follows, which leaves things that were made in the app alone. */
        public static final Mode FOLLOWING = new Mode(false, true);

        /** The stored things that a config may match, the config's own first. */
        public <S> List<S> candidates(List<S> all, Predicate<S> fromConfig) {
            return Stream.concat(
                            all.stream().filter(fromConfig), all.stream().filter(it -> adopts && !fromConfig.test(it)))
                    .toList();
        }

        public <S> List<S> toRemove(List<S> unmatched) {
            return prunes ? unmatched : List.of();
        }
    }

    public Reconciliation(List<W> wanted, Function<S, W> spec) {
        this.wanted = wanted;
        this.spec = spec;
    }

    /**
     * Pairs wanted things that have no match yet with stored ones, each of which is used at most once.
     *
     * @param keys two things are the same if one of these gives both an equal value; the surest key comes first
     * @param action what {@link #apply} does with each pair
     * @return the stored things that nothing matched
     */
    @CanIgnoreReturnValue
    public List<S> match(List<S> stored, List<Function<W, Object>> keys, BiConsumer<S, W> action) {
        List<S> unmatched = stored;
        for (Function<W, Object> key : keys) {
            unmatched = matchBy(unmatched, spec.andThen(key), key, action);
        }
        return unmatched;
    }

    /**
     * As {@link #match}, by one key that need not be part of a stored thing's spec.
     *
     * @param wantedKey null for a wanted thing that has no such key
     */
    @CanIgnoreReturnValue
    public List<S> matchBy(
            List<S> stored,
            Function<S, Object> storedKey,
            Function<W, @Nullable Object> wantedKey,
            BiConsumer<S, W> action) {
        Set<S> taken = Sets.newIdentityHashSet();
        Map<Object, Deque<S>> byKey = stored.stream()
                .collect(Collectors.groupingBy(storedKey, HashMap::new, Collectors.toCollection(ArrayDeque::new)));
        for (int i = 0; i < wanted.size() && !byKey.isEmpty(); i++) {
            Deque<S> alike = actions.containsKey(i) ? null : byKey.get(wantedKey.apply(wanted.get(i)));
            if (alike != null && !alike.isEmpty()) {
                taken.add(alike.element());
                pair(i, alike.remove(), action);
            }
        }
        return stored.stream().filter(it -> !taken.contains(it)).toList();
    }

    /**
     * As {@link #match}, for an import. That changes no stored thing, so one may stand for several wanted ones.
     *
     * @param storedKeys the values by which a stored thing can be found
     * @param wantedKeys the values to look for, the surest first
     */
    public void matchShared(
            List<S> stored,
            Function<W, List<Object>> storedKeys,
            Function<W, List<Object>> wantedKeys,
            BiConsumer<S, W> action) {
        Map<Object, S> byKey = new HashMap<>();
        stored.forEach(it -> storedKeys.apply(spec.apply(it)).forEach(key -> byKey.putIfAbsent(key, it)));
        for (int i = 0; i < wanted.size(); i++) {
            int position = i;
            wantedKeys.apply(wanted.get(i)).stream()
                    .flatMap(key -> Stream.ofNullable(byKey.get(key)))
                    .findFirst()
                    .ifPresent(same -> pair(position, same, action));
        }
    }

    /** Goes through the wanted things in order: runs the action of each that was matched, and adds the others. */
    public void apply(Consumer<W> add) {
        for (int i = 0; i < wanted.size(); i++) {
            W item = wanted.get(i);
            actions.getOrDefault(i, () -> add.accept(item)).run();
        }
    }

    private void pair(int position, S stored, BiConsumer<S, W> action) {
        actions.putIfAbsent(position, () -> action.accept(stored, wanted.get(position)));
    }
}
