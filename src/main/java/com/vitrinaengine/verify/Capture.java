package com.vitrinaengine.verify;

import com.google.common.base.Ascii;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A request as someone copied it from a log, a proxy or {@code curl -v}.
 *
 * @param headers by lower-case name
 */
public record Capture(String method, String target, ListMultimap<String, String> headers) {
    private static final Pattern REQUEST_LINE = Pattern.compile("([A-Z]+)\\s+(\\S+)(?:\\s+HTTP/[\\d.]+)?");
    private static final Pattern HEADER = Pattern.compile("(:?[\\w!#$%&'*+.^`|~-]+)\\s*:(.*)");
    private static final Pattern ABSOLUTE = Pattern.compile("(?i)(https?)://([^/?]*)(.*)");

    /** The body, if there is one, is ignored. */
    public static Capture parse(String text) {
        ListMultimap<String, String> headers = ArrayListMultimap.create();
        List<String> lines = text.stripTrailing()
                .stripIndent()
                .lines()
                .map(line -> line.replaceFirst("^> ?", ""))
                .toList();
        String method = null;
        String target = null;
        List<String> last = null;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            Matcher header = HEADER.matcher(line);
            Matcher request = REQUEST_LINE.matcher(line.strip());
            if (line.isBlank()) {
                if (headers.containsKey("signature") && headers.containsKey("signature-input")) {
                    break;
                }
            } else if (method == null && headers.isEmpty() && request.matches()) {
                method = request.group(1);
                target = request.group(2);
            } else if (last != null && Character.isWhitespace(line.charAt(0))) {
                String before = last.get(last.size() - 1);
                // A line that ends in a backslash was wrapped as RFC 8792 does it, without a space.
                last.set(
                        last.size() - 1,
                        (before.endsWith("\\") ? before.substring(0, before.length() - 1) : before + " ")
                                + line.strip());
            } else if (header.matches() && (method != null || line.startsWith(":") || !headers.isEmpty())) {
                last = headers.get(Ascii.toLowerCase(header.group(1)));
                last.add(header.group(2).strip());
            } else if (i > 0 && lines.get(i - 1).isBlank() && !headers.isEmpty()) {
                break;
            } else {
                throw new InvalidInput(
                        null,
                        i + 1,
                        method == null && headers.isEmpty()
                                ? Phrase.of("The capture must begin with the request line, like: GET / HTTP/1.1")
                                : Phrase.of(
                                        "This is not a header. Each header must be on one line, like: Name: value"));
            }
        }
        method = method == null ? Iterables.getFirst(headers.get(":method"), null) : method;
        target = target == null ? Iterables.getFirst(headers.get(":path"), null) : target;
        if (method == null || target == null) {
            throw new InvalidInput("The capture holds no request. It needs the request line and the headers.");
        }
        Capture capture = new Capture(method, target, headers);
        if (capture.hosts().size() != 1) {
            throw new InvalidInput("The capture needs exactly one Host header: the signature is tied to it.");
        }
        return capture;
    }

    /** A capture does not show the scheme unless its target is absolute or it came by HTTP/2. */
    List<String> possibleSchemes() {
        Matcher absolute = ABSOLUTE.matcher(target);
        if (absolute.matches()) {
            return List.of(Ascii.toLowerCase(absolute.group(1)));
        }
        return headers.containsKey(":scheme") ? headers.get(":scheme") : List.of("https", "http");
    }

    /** In lower case and without the scheme's default port. */
    String authority(String scheme) {
        return hosts().iterator().next().replaceFirst(scheme.equals("https") ? ":443$" : ":80$", "");
    }

    String pathAndQuery() {
        Matcher absolute = ABSOLUTE.matcher(target);
        String rest = absolute.matches() ? absolute.group(3) : target;
        return rest.startsWith("/") ? rest : "/" + rest;
    }

    /** All lines of a header, joined into one value. */
    Optional<String> field(String name) {
        return headers.containsKey(name) ? Optional.of(String.join(", ", headers.get(name))) : Optional.empty();
    }

    private Set<String> hosts() {
        Matcher absolute = ABSOLUTE.matcher(target);
        List<String> hosts = absolute.matches()
                ? List.of(absolute.group(2))
                : headers.get(headers.containsKey(":authority") ? ":authority" : "host");
        return hosts.stream().map(Ascii::toLowerCase).collect(Collectors.toSet());
    }
}
