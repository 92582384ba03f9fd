package com.vitrinaengine.text;

import com.google.common.base.Suppliers;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.MessageCatalog;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Messages in the language of the request that this thread is serving, or of the alert or report that it is writing.
 */
public final class Words {
    public static final String ENGLISH = "en";

    private static final ThreadLocal<String> LANGUAGE = ThreadLocal.withInitial(() -> ENGLISH);
    private static final ThreadLocal<@Nullable PageWording> PAGE_WORDING = new ThreadLocal<>();

    private static final Map<String, MessageCatalog> CATALOGS =
            new ConcurrentHashMap<>(Map.of(ENGLISH, MessageCatalog.ENGLISH));
    private static final Supplier<List<String>> LANGUAGES = Suppliers.memoize(() -> Stream.concat(
                    Stream.of(ENGLISH), Arrays.stream(Locale.getISOLanguages()).filter(MessageCatalog::exists))
            .distinct()
            .toList());

    private Words() {}

    /** The two-letter codes of the languages that have a {@link MessageCatalog}, English first. */
    public static List<String> languages() {
        return LANGUAGES.get();
    }

    /** What a language calls itself, such as Français. */
    public static String nameOf(String language) {
        return in(language, () -> t("language.name"));
    }

    /** Takes en, FR and fr-CA alike. */
    public static String parseLanguage(String text) {
        String language = text.strip().toLowerCase(Locale.ROOT).replaceFirst("[-_].*", "");
        if (!language.matches("[a-z]{2}") || !MessageCatalog.exists(language)) {
            throw InvalidInput.of("{0} is not one of: {1}.", Text.quote(text), String.join(", ", languages()));
        }
        return language;
    }

    /** Sets the language for the rest of this thread's request. */
    public static void setLanguage(String language) {
        LANGUAGE.set(language);
    }

    /** Sets how the rest of this thread's request names settings: by their labels, or with null by their keys. */
    public static void setPageWording(@Nullable PageWording wording) {
        PAGE_WORDING.set(wording);
    }

    public static <T> T in(String language, Supplier<T> writing) {
        String before = language();
        setLanguage(language);
        try {
            return writing.get();
        } finally {
            setLanguage(before);
        }
    }

    public static String language() {
        return LANGUAGE.get();
    }

    public static Locale locale() {
        return catalog().locale();
    }

    /** Translates a message, and fills in {0} and so on. */
    public static String t(String english, Object... values) {
        return t(new Phrase(
                english,
                Arrays.stream(values)
                        .map(it -> it instanceof Phrase ? it : String.valueOf(it))
                        .toList()));
    }

    /** Translates a message about a count, its {0}. The key is the English singular, and the pattern an ICU plural. */
    public static String n(long count, String singular, String plural) {
        return t(new Phrase(
                count == 1 || catalog().patterns().containsKey(singular) ? singular : plural, List.of(count)));
    }

    /** Translates a message that was composed earlier: a result's, or an error's. Empty if there is none. */
    public static String t(@Nullable Phrase phrase) {
        PageWording wording = PAGE_WORDING.get();
        return phrase == null ? "" : wording == null ? withKeys(phrase) : wording.text(phrase);
    }

    /** Translates a message as the API words it. */
    static String withKeys(Phrase phrase) {
        return catalog().format(phrase);
    }

    /** English stands in for a stored language that has no catalog. */
    private static MessageCatalog catalog() {
        return CATALOGS.computeIfAbsent(
                language(), it -> MessageCatalog.exists(it) ? MessageCatalog.read(it) : MessageCatalog.ENGLISH);
    }
}
