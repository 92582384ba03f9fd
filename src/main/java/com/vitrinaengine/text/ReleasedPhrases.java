package com.vitrinaengine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.vitrinaengine.core.MessageCatalog;
import com.vitrinaengine.core.Phrase;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Gives ids to the phrases of 0.3.0 and earlier, whose code is their English text: rows being migrated, and results
 * from probes that are not upgraded yet. The id of such a message is made from that text, so it is still found after
 * the message has been reworded.
 */
public final class ReleasedPhrases {
    private static final Pattern COUNT = Pattern.compile("\\{0} (.+?)s?");
    private static final Pattern LONG_WORD = Pattern.compile("[a-z]{4,}");
    private static final int WORDS_IN_ID = 3;

    private ReleasedPhrases() {}

    /** A code that is an id already, or that no message ever had, stays as it is. */
    public static Phrase withIds(Phrase phrase) {
        return new Phrase(
                currentCode(phrase),
                phrase.arguments().stream()
                        .map(it -> it instanceof Phrase inner ? withIds(inner) : it)
                        .toList());
    }

    /** A few of the text's words and a checksum, like site-answered-4c0b1e. Released ids depend on this formula. */
    static String idOf(String english) {
        return LONG_WORD
                        .matcher(english.toLowerCase(Locale.ROOT))
                        .results()
                        .map(MatchResult::group)
                        .limit(WORDS_IN_ID)
                        .map(word -> word + "-")
                        .collect(Collectors.joining())
                + "%06x".formatted(Hashing.crc32().hashString(english, UTF_8).asInt() & 0xffffff);
    }

    private static String currentCode(Phrase phrase) {
        if (isId(phrase.code())) {
            return phrase.code();
        }
        Matcher count = COUNT.matcher(phrase.code());
        String id = phrase.arguments().stream().anyMatch(Long.class::isInstance) && count.matches()
                ? Phrase.count(0, count.group(1)).code()
                : idOf(phrase.code());
        return isId(id) ? id : phrase.code();
    }

    private static boolean isId(String code) {
        return MessageCatalog.ENGLISH.patterns().containsKey(code);
    }
}
