package com.vitrinaengine.config;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.core.input.Node;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Replaces {@code ${NAME}} within a value. It happens after parsing, so a variable can never add keys. */
public final class Variables {
    private static final Pattern REFERENCE = Pattern.compile("(\\$?)(\\$\\{([A-Za-z_]\\w*)})");

    private Variables() {}

    public static Node expand(String text, int line, Map<String, String> environment) {
        if (!text.contains("${")) {
            return new Node.Scalar(text, line);
        }
        return REFERENCE
                .matcher(text)
                .results()
                .filter(reference -> reference.group(1).isEmpty() && !environment.containsKey(reference.group(3)))
                .findFirst()
                .<Node>map(reference -> new Node.Unset(text, reference.group(3), line))
                .orElseGet(() -> new Node.Scalar(
                        REFERENCE
                                .matcher(text)
                                .replaceAll(reference -> Matcher.quoteReplacement(
                                        reference.group(1).isEmpty()
                                                ? requireNonNull(environment.get(reference.group(3)))
                                                : reference.group(2))),
                        line));
    }

    /** The variables that a file's text may refer to. */
    public static Set<String> namedIn(String text) {
        return REFERENCE
                .matcher(text)
                .results()
                .filter(it -> it.group(1).isEmpty())
                .map(it -> it.group(3))
                .collect(Collectors.toSet());
    }

    /** The text that {@link #expand} turns into the given text. */
    static String escape(String text) {
        return text.contains("${") ? REFERENCE.matcher(text).replaceAll("$1\\$$2") : text;
    }
}
