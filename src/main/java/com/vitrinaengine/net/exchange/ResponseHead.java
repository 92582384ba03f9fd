package com.vitrinaengine.net.exchange;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.input.Choices;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A response's status and the few headers that matter to us or to a rule; the others are never kept. */
public record ResponseHead(String version, int status, Map<String, List<String>> headers) {
    public static final String USUAL_VERSION = "1.1";

    /** The statuses that browsers follow, given a Location. */
    public static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    /** Kept without its value, unless a rule names it. */
    private static final String SET_COOKIE = "set-cookie";

    private static final Set<String> KEPT = Set.of(
            "content-length",
            "transfer-encoding",
            "content-encoding",
            "content-type",
            "location",
            SET_COOKIE,
            "server",
            "cf-mitigated",
            "x-amzn-waf-action",
            "x-vercel-mitigated",
            "date",
            "retry-after",
            "content-digest",
            "signature",
            "signature-input");

    /** Notes a header's line if it matters, and returns that header's lines if it is kept with its value. */
    @CanIgnoreReturnValue
    public static @Nullable List<String> keep(
            Map<String, List<String>> headers, String name, String value, Predicate<String> wanted) {
        if (wanted.test(name) || (KEPT.contains(name) && !name.equals(SET_COOKIE))) {
            List<String> lines = headers.computeIfAbsent(name, unused -> new ArrayList<>(1));
            lines.add(value);
            return lines;
        }
        if (name.equals(SET_COOKIE)) {
            headers.put(name, List.of(""));
        }
        return null;
    }

    public boolean setsCookie() {
        return headers.containsKey(SET_COOKIE);
    }

    /** The header's last value. */
    public @Nullable String header(String name) {
        List<String> values = headers.get(name);
        return values == null ? null : values.get(values.size() - 1);
    }

    /** What Retry-After asks for, in seconds; 0 if it is absent or malformed. */
    public double retryAfter(Instant now) {
        String value = Strings.nullToEmpty(header("retry-after"));
        try {
            return value.matches("\\d+(\\.\\d+)?")
                    ? Double.parseDouble(value)
                    : Duration.between(now, Choices.instant(value)).toMillis() / 1000.0;
        } catch (InvalidInput absentOrMalformed) {
            return 0;
        }
    }

    /** The members of a comma-separated header, over all its lines, in lower case. */
    public List<String> tokens(String name) {
        List<String> values = headers.get(name);
        return values == null
                ? List.of()
                : Splitter.on(',')
                        .trimResults()
                        .omitEmptyStrings()
                        .splitToList(Ascii.toLowerCase(String.join(",", values)));
    }
}
