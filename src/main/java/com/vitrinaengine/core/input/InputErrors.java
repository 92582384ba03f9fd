package com.vitrinaengine.core.input;

import com.vitrinaengine.core.InvalidInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gathers the errors of fields that do not depend on one another, so that a form can show them all at once. */
public final class InputErrors {
    private final List<InvalidInput> errors = new ArrayList<>();

    /** Empty if the reading gives null or is refused. */
    public <T> Optional<T> read(Supplier<@Nullable T> reading) {
        try {
            return Optional.ofNullable(reading.get());
        } catch (InvalidInput e) {
            errors.addAll(e.all());
            return Optional.empty();
        }
    }

    /** Throws the first error, which carries the others. */
    public void throwIfAny() {
        if (!errors.isEmpty()) {
            throw errors.get(0).followedBy(errors.subList(1, errors.size()));
        }
    }
}
