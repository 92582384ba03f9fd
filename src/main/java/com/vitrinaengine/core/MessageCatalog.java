package com.vitrinaengine.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.ibm.icu.text.MessageFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The messages of one language, from the resource text/LANGUAGE.tsv. A line is a key, a tab and a pattern. The key of a
 * message that can be stored is an id, which text/en.tsv gives it; the key of any other message is its English text.
 */
public final class MessageCatalog {
    public static final MessageCatalog ENGLISH = read("en");

    /** By English text. A key with a dot, such as count.monitor, is only ever asked for by name. */
    private static final Map<String, String> IDS = new HashMap<>();

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\d{1,3})}");

    static {
        ENGLISH.patterns.forEach((key, english) -> {
            if (!key.contains(".")) {
                IDS.put(english, key);
            }
        });
    }

    private final Locale locale;
    private final Map<String, String> patterns;

    private MessageCatalog(Locale locale, Map<String, String> patterns) {
        this.locale = locale;
        this.patterns = patterns;
    }

    public static MessageCatalog read(String language) {
        try (InputStream file = MessageCatalog.class.getResourceAsStream(path(language))) {
            ImmutableMap.Builder<String, String> patterns = ImmutableMap.builder();
            for (String line : new String(file.readAllBytes(), UTF_8).lines().toList()) {
                int tab = line.indexOf('\t');
                if (tab > 0) {
                    patterns.put(line.substring(0, tab), line.substring(tab + 1));
                }
            }
            return new MessageCatalog(Locale.forLanguageTag(language), patterns.buildOrThrow());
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

    /** The message patterns, by key. */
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
        boolean[] used = new boolean[arguments.size()];
        StringBuilder filled = new StringBuilder();
        int copied = 0;
        for (Matcher placeholder = PLACEHOLDER.matcher(pattern); placeholder.find(); copied = placeholder.end()) {
            int index = Integer.parseInt(pattern, placeholder.start(1), placeholder.end(1), 10);
            filled.append(pattern, copied, placeholder.start());
            if (index < used.length && !used[index]) {
                used[index] = true;
                filled.append(text(arguments.get(index)));
            }
        }
        return filled.append(pattern, copied, pattern.length()).toString();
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
