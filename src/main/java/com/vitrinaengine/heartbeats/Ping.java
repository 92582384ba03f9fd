package com.vitrinaengine.heartbeats;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import com.vitrinaengine.monitors.PingUrls;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A request to a ping URL, before its heartbeat is known. {@code /ping/A/B} has two meanings: the token A with the ending B,
 * or the token A/B, which is a ping key and a slug of Healthchecks. Only the stored tokens tell which is meant.
 *
 * @param firstSegment of the path after its prefix, in lower case
 * @param meanings the signals that the path may stand for; the first whose token is known counts
 */
record Ping(String firstSegment, List<Signal> meanings, boolean byPost) {
    private static final String PREFIX = "/ping/";
    private static final String PUSH_PREFIX = "/api/push/";

    /** Healthchecks' hosted URLs have no prefix. They begin with a UUID or a ping key of 22 characters, and no page's path does. */
    private static final Pattern PATH = Pattern.compile(
            "(?:/ping/[^/]+(?:/[^/]+){0,2}|/api/push/[^/]+|/\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}(?:/[^/]+)?|/[\\w-]{22}(?:/[^/]+){1,2})/{0,2}");

    static boolean isPingPath(String path) {
        return PATH.matcher(path).matches();
    }

    /** Whether the path is in Uptime Kuma's protocol, rather than in Healthchecks'. */
    static boolean isPush(String path) {
        return path.startsWith(PUSH_PREFIX);
    }

    /** @param path one that {@link #isPingPath} accepts */
    static Ping of(String path, UnaryOperator<@Nullable String> query, boolean byPost, Instant at) {
        String prefix = isPush(path) ? PUSH_PREFIX : path.startsWith(PREFIX) ? PREFIX : "/";
        List<String> segments =
                Splitter.on('/').omitEmptyStrings().splitToList(Ascii.toLowerCase(path.substring(prefix.length())));
        List<Signal> meanings = new ArrayList<>();
        for (int length = Math.max(1, segments.size() - 1); length <= segments.size(); length++) {
            String token = String.join("/", segments.subList(0, length));
            String ending = length < segments.size() ? segments.get(length) : "";
            if (!PingUrls.TOKEN.matcher(token).matches()) {
                continue;
            }
            if (isPush(path)) {
                meanings.add(Signal.ofPush(token, query, at));
            } else {
                Signal.ofPing(token, ending, query, at).ifPresent(meanings::add);
            }
        }
        return new Ping(segments.get(0), List.copyOf(meanings), byPost);
    }

    /** The first meaning, by which pings are grouped until their heartbeat is known. There must be one. */
    Signal likeliest() {
        return meanings.get(0);
    }

    /** Every token that must be looked up to answer this ping. */
    Stream<String> tokens() {
        return Stream.concat(Stream.of(firstSegment), meanings.stream().map(Signal::token));
    }

    /** Whether it says what the earlier ping said, whichever heartbeat they are for. */
    boolean repeats(Ping earlier) {
        return byPost == earlier.byPost
                && tokens().toList().equals(earlier.tokens().toList())
                && Streams.zip(meanings.stream(), earlier.meanings.stream(), Signal::repeats)
                        .allMatch(same -> same);
    }
}
