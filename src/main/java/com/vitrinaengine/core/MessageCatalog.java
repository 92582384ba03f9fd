package com.vitrinaengine.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.io.Resources;
import com.ibm.icu.text.MessageFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The messages of one language, from the resource text/LANGUAGE.tsv. A line is a key, a tab and a pattern. The key of a
 * message that can be stored is an id, which text/en.tsv gives it; the key of any other message is its English text.
 */
public final class MessageCatalog {
    public static final MessageCatalog ENGLISH = read("en");

    /** By English text. A key with a dot, such as count.monitor, is only ever asked for by name. */
    private static final Map<String, String> IDS = ENGLISH.patterns.entrySet().stream()
            .filter(entry -> !entry.getKey().contains("."))
            .collect(ImmutableMap.toImmutableMap(Map.Entry::getValue, Map.Entry::getKey));

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\d{1,3})}");

    private final Locale locale;
    private final Map<String, String> patterns;

    private MessageCatalog(Locale locale, Map<String, String> patterns) {
        this.locale = locale;
        this.patterns = patterns;
    }

    public static MessageCatalog read(String language) {
        try {
            return new MessageCatalog(
                    Locale.forLanguageTag(language),
                    Resources.readLines(Resources.getResource(MessageCatalog.class, path(language)), UTF_8).stream()
                            .filter(line -> !line.isEmpty() && !line.startsWith("# "))
                            .map(Splitter.on('\t')::splitToList)
                            .collect(ImmutableMap.toImmutableMap(line -> line.get(0), line -> line.get(1))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static boolean exists(String language) {
        return MessageCatalog.class.getResource(path(language)) != null;
    }

    /** The id of the message with this English text, or the text itself if it has no id. */
    public static String keyOf(String english) {
        return IDS.getOrDefault(english, english);
    }

    public Locale locale() {
        return locale;
    }

    /** By key. */
    public Map<String, String> patterns() {
        return patterns;
    }

    /** A phrase whose code is not in this catalog is written in English. */
    public String format(Phrase phrase) {
        String own = patterns.get(phrase.code());
        String pattern = own != null ? own : ENGLISH.patterns.getOrDefault(phrase.code(), phrase.code());
        List<Object> arguments = phrase.arguments();
        if (arguments.isEmpty()) {
            return pattern;
        }
        // ICU is given only the catalogs' own patterns, never one that a remote probe made up.
        return !pattern.equals(phrase.code()) && arguments.get(0) instanceof Long && pattern.contains(", plural,")
                ? formatPlural(pattern, arguments)
                : fillIn(pattern, arguments);
    }

    /** For patterns that need no more than their arguments put in, which spares every check the cost of ICU. */
    private String fillIn(String pattern, List<Object> arguments) {
        // Each argument is used once at most, or a remote probe's nested phrases could expand without bound.
        Set<Integer> used = new HashSet<>();
        return PLACEHOLDER.matcher(pattern).replaceAll(placeholder -> {
            int index = Integer.parseInt(placeholder.group(1));
            return index < arguments.size() && used.add(index)
                    ? Matcher.quoteReplacement(text(arguments.get(index)))
                    : "";
        });
    }

    /**
     * The first argument is the count. It is written like every other number, and # stands for that text: ICU's own
     * number formats take a tenth of a second to load.
     */
    private String formatPlural(String pattern, List<Object> arguments) {
        List<Object> values = new ArrayList<>(Lists.transform(arguments, this::text));
        values.add(text(arguments.get(0)));
        values.set(0, arguments.get(0));
        return new MessageFormat(pattern.replace("#", "{" + arguments.size() + "}"), locale).format(values.toArray());
    }

    private String text(Object argument) {
        return argument instanceof Phrase inner
                ? format(inner)
                : argument instanceof Long amount ? String.format(locale, "%,d", amount) : argument.toString();
    }

    private static String path(String language) {
        return "/text/" + language + ".tsv";
    }
}
