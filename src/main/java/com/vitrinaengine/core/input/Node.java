package com.vitrinaengine.core.input;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value as written, with its line in the file or 0. Scalars stay text until a field says what they mean. */
public sealed interface Node {
    int line();

    /** @param text null for an explicit null */
    record Scalar(@Nullable String text, int line) implements Node {}

    record Sequence(List<Node> items, int line) implements Node {}

    record Mapping(List<Pair> pairs, int line) implements Node {}

    record Pair(String key, int line, Node value) {}

    /** From the maps, lists and scalars of parsed JSON or of a form. */
    static Node of(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return new Mapping(
                    map.entrySet().stream()
                            .map(entry -> new Pair(String.valueOf(entry.getKey()), 0, of(entry.getValue())))
                            .toList(),
                    0);
        }
        if (value instanceof List<?> list) {
            return new Sequence(list.stream().map(Node::of).toList(), 0);
        }
        return new Scalar(value == null ? null : value.toString(), 0);
    }
}
