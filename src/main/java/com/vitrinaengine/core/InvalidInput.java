package com.vitrinaengine.core;

import com.google.errorprone.annotations.CompileTimeConstant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A user's input cannot be used. The message names the cause. */
public final class InvalidInput extends Refusal {
    private final @Nullable String field;
    private final int line;
    private final transient List<InvalidInput> others;

    public InvalidInput(@CompileTimeConstant String message) {
        this(null, 0, Phrase.of(message));
    }

    public InvalidInput(Phrase message) {
        this(null, 0, message);
    }

    public InvalidInput(@Nullable String field, @CompileTimeConstant String message) {
        this(field, 0, Phrase.of(message));
    }

    public InvalidInput(@Nullable String field, Phrase message) {
        this(field, 0, message);
    }

    /** @param line in a file, from 1; 0 if the input has no lines */
    public InvalidInput(@Nullable String field, int line, Phrase message) {
        this(field, line, message, List.of());
    }

    private InvalidInput(@Nullable String field, int line, Phrase message, List<InvalidInput> others) {
        super(message);
        this.others = List.copyOf(others);
        this.field = field;
        this.line = line;
    }

    public static InvalidInput of(@CompileTimeConstant String code, @Nullable Object... arguments) {
        return new InvalidInput(Phrase.of(code, arguments));
    }

    /** This refusal, carrying those of other fields of the same input. */
    public InvalidInput followedBy(List<InvalidInput> more) {
        return new InvalidInput(field, line, phrase(), more);
    }

    /** This refusal, and then those that it carries. */
    public List<InvalidInput> all() {
        return Stream.concat(Stream.of(this), others.stream()).toList();
    }

    /** This refusal, about a line of a file. */
    public InvalidInput atLine(int number) {
        return new InvalidInput(field, number, phrase());
    }

    public static InvalidInput about(String field, @CompileTimeConstant String code, @Nullable Object... arguments) {
        return new InvalidInput(field, Phrase.of(code, arguments));
    }

    /** The message, preceded by its line number and field if it has them. */
    public Phrase located() {
        Phrase named = field == null ? phrase() : new Phrase("setting.fault", List.of(field, phrase()));
        return line > 0 ? Phrase.of("line {0}: {1}", line, named) : named;
    }

    /** The line at fault, counted from 1; 0 if the input has no lines. */
    public int line() {
        return line;
    }

    /** The key or form field at fault, when there is one. */
    public @Nullable String field() {
        return field;
    }
}
