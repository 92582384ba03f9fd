package com.vitrinaengine.store;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The members of a JSON object, in the order in which they were first added. An instant is added as text. */
public final class JsonObject extends LinkedHashMap<String, @Nullable Object> {
    @CanIgnoreReturnValue
    public JsonObject with(String key, @Nullable Object value) {
        put(key, value instanceof Instant at ? at.toString() : value);
        return this;
    }

    public JsonObject withAll(Map<String, ? extends @Nullable Object> members) {
        putAll(members);
        return this;
    }
}
