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
 * The addresses in a cell or a line, and the words around them.
 *
 * @param before the words before the addresses, such as a name or a link's text; empty if there are none
 * @param rest the words after the addresses; empty if there are none
 * @param setApart whether the rest is clearly not part of the address before it
 */
record Addresses(String before, List<UrlWord> all, String rest, boolean setApart) {
    private static final Addresses NONE = new Addresses("", List.of(), "", false);

    /**
     * A URL may hold a comma, so a comma separates only before another URL, before a space, after a quote, after a slash,
     * or after a bare host.
     */
    private static final Pattern GAP = Pattern.compile("(?<![,;|])(?:[,;|]*+[\\s\\h][\\s\\h,;|]*"
            + "|[,;|]++(?=[\"<]?https?://|$)|(?<=[\"”>])[,;|]++|(?<=/)[,|]++)");

    private static final Pattern AFTER_HOST = Pattern.compile("^((?:\\w+://)?[^/?,;|\\s]+)[,;|]");
    private static final Pattern SCHEME =
            Pattern.compile("(?i)(?<![a-z0-9+])(?:[a-z][a-z0-9+]{1,15}://|https?:?/{1,2}\\w|(?:dns|domain):\\w)");

    /** Among other words, a number such as 1.2 or an e-mail address is not taken for a host. */
    private static final Pattern HOST_AMONG_WORDS = Pattern.compile("(?<![\\p{L}\\d.@/_-])"
            + "(?:[\\p{L}\\d-]{1,63}\\.(?:[\\p{L}\\d-]{1,63}\\.){0,8}\\p{L}[\\p{L}\\d-]{1,62}|\\d{1,3}(?:\\.\\d{1,3}){3})"
            + "(?![\\p{L}\\d@-]|\\.[\\p{L}\\d])");

    /** Links as Markdown, Slack and HTML write them. */
    private static final List<Pattern> LINKS = List.of(
            Pattern.compile("\\[(?<text>[^\\[\\]]{0,200})]\\(\\h*+<?(?<url>(?:[^\\s()<>]|\\([^\\s()]*+\\))++)>?"
                    + "(?:\\h++\"[^\"]{0,200}\")?\\h*+\\)"),
            Pattern.compile("<(?<url>https?://[^\\s<>|]++)\\|(?<text>[^<>]{0,200})>"),
            Pattern.compile(
                    "(?i)<a\\h[^<>]{0,200}?href=\"(?<url>[^\\s\"<>]++)\"[^<>]{0,200}>(?<text>[^<>]{0,200})</a>"));

    /** As in "#1 Plumber https://plumber.example". */
    private static final Pattern NUMBERED_NAME = Pattern.compile("\"?#\\d[^\\s./:,;|]{0,40}+[.:]?[\\s,;|].*://");

    /** A host without a scheme, a port or a path, such as Booking.com. */
    private static final Pattern DOTTED_WORD = Pattern.compile("[^/:?]*\\.\\p{L}[^/:?.]*");

    private static final CharMatcher OPENER = CharMatcher.anyOf(UrlWord.OPENERS);
    private static final CharMatcher FILLER = CharMatcher.whitespace().or(CharMatcher.anyOf("\"“”«»„`*,;|:=–—→-"));

    static Addresses read(String text) {
        if (text.length() > Item.MAX_TEXT || isComment(text)) {
            return NONE;
        }
        String plain = withPlainLinks(text);
        Addresses atStart = readFrom("", plain);
        Matcher scheme = SCHEME.matcher(plain);
        if (!atStart.all.isEmpty()) {
            // In "Acme.io shop https://acme.io/shop", the first word begins a name.
            boolean beginsName = atStart.lacksScheme() && atStart.restHasUrl() && scheme.find();
            return beginsName ? readAt(plain, scheme.start()) : atStart;
        }
        if (scheme.find()) {
            return readAt(plain, scheme.start());
        }
        Matcher host = HOST_AMONG_WORDS.matcher(plain);
        return host.find() ? readAt(plain, host.start()) : NONE;
    }

    static boolean isComment(String text) {
        return (text.startsWith("#") || text.startsWith("\"#"))
                && !NUMBERED_NAME.matcher(text).lookingAt();
    }

    /** Writes each link as its text and then its URL in angle brackets. A text that only repeats an address is dropped. */
    private static String withPlainLinks(String text) {
        String plain = text;
        for (Pattern pattern : LINKS) {
            Matcher link = pattern.matcher(plain);
            plain = link.replaceAll(found ->
                    Matcher.quoteReplacement((Spreadsheet.isAddress(link.group("text")) ? "" : link.group("text") + " ")
                            + "<" + link.group("url").replace("&amp;", "&") + ">"));
        }
        return plain;
    }

    private static Addresses readAt(String text, int address) {
        String before = OPENER.trimTrailingFrom(text.substring(0, address));
        // The quote that closes a cell before the address is no opener, and the separator shows where the next cell
        // begins.
        String from = text.substring(before.length());
        String separator = before.isEmpty() ? "" : before.substring(before.length() - 1);
        return readFrom(before, separator.matches("[,;|]") ? from.replace(separator, "\t") : from);
    }

    private static Addresses readFrom(String before, String text) {
        List<UrlWord> all = new ArrayList<>();
        String rest = text;
        boolean setApart = false;
        while (!rest.isEmpty()) {
            String split = AFTER_HOST.matcher(rest).replaceFirst("$1\t");
            Matcher gap = GAP.matcher(split);
            boolean more = gap.find();
            UrlWord word = UrlWord.read(more ? split.substring(0, gap.start()) : split);
            String url = word.url();
            // After a mere space, a word with a dot in it may be the end of a file's name.
            if (!isAddress(url) || !(all.isEmpty() || setApart || url.contains("://"))) {
                break;
            }
            all.add(word);
            setApart = more && (word.closed() || !gap.group().equals(" ") || !url.matches("(\\w+://)?[^/]+/.*[^/]"));
            rest = more ? split.substring(gap.end()) : "";
        }
        String after = hasWords(rest) ? rest : "";
        return new Addresses(trimmed(before), all, after, setApart || after.matches("(?s)|[#(\\[–—-].*"));
    }

    private static boolean isAddress(String word) {
        return Spreadsheet.isAddress(word) || SCHEME.matcher(word).lookingAt();
    }

    private static boolean hasWords(String text) {
        return text.codePoints().anyMatch(Character::isLetterOrDigit);
    }

    /** The words without the quotes, dashes and separators that set them apart from an address. */
    static String trimmed(String words) {
        String bare = FILLER.or(CharMatcher.anyOf("([<>")).trimTrailingFrom(words);
        return hasWords(bare) ? FILLER.or(CharMatcher.anyOf(")]>")).trimLeadingFrom(bare) : "";
    }

    static boolean couldBeName(UrlWord word) {
        return DOTTED_WORD.matcher(word.url()).matches();
    }

    /** Of two addresses, takes a bare host for words if the other address has a scheme. */
    Addresses withDottedWordAsName() {
        if (all.size() != 2) {
            return this;
        }
        UrlWord first = all.get(0);
        UrlWord second = all.get(1);
        if (couldBeName(first) && SCHEME.matcher(second.url()).lookingAt()) {
            return new Addresses((before + " " + first.url()).strip(), List.of(second), rest, setApart);
        }
        return !lacksScheme() && couldBeName(second)
                ? new Addresses(before, List.of(first), (second.url() + " " + rest).strip(), true)
                : this;
    }

    /** Whether the first address is a bare name, which a word with a dot in it may only seem to be. */
    boolean lacksScheme() {
        return !all.isEmpty() && !SCHEME.matcher(all.get(0).url()).lookingAt();
    }

    /** Whether an address was picked from among other words by its dot alone. */
    boolean isGuess() {
        return !before.isEmpty() && lacksScheme();
    }

    /** The remark for an address that {@link #isGuess}. */
    Optional<Phrase> doubt() {
        return isGuess()
                ? Optional.of(
                        Phrase.of("Its URL was picked from among other words, and has no https:// to confirm it."))
                : Optional.empty();
    }

    boolean restHasUrl() {
        return remark().isEmpty() && rest.contains("://");
    }

    /** The rest, if it is marked as a remark and so is no name. */
    Optional<String> remark() {
        return Optional.of(rest).filter(it -> it.matches("(?s)[#(\\[].*")).map(CharMatcher.anyOf("#()[] ")::trimFrom);
    }

    /** Why the addresses cannot be used as they are. */
    Optional<Phrase> problem() {
        if (all.isEmpty()) {
            return Optional.of(Phrase.of("It holds no URL."));
        }
        if (all.stream().anyMatch(word -> UrlWord.isCutShort(word.url()))) {
            return Optional.of(Phrase.of("Its URL ends in an ellipsis, so it was cut short. Copy the whole URL."));
        }
        return setApart
                ? Optional.empty()
                : Optional.of(
                        Phrase.of(
                                "Words follow its URL, and could be a part of it. Put a dash before a name, or write each space of the URL as %20."));
    }
}
