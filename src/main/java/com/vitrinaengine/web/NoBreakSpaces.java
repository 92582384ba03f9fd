package com.vitrinaengine.web;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps French punctuation with its word, and a number with its unit, at the end of a page's lines. It works on the
 * rendered HTML, so that the same messages keep plain spaces in the API and in alerts.
 */
final class NoBreakSpaces {
    /** Their text is copied or sent back, and so must stay exactly as it is. */
    private static final Set<String> VERBATIM = Set.of("pre", "code", "textarea", "option", "title", "script", "style");

    private static final Pattern TAG = Pattern.compile("<(/?)([a-z]+)(?:[^>\"']++|\"[^\"]*+\"|'[^']*+')*+>");
    private static final Pattern UNBREAKABLE = Pattern.compile(
            " (?:(?=»|[:;?!](?!\\S))|(?<=« )|(?<=\\d )(?=(?:ms|s|min|h|d|j|%|[KM]i?[Bo]|(?:second|minute|hour|day|seconde|heure|jour)s?)(?![\\p{L}\\d’])))");

    private NoBreakSpaces() {}

    /** @param html with every value escaped, so that each {@code <} begins a tag */
    static String insertInto(String html) {
        StringBuilder result = new StringBuilder(html.length());
        Matcher tag = TAG.matcher(html);
        int verbatimDepth = 0;
        int copied = 0;
        while (tag.find()) {
            String text = html.substring(copied, tag.start());
            result.append(verbatimDepth > 0 ? text : UNBREAKABLE.matcher(text).replaceAll("\u00A0"))
                    .append(html, tag.start(), tag.end());
            copied = tag.end();
            if (VERBATIM.contains(tag.group(2))) {
                verbatimDepth += tag.group(1).isEmpty() ? 1 : -1;
            }
        }
        return result.append(html, copied, html.length()).toString();
    }
}
