package com.vitrinaengine.history;

import java.util.Optional;
import java.util.function.Supplier;

/** Reads blocks and summaries. A damaged block or summary counts as absent, and leaves a gap in results and charts. */
final class Packed {
    private Packed() {}

    static <T> Optional<T> unlessDamaged(Supplier<T> decoding) {
        try {
            return Optional.of(decoding.get());
        } catch (RuntimeException damaged) {
            return Optional.empty();
        }
    }
}
