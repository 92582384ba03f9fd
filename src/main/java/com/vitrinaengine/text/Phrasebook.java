package com.vitrinaengine.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Translations, one a line with a tab between. Results are stored in English, so their messages are translated a
 * sentence at a time by recognising the phrases; a sentence that matches none stays as it is.
 */
final class Phrasebook {
    private static final Pattern SENTENCE_END = Pattern.compile("(?<=\\.) (?=[A-Z\"])");
    private static final int MAX_SENTENCE = 600;

    private final Map<String, String> phrases = new HashMap<>();
    private final List<Map.Entry<Pattern, String>> patterns = new ArrayList<>();
    private final Cache<String, String> messages =
            Caffeine.newBuilder().executor(Runnable::run).maximumSize(2000).build();

    Phrasebook(String resource) {
        try {
            for (String line : Resources.readLines(Resources.getResource(Phrasebook.class, resource), UTF_8)) {
                List<String> pair = Splitter.on('\t').splitToList(line);
                if (pair.size() == 2) {
                    phrases.put(pair.get(0), pair.get(1));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // Whole sentences only, and the most particular first.
        phrases.keySet().stream()
                .filter(english -> english.contains("{") && english.endsWith("."))
                .sorted(Comparator.comparingInt(String::length).reversed())
                .forEach(english -> patterns.add(Map.entry(
                        Pattern.compile(Splitter.onPattern("\\{\\d}")
                                .splitToStream(english)
                                .map(Pattern::quote)
                                .collect(Collectors.joining("(.+?)"))),
                        phrase(english))));
    }

    boolean has(String english) {
        return phrases.containsKey(english);
    }

    String phrase(String english) {
        return phrases.getOrDefault(english, english);
    }

    String message(String english) {
        return requireNonNull(messages.get(
                english,
                whole -> SENTENCE_END.splitAsStream(whole).map(this::sentence).collect(Collectors.joining(" "))));
    }

    private String sentence(String english) {
        if (has(english) || english.length() > MAX_SENTENCE) {
            return phrase(english);
        }
        for (Map.Entry<Pattern, String> pattern : patterns) {
            Matcher match = pattern.getKey().matcher(english);
            if (match.matches()) {
                // What fills a place may be a clause with a translation of its own, which is listed with a full stop.
                return Words.fill(
                        pattern.getValue(),
                        IntStream.rangeClosed(1, match.groupCount())
                                .mapToObj(match::group)
                                .map(part -> part.contains(" ") && !part.startsWith("\"")
                                        ? sentence(part + ".").replaceFirst("\\.$", "")
                                        : part)
                                .toArray());
            }
        }
        return english;
    }
}
