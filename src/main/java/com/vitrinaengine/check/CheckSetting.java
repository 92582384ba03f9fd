package com.vitrinaengine.check;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.check.Facts;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.net.AddressChoice;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One key of a kind of check. It makes the config key, the API's member, the form's field, the schema and the flag of
 * {@code vitrina check}.
 *
 * @param label in English, with a translation in text/fr.tsv; so is the hint
 * @param standard the value when none is given
 * @param parser returns one value in its normal form
 */
public record CheckSetting(
        String key,
        Shape shape,
        String label,
        String hint,
        @Nullable Object standard,
        UnaryOperator<String> parser) {
    public static final int MAX_TEXTS = 20;
    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);
    public static final Duration MAX_TIMEOUT = Duration.ofSeconds(45);

    public static final CheckSetting TIMEOUT = text("timeout", "Timeout", "At most 45s.", CheckSetting::parseTimeout)
            .as(Shape.DURATION)
            .or(Durations.format(DEFAULT_TIMEOUT));
    public static final CheckSetting VERIFY_TLS = flag("verify_tls", "Verify the certificate", true);
    public static final CheckSetting ADDRESS = text(
            "address",
            "Connect only to",
            "An IP address, such as the origin behind a CDN. Empty means that all of the host's take turns.",
            typed -> InetAddresses.toAddrString(AddressChoice.parse(typed)));

    private static final int MAX_TEXT_LENGTH = 1000;

    public enum Shape {
        TEXT,
        /** Text for which a form offers units. */
        DURATION,
        /** Text for which a form offers the time zones. */
        ZONE,
        /** Comma-separated text, which may also be given as a list. */
        WORDS,
        FLAG,
        /** A list, which is shown as a lone value while it has only one. */
        TEXTS,
        /** A list, which is always shown as one. */
        LIST,
        /** Texts by name. Forms and flags give each as a line, "Name: text", which is also what the parser gets. */
        MAP,
        /** DNS records, which pages offer to fill in from the latest {@link Facts}. */
        RECORDS
    }

    public static CheckSetting text(String key, String label, String hint, UnaryOperator<String> parser) {
        return new CheckSetting(key, Shape.TEXT, label, hint, null, parser);
    }

    public static CheckSetting flag(String key, String label, boolean standard) {
        return new CheckSetting(key, Shape.FLAG, label, "", standard, text -> text);
    }

    /** Texts to look for in an answer. */
    public static CheckSetting texts(String key, String label, String hint) {
        return text(key, label, hint, CheckSetting::parseText).as(Shape.TEXTS);
    }

    public CheckSetting or(String value) {
        return new CheckSetting(key, shape, label, hint, value, parser);
    }

    public CheckSetting hinted(String other) {
        return new CheckSetting(key, shape, label, other, standard, parser);
    }

    /** Whether a form gives it as lines. */
    public boolean isList() {
        return switch (shape) {
            case TEXT, DURATION, ZONE, WORDS, FLAG -> false;
            case TEXTS, LIST, MAP, RECORDS -> true;
        };
    }

    public CheckSetting as(Shape other) {
        return new CheckSetting(key, other, label, hint, standard, parser);
    }

    /** In English, for the schemas and for --help. */
    public String description() {
        return (label + ". " + hint).strip() + (standard == null ? "" : " By default, " + standard + ".");
    }

    /** Whether a stored value is of the type that this setting holds. */
    boolean hasShapeOf(Object value) {
        return switch (shape) {
            case TEXT, DURATION, ZONE, WORDS -> value instanceof String;
            case FLAG -> value instanceof Boolean;
            case TEXTS, LIST, RECORDS ->
                value instanceof List<?> list && list.stream().allMatch(String.class::isInstance);
            case MAP -> value instanceof Map<?, ?> map && map.values().stream().allMatch(String.class::isInstance);
        };
    }

    /** Nothing for a null, which asks for the standard value. */
    Optional<?> read(Fields fields) {
        return switch (shape) {
            case TEXT, DURATION, ZONE -> fields.optional(key, parser);
            case FLAG -> fields.optional(key, Fields::flag);
            case MAP -> readMap(fields).filter(map -> !map.isEmpty());
            case TEXTS, LIST, RECORDS ->
                fields.list(key, parser, shape == Shape.RECORDS ? Facts.MAX_RECORDS : MAX_TEXTS)
                        .filter(list -> !list.isEmpty());
            case WORDS ->
                fields.list(key, parser, 50)
                        .map(words -> fields.within(key, () -> parser.apply(String.join(",", words))));
        };
    }

    private Optional<Map<String, String>> readMap(Fields fields) {
        return fields.namedTexts(key, parser, MAX_TEXTS).map(lines -> {
            Map<String, String> map = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            for (String line : lines) {
                List<String> parts = Splitter.on(':').limit(2).trimResults().splitToList(line);
                if (map.put(parts.get(0), parts.size() > 1 ? parts.get(1) : "") != null) {
                    throw fields.invalid(key, "{0} is given twice.", Text.quote(parts.get(0)));
                }
            }
            return ImmutableMap.copyOf(map);
        });
    }

    private static String parseTimeout(String text) {
        Duration timeout = Durations.parse(text);
        if (timeout.toMillis() < 100 || timeout.compareTo(MAX_TIMEOUT) > 0) {
            throw InvalidInput.of("A timeout must be from 100ms to 45s, not {0}.", Durations.format(timeout));
        }
        return Durations.format(timeout);
    }

    private static String parseText(String text) {
        if (text.isEmpty() || text.length() > MAX_TEXT_LENGTH) {
            throw InvalidInput.of(
                    "The text to look for must have 1 to {0}.", Phrase.count(MAX_TEXT_LENGTH, "character"));
        }
        return text;
    }
}
