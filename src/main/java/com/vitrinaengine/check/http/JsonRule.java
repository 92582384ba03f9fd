package com.vitrinaengine.check.http;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.store.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * One rule of {@code expect_json}: a path and, unless it only has to be there, a comparison with a literal.
 *
 * @param path names of members, and indexes of arrays
 */
record JsonRule(
        String text,
        List<Object> path,
        @Nullable String operator,
        @Nullable Value literal) {
    private static final int MAX_LENGTH = 1000;
    private static final int MAX_STEPS = 20;
    private static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+'";
    private static final Pattern STEP =
            Pattern.compile("\\.([\\p{L}\\p{N}_@$-]+)|\\[\\s*(?:(\\d{1,9})|(" + QUOTED + "))\\s*]");
    private static final Pattern OPERATOR = Pattern.compile("\\s*(==|!=|<=|>=|<|>)\\s*");
    private static final Pattern LITERAL =
            Pattern.compile(QUOTED + "|true|false|null|-?\\d+(?:\\.\\d+)?(?:[eE][+-]?\\d{1,4})?");

    enum Type {
        STRING,
        NUMBER,
        BOOLEAN,
        NULL,
        ARRAY,
        OBJECT;

        Phrase words() {
            return switch (this) {
                case STRING -> Phrase.of("a string");
                case NUMBER -> Phrase.of("a number");
                case BOOLEAN -> Phrase.of("a boolean");
                case NULL -> Phrase.of("a null value");
                case ARRAY -> Phrase.of("an array");
                case OBJECT -> Phrase.of("an object");
            };
        }
    }

    /** @param content of a string, number or boolean */
    record Value(Type type, @Nullable Object content) {}

    static JsonRule parse(String typed) {
        String text = typed.strip();
        if (text.length() > MAX_LENGTH) {
            throw InvalidInput.of("It is longer than the limit of {0}.", Phrase.count(MAX_LENGTH, "character"));
        }
        if (!text.startsWith("$")) {
            throw invalid(text, 0, Phrase.of("A rule begins with $, like $.status == \"ok\"."));
        }
        List<Object> path = new ArrayList<>();
        int at = 1;
        for (Matcher step = STEP.matcher(text); step.region(at, text.length()).lookingAt(); at = step.end()) {
            if (path.size() == MAX_STEPS) {
                throw invalid(text, at, Phrase.of("A path may have {0} steps.", MAX_STEPS));
            }
            path.add(
                    step.group(1) != null
                            ? step.group(1)
                            : step.group(2) != null
                                    ? (Object) Integer.valueOf(step.group(2))
                                    : unquote(text, at, step.group(3)));
        }
        if (at == text.length()) {
            return new JsonRule(text, path, null, null);
        }
        Matcher operator = OPERATOR.matcher(text).region(at, text.length());
        if (!operator.lookingAt()) {
            throw invalid(
                    text,
                    CharMatcher.whitespace().negate().indexIn(text, at),
                    Phrase.of("Write .name, [0] or [\"name\"] there, or one of ==, !=, <, <=, > and >=."));
        }
        Value literal = literal(text, operator.end());
        if (literal.type() != Type.NUMBER && !operator.group(1).matches("[=!]=")) {
            throw invalid(text, operator.end(), Phrase.of("Only a number can follow {0}.", operator.group(1)));
        }
        return new JsonRule(text, path, operator.group(1), literal);
    }

    /** Why the rule does not hold, if it does not. Of the value found, it names only the type. */
    Optional<Phrase> failure(@Nullable Value found) {
        if (found == null) {
            return Optional.of(Phrase.of("That JSON member is missing."));
        }
        if (literal == null || operator == null) {
            return Optional.empty();
        }
        if (found.type() != literal.type()) {
            // Otherwise != false would pass on "false", and on null.
            return literal.type() == Type.NULL && operator.equals("!=")
                    ? Optional.empty()
                    : Optional.of(Phrase.of(
                            "That JSON member is of another type: {0}, not {1}.",
                            found.type().words(), literal.type().words()));
        }
        int order = found.content() instanceof BigDecimal number
                ? number.compareTo((BigDecimal) requireNonNull(literal.content()))
                : Objects.equals(found.content(), literal.content()) ? 0 : 1;
        boolean holds = switch (operator) {
            case "==" -> order == 0;
            case "!=" -> order != 0;
            case "<" -> order < 0;
            case "<=" -> order <= 0;
            case ">" -> order > 0;
            default -> order >= 0;
        };
        return holds ? Optional.empty() : Optional.of(Phrase.of("That JSON member has another value."));
    }

    private static Value literal(String text, int at) {
        String word = text.substring(at);
        if (!LITERAL.matcher(word).matches()) {
            throw invalid(
                    text, at, Phrase.of("It must end in one value: a number, true, false, null, or a text in quotes."));
        }
        return switch (word.charAt(0)) {
            case '"', '\'' -> new Value(Type.STRING, unquote(text, at, word));
            case 't', 'f' -> new Value(Type.BOOLEAN, Boolean.valueOf(word));
            case 'n' -> new Value(Type.NULL, null);
            default -> new Value(Type.NUMBER, new BigDecimal(word));
        };
    }

    private static String unquote(String text, int at, String quoted) {
        try {
            return quoted.startsWith("'")
                    ? quoted.substring(1, quoted.length() - 1)
                    : Json.MAPPER.readValue(quoted, String.class);
        } catch (JacksonException e) {
            throw invalid(text, at, Phrase.of("That text has an escape which JSON does not have."));
        }
    }

    private static InvalidInput invalid(String text, int at, Phrase why) {
        return InvalidInput.of("{0} cannot be read at character {1}. {2}", Text.quote(text), at + 1, why);
    }
}
