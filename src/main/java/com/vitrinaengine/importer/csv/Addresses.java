package com.vitrinaengine.importer.csv;

import com.google.common.base.CharMatcher;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.importer.translation.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The addresses that a cell or a line begins with, and the words after them.
 *
 * @param rest the words after the addresses; empty if there are none
 * @param setApart whether the rest is clearly not part of the address before it
 */
record Addresses(List<String> all, String rest, boolean setApart) {
    /** A URL may hold a comma, so a comma separates only before another URL, before a space, or after a bare host. */
    private static final Pattern GAP =
            Pattern.compile("(?<![,;|])(?:[,;|]*+[\\s\\h][\\s\\h,;|]*|[,;|]++(?=https?://|$))");

    private static final Pattern AFTER_HOST = Pattern.compile("^((?:\\w+://)?[^/?,;|\\s]+)[,;|]");

    static Addresses read(String text) {
        List<String> all = new ArrayList<>();
        String rest = text.length() > Item.MAX_TEXT ? "" : text;
        boolean setApart = false;
        while (!rest.isEmpty()) {
            rest = AFTER_HOST.matcher(rest).replaceFirst("$1\t");
            Matcher gap = GAP.matcher(rest);
            boolean more = gap.find();
            String word = CharMatcher.anyOf("\"<>").trimFrom(more ? rest.substring(0, gap.start()) : rest);
            // After a mere space, a word with a dot in it may be the end of a file's name.
            if (!Spreadsheet.isAddress(word) || !(all.isEmpty() || setApart || word.contains("://"))) {
                break;
            }
            all.add(word);
            setApart = more && (!gap.group().equals(" ") || !word.matches("(\\w+://)?[^/]+/.*[^/]"));
            rest = more ? rest.substring(gap.end()) : "";
        }
        return new Addresses(all, rest, setApart || rest.matches("(?s)|[#(\\[–—-].*"));
    }

    /** The addresses, or none if the words after the last could be part of it. */
    List<String> certain() {
        return setApart ? all : List.of();
    }

    /** The rest, if it is marked as a remark and so is no name. */
    Optional<String> remark() {
        return Optional.of(rest).filter(it -> it.matches("(?s)[#(\\[].*")).map(CharMatcher.anyOf("#()[] ")::trimFrom);
    }

    Phrase problem() {
        return all.isEmpty()
                ? Phrase.of("It does not begin with a URL.")
                : Phrase.of(
                        "Words follow its URL, and could be a part of it. Remove them, or write each space of the URL as %20.");
    }
}
