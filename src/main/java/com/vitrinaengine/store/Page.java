package com.vitrinaengine.store;

import com.google.common.primitives.Longs;
import com.vitrinaengine.core.InvalidInput;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One page of a list.
 *
 * @param next the cursor of the page that follows, if there is one
 */
public record Page<T>(List<T> items, long total, @Nullable String next) {
    public static final int SIZE = 100;

    /** @param fetched up to one item more than a page, the extra item showing that more follow */
    public static <T> Page<T> of(List<T> fetched, long total, ToLongFunction<T> cursor) {
        return of(fetched, total, cursor, SIZE);
    }

    /** For a list whose pages have another size. */
    public static <T> Page<T> of(List<T> fetched, long total, ToLongFunction<T> cursor, int size) {
        return fetched.size() <= size
                ? new Page<>(fetched, total, null)
                : new Page<>(
                        fetched.subList(0, size), total, String.valueOf(cursor.applyAsLong(fetched.get(size - 1))));
    }

    /** A list that is short enough to need no second page. */
    public static <T> Page<T> whole(List<T> items) {
        return new Page<>(items, items.size(), null);
    }

    /** At most this many items, from the start of the page. */
    public List<T> first(int count) {
        return items.stream().limit(count).toList();
    }

    public <R> Page<R> map(Function<T, R> mapper) {
        return new Page<>(items.stream().map(mapper).toList(), total, next);
    }

    /** The number that a cursor stands for, or {@code start} for the first page. */
    public static long position(@Nullable String cursor, long start) {
        Long position = cursor == null ? Long.valueOf(start) : Longs.tryParse(cursor);
        if (position == null) {
            throw new InvalidInput("cursor", "The cursor is not one that this list gave out.");
        }
        return position;
    }
}
