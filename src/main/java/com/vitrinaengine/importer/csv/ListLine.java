package com.vitrinaengine.importer.csv;

import com.google.common.base.CharMatcher;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.importer.translation.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One line of a list of URLs, as people copy them from mails, documents and chats.
 *
 * @param name empty if the line gives none
 * @param note the text for the monitor's note; empty if there is none
 * @param remarks what the user should know of how the words around the URLs were read
 */
record ListLine(List<UrlWord> urls, String name, String note, List<Phrase> remarks) {
    private static final CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.anyOf("\u200B\uFEFF,;|"));

    /** Bullets, numbers, boxes to tick, and the marks of a quoted mail. */
    private static final Pattern BULLETS =
            Pattern.compile("^(?:[•‣◦▪●○·–—→>☐☑✓-]\\h*+|(?:[*+]|\\(?\\d{1,6}[.)]|\\[[ xX]])\\h++|\\d{1,6}\\t){1,6}");

    /** A password may hold a space or a separator, and must then become neither a host nor a name. */
    private static final Pattern CREDENTIALS =
            Pattern.compile("://(?:[^/\\s,;|@]*+@|[^/\\s:\\[]++:(?!\\d*+\\p{Punct}*+(?:\\s|$)|\\d++/)[^@]*+@)");

    /** A comma and a space may stand within a name. */
    private static final Pattern SEPARATOR = Pattern.compile("[;|\\t]|,(?! )");

    /** Words that are far likelier a name than the end of a URL's path. */
    private static final Pattern LIKE_A_NAME = Pattern.compile("\\p{Lu}[^/?=%.]*");

    /** The line without padding and bullets. It is empty if the line is blank or only a rule. */
    static String entry(String line) {
        String entry = BULLETS.matcher(PADDING.trimFrom(line)).replaceFirst("");
        return CharMatcher.anyOf("\",;|=_*- ").matchesAllOf(entry) ? "" : entry;
    }

    static boolean holdsCredentials(String text) {
        return CREDENTIALS.matcher(text).region(0, text.lastIndexOf('@') + 1).find();
    }

    /** Throws if the entry has no URL, or none whose end is clear. */
    static ListLine read(String entry) {
        if (holdsCredentials(Item.requireShort(entry))) {
            throw WebUrl.credentialsRefusal();
        }
        Addresses read = Addresses.read(entry);
        Addresses found = read.withDottedWordAsName();
        List<Phrase> remarks = new ArrayList<>();
        boolean inSentence = !found.before().isEmpty();
        if (!found.setApart()
                && (inSentence || LIKE_A_NAME.matcher(found.rest()).matches())) {
            found = new Addresses(found.before(), found.all(), found.rest(), true);
            remarks.add(Phrase.of("The words after its URL were taken to be no part of the URL."));
        }
        if (found.restHasUrl()) {
            throw new InvalidInput("It has several URLs with words between them. Give each URL a line of its own.");
        }
        found.problem().ifPresent(problem -> {
            throw new InvalidInput(problem);
        });
        found.doubt().ifPresent(remarks::add);
        return withWords(found, remarks).withDoubts(doubts(entry, read, found));
    }

    /** The guesses at which words of the entry are URLs. */
    private static List<Phrase> doubts(String entry, Addresses read, Addresses found) {
        List<Phrase> doubts = new ArrayList<>();
        if (entry.matches("(?s)\"?#.*")) {
            doubts.add(Phrase.of(
                    "The # and the number that begin its line were taken for a name, and not for a comment."));
        }
        if (found.all().size() < read.all().size()) {
            doubts.add(
                    Phrase.of(
                            "The word with a dot beside its URL was not taken for a second URL. To watch that too, give it a line of its own."));
        } else if (found.all().size() > 1 && found.all().stream().anyMatch(Addresses::couldBeName)) {
            doubts.add(Phrase.of("Its line was read as several URLs, though a word with a dot may be a name."));
        }
        return doubts;
    }

    private ListLine withDoubts(List<Phrase> doubts) {
        return new ListLine(urls.stream().map(word -> word.withRemarks(doubts)).toList(), name, note, remarks);
    }

    /** The words before the URL are its name, or else the words after it. Any other words become its note. */
    private static ListLine withWords(Addresses found, List<Phrase> remarks) {
        String after = found.remark().isPresent() ? "" : Addresses.trimmed(found.rest());
        String name = found.before().isEmpty() ? after : found.before();
        String note = found.remark().orElse(found.before().isEmpty() ? "" : after);
        if (SEPARATOR.matcher(name).find() || SEPARATOR.matcher(after).find()) {
            remarks.add(Phrase.of("The other cells of its line were left out. A table needs a header row."));
            return new ListLine(found.all(), SEPARATOR.matcher(name).find() ? "" : name, "", remarks);
        }
        if (!found.before().isEmpty() && !after.isEmpty()) {
            remarks.add(Phrase.of("The words after its URL are now its note."));
        }
        return new ListLine(found.all(), found.all().size() > 1 ? "" : name, note, remarks);
    }
}
