package com.vitrinaengine.text;

import com.google.common.base.Suppliers;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * English or French. English is written in the code and the templates, and is the key of text/fr.tsv. The language is
 * that of the request which this thread is serving, or of the message which it is writing.
 */
public final class Words {
    public static final List<String> LANGUAGES = List.of("en", "fr");
    private static final ThreadLocal<String> LANGUAGE = ThreadLocal.withInitial(() -> "en");
    private static final Pattern PLACE = Pattern.compile("\\{(\\d)}");
    private static final Supplier<Phrasebook> FRENCH = Suppliers.memoize(() -> new Phrasebook("/text/fr.tsv"));

    private Words() {}

    /** Takes en, FR and fr-CA alike. */
    public static String parseLanguage(String text) {
        String language = text.strip().toLowerCase(Locale.ROOT).replaceFirst("[-_].*", "");
        if (!LANGUAGES.contains(language)) {
            throw new InvalidInput(Text.quote(text) + " is not one of: " + String.join(", ", LANGUAGES) + ".");
        }
        return language;
    }

    /** For the rest of this thread's request. */
    public static void speak(String language) {
        LANGUAGE.set(language);
    }

    public static <T> T in(String language, Supplier<T> writing) {
        String before = language();
        speak(language);
        try {
            return writing.get();
        } finally {
            speak(before);
        }
    }

    public static String language() {
        return LANGUAGE.get();
    }

    public static Locale locale() {
        return isFrench() ? Locale.FRENCH : Locale.ENGLISH;
    }

    /** A phrase of the pages, with {0} and so on filled in. */
    public static String t(String english, Object... values) {
        return fill(isFrench() ? FRENCH.get().phrase(english) : english, values);
    }

    /** A phrase about a number of things, which is its {0}. */
    public static String n(long count, String one, String many) {
        return t(count == 1 || (count == 0 && isFrench()) ? one : many, String.format(locale(), "%,d", count));
    }

    /** A message that was composed in English elsewhere: a result's, or an error's. */
    public static @Nullable String said(@Nullable String message) {
        return message != null && isFrench() ? FRENCH.get().message(message) : message;
    }

    static String fill(String phrase, Object... values) {
        return values.length == 0
                ? phrase
                : PLACE.matcher(phrase)
                        .replaceAll(place ->
                                Matcher.quoteReplacement(String.valueOf(values[Integer.parseInt(place.group(1))])));
    }

    private static boolean isFrench() {
        return language().equals("fr");
    }
}
