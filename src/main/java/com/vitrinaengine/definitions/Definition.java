package com.vitrinaengine.definitions;

import com.vitrinaengine.core.input.Fields;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Something that a user describes with keys and values. It is stored as those keys. */
public interface Definition {
    /** What the audit log calls it, and what tells it from the others in a config file. */
    String name();

    /** @param label what to write for a monitor's id; null if the monitor is gone */
    Map<String, @Nullable Object> document(Function<String, @Nullable String> label);

    /** The ids of the monitors that it names. */
    List<String> monitorIds();

    /** With the monitors' ids, and without any secret. */
    default Map<String, @Nullable Object> document() {
        return document(id -> id);
    }

    /** Keys that are stored, and never shown. */
    default Map<String, String> secrets() {
        return Map.of();
    }

    /** The keys that would make it again, secrets and all. */
    default Map<String, @Nullable Object> whole(Function<String, @Nullable String> label) {
        Map<String, @Nullable Object> keys = document(label);
        keys.putAll(secrets());
        return keys;
    }

    /** Refuses what would mean something else each time that the file is applied. */
    default void requireFitForConfig(Fields fields) {}
}
