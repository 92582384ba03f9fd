package com.vitrinaengine.core;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Something a person gave us cannot be used. The message is a sentence fit to show them. */
public final class InvalidInput extends RuntimeException {
    private final @Nullable String field;
    private final int line;

    public InvalidInput(String message) {
        this(null, message);
    }

    public InvalidInput(@Nullable String field, String message) {
        this(field, 0, message);
    }

    /** @param line in a file, from 1; 0 if the input has no lines */
    public InvalidInput(@Nullable String field, int line, String message) {
        super(message, null, false, false);
        this.field = field;
        this.line = line;
    }

    /** The message, led by the place that it is about. */
    public String located() {
        return (line > 0 ? "line " + line + ": " : "") + (field == null ? "" : field + ": ") + getMessage();
    }

    /** The key or form field at fault, when there is one. */
    public @Nullable String field() {
        return field;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
