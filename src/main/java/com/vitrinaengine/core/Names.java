package com.vitrinaengine.core;

import java.text.Normalizer;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/**
 * How names are searched and sorted: without regard to case or accents, and with numbers in their order, so that s2 comes
 * before s11.
 *
 * <p>Both keys are stored with each monitor, so a change to either needs a migration that writes them again. That is why
 * they do not come from a collator, whose keys differ between its versions.
 */
public final class Names {
    public static final Comparator<String> ORDER =
            Comparator.comparing(Names::sortKey).thenComparing(Comparator.naturalOrder());

    /** The characters that people type in a plainer form, and that Unicode does not decompose. */
    private static final Map<Character, String> PLAIN_FORMS = Map.of(
            'ß', "ss", 'æ', "ae", 'œ', "oe", 'ø', "o", 'ł', "l", 'đ', "d", 'þ', "th", 'ı', "i", 'ς', "σ", '’', "'");

    private Names() {}

    /** Sorts named things, working out each key once. Things whose names differ only in case or accents keep their order. */
    public static <T> List<T> sorted(Collection<T> things, Function<T, String> name) {
        return things.stream()
                .map(thing -> Map.entry(sortKey(name.apply(thing)), thing))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    /** The text in lower case and without accents. A search finds a name if the folded name contains the folded search. */
    public static String fold(String text) {
        StringBuilder folded = new StringBuilder();
        for (char c : Normalizer.normalize(text, Normalizer.Form.NFKD)
                .toLowerCase(Locale.ROOT)
                .toCharArray()) {
            if (c < 0x80) {
                folded.append(c);
            } else if (!isAccent(c)) {
                folded.append(PLAIN_FORMS.getOrDefault(c, String.valueOf(c)));
            }
        }
        return folded.toString();
    }

    /** A text whose order, character by character, is the name's order: each number is preceded by its count of digits. */
    public static String sortKey(String name) {
        String folded = fold(name);
        StringBuilder key = new StringBuilder();
        int start = 0;
        while (start < folded.length()) {
            int end = start;
            while (end < folded.length() && folded.charAt(end) >= '0' && folded.charAt(end) <= '9') {
                end++;
            }
            if (end == start) {
                key.append(folded.charAt(start++));
                continue;
            }
            while (start < end - 1 && folded.charAt(start) == '0') {
                start++;
            }
            int digits = Math.min(end - start, 99);
            key.append(digits / 10).append(digits % 10).append(folded, start, end);
            start = end;
        }
        return key.toString();
    }

    /** Only the accents of Latin, Greek and Cyrillic letters. In other scripts a mark makes another letter or a vowel. */
    private static boolean isAccent(char c) {
        return Character.UnicodeBlock.COMBINING_DIACRITICAL_MARKS.equals(Character.UnicodeBlock.of(c));
    }
}
