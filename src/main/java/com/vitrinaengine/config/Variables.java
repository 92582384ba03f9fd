package com.vitrinaengine.config;

import com.vitrinaengine.core.InvalidInput;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces {@code ${NAME}} within a value. It happens after parsing, so a variable can never add keys. */
record Variables(Map<String, String> environment) {
    private static final Pattern REFERENCE = Pattern.compile("(\\$?)(\\$\\{([A-Za-z_]\\w*)})");

    String expand(String text, int line) {
        if (!text.contains("${")) {
            return text;
        }
        return REFERENCE.matcher(text).replaceAll(reference -> {
            String value = reference.group(1).isEmpty() ? environment.get(reference.group(3)) : reference.group(2);
            if (value == null) {
                throw new InvalidInput(
                        null,
                        line,
                        "The environment variable " + reference.group(3) + " is not set. For the text itself, write $"
                                + reference.group(2) + ".");
            }
            return Matcher.quoteReplacement(value);
        });
    }
}
