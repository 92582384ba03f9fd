package com.vitrinaengine.config;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import com.vitrinaengine.core.input.Node;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces {@code ${NAME}} within a value. It happens after parsing, so a variable can never add keys. */
public final class Variables {
    /** The groups are a dollar that escapes the reference, the reference, and the variable's name. */
    private static final Pattern REFERENCE = Pattern.compile("(\\$?)(\\$\\{([A-Za-z_]\\w*)})");

    private Variables() {}

    public static Node expand(String text, int line, Map<String, String> environment) {
        if (!text.contains("${")) {
            return new Node.Scalar(text, line);
        }
        for (String variable : namedIn(text)) {
            if (!environment.containsKey(variable)) {
                return new Node.Unset(text, variable, line);
            }
        }
        String expanded = REFERENCE
                .matcher(text)
                .replaceAll(it -> Matcher.quoteReplacement(
                        it.group(1).isEmpty() ? requireNonNull(environment.get(it.group(3))) : it.group(2)));
        return new Node.Scalar(expanded, line);
    }

    /** The variables that a text refers to, in order. */
    public static Set<String> namedIn(String text) {
        return REFERENCE
                .matcher(text)
                .results()
                .filter(it -> it.group(1).isEmpty())
                .map(it -> it.group(3))
                .collect(ImmutableSet.toImmutableSet());
    }

    /** The text that {@link #expand} turns into the given text. */
    static String escape(String text) {
        return text.contains("${") ? REFERENCE.matcher(text).replaceAll("$1\\$$2") : text;
    }
}
