package com.vitrinaengine.importer.csv;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.importer.translation.Item;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Decides whether a comma, a semicolon or a bar within a line's URL begins a further cell, as in a table without a header.
 * URLs may hold all three, so the decision is a guess and comes with a remark.
 *
 * @param endings the ways of finding the separator that ends a URL, the surest first
 */
record CellSeparators(List<Pattern> endings) {
    private static final String ALL = ",;|";
    private static final CharMatcher SEPARATOR = CharMatcher.anyOf(ALL);
    private static final int LINES_JUDGED = 200;

    /** A quoted or capitalised text that is no part of a path, a query or a file's name. */
    private static final String NAME = "(?:[\"“#]|\\p{Lu}(?![^/?=]{0,200}\\.(?:html?|php|aspx?|pdf)$)[^/?=%]{0,200}+$)";

    /** For a list that is no table. A query often holds words between commas, so only a path is cut. */
    private static final CellSeparators OF_LIST =
            new CellSeparators(List.of(Pattern.compile("^[^?]*?([,;|])(?=" + NAME + ")")));

    /** A separator that is followed by a parameter, by more of a path, or by the rest of a query's list of numbers. */
    private static final Pattern CONTINUES_URL =
            Pattern.compile("[^,;|]*+[,;|][^\\p{Lu}\".][^.]*?[/?=].*|[^,;|?]*+\\?[^,;|]*+[\\d,;|.-]++");

    /** @param remark empty if the line needed no guess */
    record Reading(String entry, Optional<Phrase> remark) {}

    /** A list is a table if most of its first lines, and at least two, have words after the same separator. */
    static CellSeparators of(Stream<String> entries) {
        List<String> first = entries.limit(LINES_JUDGED)
                .filter(entry -> entry.length() <= Item.MAX_TEXT)
                .toList();
        for (char separator : Lists.charactersOf(ALL)) {
            String mark = "([" + separator + "])";
            Pattern row = Pattern.compile("^\\S+?" + mark + "(?:" + NAME + "|\\p{L}[\\p{L} '&-]{2,200}+$)");
            long rows = first.stream().filter(row.asPredicate()).count();
            if (rows > 1 && rows * 2 > first.size()) {
                return new CellSeparators(Stream.of(NAME, "\\p{L}[^/?=]{0,200}+$", "[^/?=" + separator + "]{1,200}+$")
                        .map(cell -> Pattern.compile(mark + "(?=" + cell + ")"))
                        .toList());
            }
        }
        return OF_LIST;
    }

    /** Puts a tab in place of the separator that ends the entry's URL, if one does. */
    Reading read(String entry) {
        String url = urlInDoubt(entry).orElse(null);
        if (url == null) {
            return new Reading(entry, Optional.empty());
        }
        MatchResult end = endings.stream()
                .flatMap(ending -> ending.matcher(url).results().limit(1))
                .findFirst()
                .orElse(null);
        // The entry may have more before this part than the URL has, such as a doubled scheme.
        int first = SEPARATOR.indexIn(url);
        int firstInEntry = entry.indexOf(url.substring(first));
        if (end == null || firstInEntry < 0) {
            return new Reading(entry, remarkOnKeeping(entry));
        }
        int at = firstInEntry + end.start(1) - first;
        return new Reading(
                entry.substring(0, at) + "\t" + entry.substring(at + 1),
                Optional.of(Phrase.of(
                        "Its URL was taken to end before the {0}. If the rest belongs to the URL, write the URL between < and >.",
                        Text.quote(end.group(1)))));
    }

    /** The remark for an entry whose URL keeps a separator that a name could follow. */
    static Optional<Phrase> remarkOnKeeping(String entry) {
        return urlInDoubt(entry)
                .filter(url -> !CONTINUES_URL.matcher(url).matches())
                .map(url -> Phrase.of(
                        "The text after the {0} was kept as a part of its URL. If that text is a name, put a space before it.",
                        Text.quote(String.valueOf(url.charAt(SEPARATOR.lastIndexIn(url))))));
    }

    /** The entry's only URL if it holds a separator, unless quotes, brackets or a name before it show that it is whole. */
    private static Optional<String> urlInDoubt(String entry) {
        if (SEPARATOR.matchesNoneOf(entry) || UrlWord.OPENERS.indexOf(entry.charAt(0)) >= 0) {
            return Optional.empty();
        }
        Addresses found = Addresses.read(entry);
        return found.before().isEmpty() && found.all().size() == 1
                ? Optional.of(found.all().get(0).url()).filter(SEPARATOR::matchesAnyOf)
                : Optional.empty();
    }
}
