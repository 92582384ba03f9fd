package com.vitrinaengine.importer.csv;

import com.google.common.base.CharMatcher;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One word of a text, without the quotes, brackets and punctuation that stand around a URL in prose.
 *
 * @param closed whether a quote, a bracket or punctuation shows where the URL ends
 * @param remarks what was mended, or kept although it is doubtful; quotes and brackets in pairs need no remark
 */
record UrlWord(String url, boolean closed, List<Phrase> remarks) {
    static final String OPENERS = "([{<\"'`“‘«‹„*_";

    /** The closer of each of the {@link #OPENERS}. */
    static final String CLOSERS = ")]}>\"'`”’»›“*_";

    private static final String BRACKET_CLOSERS = ")]}";
    private static final CharMatcher STRAY = CharMatcher.anyOf(".,;:!?>\"`”’»›。");
    private static final int MAX_MARKS = 12;
    private static final Pattern IPV6 = Pattern.compile("(?i)\\[[\\da-f]{0,4}:[\\da-f]{0,4}:[\\da-f:.]*]");
    private static final Pattern DOUBLED_SCHEME = Pattern.compile("(?i)(?:https?:?/*+)+(https?):?//");

    static UrlWord read(String word) {
        int start = 0;
        StringBuilder awaited = new StringBuilder();
        while (start < Math.min(MAX_MARKS, word.length()) && opens(word, start)) {
            awaited.append(CLOSERS.charAt(OPENERS.indexOf(word.charAt(start++))));
        }
        // Angle brackets are the usual way to mark exactly where a URL ends.
        boolean exact = start > 0 && word.charAt(start - 1) == '<' && word.indexOf('>') > 0;
        String url = word.substring(start);
        String removed = "";
        for (int marks = 0; marks < MAX_MARKS && !url.isEmpty() && !isCutShort(url); marks++) {
            String last = url.substring(url.length() - 1);
            int pair = awaited.indexOf(last);
            boolean closes = pair >= 0 && (!BRACKET_CLOSERS.contains(last) || endsInStrayMark(url));
            if (!closes && !endsInStrayMark(url)) {
                break;
            }
            url = url.substring(0, url.length() - 1);
            removed = closes ? "" : last + removed;
            if (closes) {
                awaited.deleteCharAt(pair);
            }
            if (exact && last.equals(">")) {
                break;
            }
        }
        return mended(url, start + url.length() < word.length(), removed);
    }

    UrlWord withRemarks(List<Phrase> more) {
        return new UrlWord(
                url, closed, Stream.concat(remarks.stream(), more.stream()).toList());
    }

    /** Whether an ellipsis shows that the program which the URL was copied from had shortened it. */
    static boolean isCutShort(String url) {
        return url.endsWith("…") || url.endsWith("...");
    }

    private static UrlWord mended(String url, boolean closed, String removed) {
        List<Phrase> remarks = new ArrayList<>();
        if (!removed.isEmpty()) {
            remarks.add(Phrase.of(
                    "The final {0} was taken off its URL. If that belongs to the URL, write the URL between < and >.",
                    Text.quote(removed)));
        } else if (!url.isEmpty() && endsInStrayMark(url)) {
            remarks.add(Phrase.of("Its URL ends in {0}, which was kept.", Text.quote(url.substring(url.length() - 1))));
        }
        Matcher doubled = DOUBLED_SCHEME.matcher(url.substring(0, Math.min(60, url.length())));
        if (!doubled.lookingAt()) {
            return new UrlWord(url, closed, remarks);
        }
        String scheme = doubled.group(1) + "://";
        remarks.add(Phrase.of("Its URL began with {0}, which was read as {1}.", Text.quote(doubled.group()), scheme));
        return new UrlWord(scheme + url.substring(doubled.end()), closed, remarks);
    }

    /** An underscore may begin a name in DNS, and a bracket an IPv6 address. */
    private static boolean opens(String word, int at) {
        char mark = word.charAt(at);
        return mark == '_'
                ? word.endsWith("_")
                : OPENERS.indexOf(mark) >= 0
                        && !IPV6.matcher(word).region(at, word.length()).lookingAt();
    }

    /** A bracket that closes one within the URL, as in /wiki/A_(b), belongs to the URL. So do the colons of 2001:db8::. */
    private static boolean endsInStrayMark(String url) {
        char last = url.charAt(url.length() - 1);
        int count = CharMatcher.is(last).countIn(url);
        int bracket = BRACKET_CLOSERS.indexOf(last);
        if (bracket >= 0) {
            return count > CharMatcher.is(OPENERS.charAt(bracket)).countIn(url);
        }
        return last == '\'' ? count % 2 == 1 : STRAY.matches(last) && !url.endsWith("::");
    }
}
