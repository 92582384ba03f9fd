package com.vitrinaengine.core.net;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The WHATWG URL standard's parser, for the http and https schemes only. */
final class UrlParser {
    static final int MAX_LENGTH = 8000;

    private static final Pattern SCHEME = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*):");
    private static final Pattern PORT_FIRST = Pattern.compile("\\d+(?:[/?#]|$)");
    private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");
    private static final CharMatcher PADDING =
            CharMatcher.inRange('\0', ' ').or(CharMatcher.whitespace()).or(CharMatcher.anyOf("\u200B\uFEFF"));
    private static final CharMatcher LINE_BREAK = CharMatcher.anyOf("\t\r\n");
    private static final CharMatcher SLASH = CharMatcher.anyOf("/\\");
    private static final CharMatcher AUTHORITY_END = CharMatcher.anyOf("/\\?");
    private static final String ESCAPED_IN_PATH = "\"<>^`{}";
    private static final String ESCAPED_IN_QUERY = "\"<>'";

    private UrlParser() {}

    static WebUrl parse(String typed) {
        String text = trim(typed);
        if (text.isEmpty()) {
            throw new InvalidInput("The URL is empty.");
        }
        Matcher scheme = SCHEME.matcher(text);
        if (scheme.lookingAt()) {
            String name = scheme.group(1).toLowerCase(Locale.ROOT);
            String rest = text.substring(scheme.end());
            if (name.equals("http") || name.equals("https")) {
                return fromAuthority(name.equals("https"), rest);
            }
            if (rest.startsWith("/") || !(PORT_FIRST.matcher(rest).lookingAt() || rest.contains("@"))) {
                throw InvalidInput.of("Only http and https URLs are supported, not {0}.", Text.quote(name + ":"));
            }
        }
        if (text.matches("(?i)https?//.*")) {
            throw new InvalidInput("The URL lacks the colon after its scheme: write https://.");
        }
        if (text.startsWith("/") && !text.startsWith("//")) {
            throw new InvalidInput("The URL has no host name.");
        }
        return fromAuthority(true, text);
    }

    static WebUrl resolve(WebUrl base, String reference) {
        String text = trim(reference);
        Matcher scheme = SCHEME.matcher(text);
        if (scheme.lookingAt()) {
            if (!scheme.group(1).equalsIgnoreCase(base.secure() ? "https" : "http")) {
                if (!scheme.group(1).matches("(?i)https?")) {
                    throw new InvalidInput("Only http and https URLs are supported.");
                }
                return parse(text);
            }
            text = text.substring(scheme.end());
        }
        if (text.isEmpty()) {
            return base;
        }
        if (SLASH.matches(text.charAt(0))) {
            return text.length() > 1 && SLASH.matches(text.charAt(1))
                    ? fromAuthority(base.secure(), text)
                    : base.withTarget(target(text));
        }
        String path = base.path();
        return base.withTarget(
                target((text.startsWith("?") ? path : path.substring(0, path.lastIndexOf('/') + 1)) + text));
    }

    static String strip(String typed) {
        requireShort(typed);
        return PADDING.trimFrom(typed);
    }

    private static String trim(String typed) {
        // Half a surrogate pair would otherwise be encoded as a question mark, and begin a query.
        String text =
                LONE_SURROGATE.matcher(LINE_BREAK.removeFrom(strip(typed))).replaceAll("\uFFFD");
        int fragment = text.indexOf('#');
        return fragment < 0 ? text : text.substring(0, fragment);
    }

    private static void requireShort(String text) {
        if (text.length() > MAX_LENGTH) {
            throw InvalidInput.of("The URL is longer than {0}.", Phrase.count(MAX_LENGTH, "character"));
        }
    }

    private static WebUrl fromAuthority(boolean secure, String afterScheme) {
        String text = SLASH.trimLeadingFrom(afterScheme);
        int end = AUTHORITY_END.indexIn(text);
        String authority = end < 0 ? text : text.substring(0, end);
        if (authority.contains("@")) {
            throw WebUrl.credentialsRefusal();
        }
        int colon = authority.indexOf(':', authority.lastIndexOf(']') + 1);
        String host = HostParser.parse(colon < 0 ? authority : authority.substring(0, colon));
        int port = port(colon < 0 ? "" : authority.substring(colon + 1), secure);
        WebUrl url = new WebUrl(secure, host, port, end < 0 ? "/" : target(text.substring(end)));
        requireShort(url.toString());
        return url;
    }

    private static int port(String digits, boolean secure) {
        if (digits.isEmpty()) {
            return secure ? 443 : 80;
        }
        Integer port = digits.startsWith("-") ? null : Ints.tryParse(digits);
        if (port == null || port < 1 || port > 65_535) {
            // Not quoted: what follows a colon here may be a password with a slash in it.
            throw new InvalidInput(
                    "The URL's port must be a number from 1 to 65535. An IPv6 address goes in brackets.");
        }
        return port;
    }

    private static String target(String text) {
        int mark = text.indexOf('?');
        String path = mark < 0 ? text : text.substring(0, mark);
        String query = mark < 0 ? "" : Percent.encode(text.substring(mark), ESCAPED_IN_QUERY);
        List<String> segments = new ArrayList<>();
        Iterator<String> typed = Splitter.on(SLASH)
                .split(path.isEmpty() ? "" : path.substring(1))
                .iterator();
        while (typed.hasNext()) {
            String segment = typed.next();
            String dots = segment.replace("%2e", ".").replace("%2E", ".");
            if (dots.equals("..") && !segments.isEmpty()) {
                segments.remove(segments.size() - 1);
            }
            if (!dots.equals(".") && !dots.equals("..")) {
                segments.add(Percent.encode(segment, ESCAPED_IN_PATH));
            } else if (!typed.hasNext()) {
                segments.add("");
            }
        }
        String target = "/" + String.join("/", segments) + query;
        return target.equals("/") ? "/" : target; // one shared string for the commonest case
    }
}
