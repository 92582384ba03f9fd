package com.vitrinaengine.web;

import com.google.common.base.Suppliers;
import io.javalin.http.Context;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pages in English or French. English is written in the templates and is the key of text/fr.tsv. The language is
 * that of the request which this thread is serving.
 */
public final class Words {
    static final List<String> LANGUAGES = List.of("en", "fr");
    static final String COOKIE = "vitrina_language";

    private static final ThreadLocal<String> LANGUAGE = ThreadLocal.withInitial(() -> "en");
    private static final Pattern PLACE = Pattern.compile("\\{(\\d)}");
    private static final Supplier<Phrasebook> FRENCH = Suppliers.memoize(() -> new Phrasebook("/text/fr.tsv"));

    private Words() {}

    /** By the address, else by what was chosen before, else by what the browser asks for. */
    static void choose(Context context) {
        Stream<String> accepted = context.header("Accept-Language") == null
                ? Stream.empty()
                : Collections.list(context.req().getLocales()).stream().map(Locale::getLanguage);
        LANGUAGE.set(Stream.concat(
                        Stream.of(context.queryParam("lang"), context.cookie(COOKIE))
                                .filter(Objects::nonNull),
                        accepted)
                .filter(LANGUAGES::contains)
                .findFirst()
                .orElse("en"));
    }

    public static String language() {
        return LANGUAGE.get();
    }

    static Locale locale() {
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
