package com.vitrinaengine.definitions;

import com.vitrinaengine.core.input.Fields;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Something that a user describes with keys and values. It is stored as those keys. */
public interface Definition {
    /** Names the definition in the audit log, and identifies it in a config file. */
    String name();

    /** @param label gives the text to write for the id of a monitor or a channel; null if that has been deleted */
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

    /** The keys from which the definition can be made again. */
    default Map<String, @Nullable Object> documentWithSecrets(Function<String, @Nullable String> label) {
        Map<String, @Nullable Object> keys = document(label);
        keys.putAll(secrets());
        return keys;
    }

    /** Refuses a definition whose meaning would change each time that the config file is applied. */
    default void requireFitForConfig(Fields fields) {}
}
