package com.vitrinaengine.core.check;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.net.WebUrl;
import java.util.Optional;

/** Where a redirect leads, and whether that is where it was expected to. */
public final class RedirectTarget {
    private static final WebUrl ANY_SITE = WebUrl.parse("https://site.invalid/");

    private RedirectTarget() {}

    /**
     * The redirect's target, validated like a typed URL.
     *
     * @param location as a result holds it
     * @throws InvalidInput if the target cannot be monitored
     */
    static WebUrl of(WebUrl url, String location) {
        if (location.endsWith("…") || location.contains("\uFFFD")) {
            throw new InvalidInput("The redirect's target is too long, or has characters that a URL cannot have.");
        }
        return url.resolve(location);
    }

    public static Optional<WebUrl> ifUsable(WebUrl url, String location) {
        try {
            return Optional.of(of(url, location));
        } catch (InvalidInput unusable) {
            return Optional.empty();
        }
    }

    /** The value of expect_redirect in normal form: a URL, or a path on the monitor's own site. */
    public static String parseExpected(String typed) {
        String text = typed.strip();
        return text.startsWith("/") && !text.startsWith("//")
                ? ANY_SITE.resolve(text).target()
                : WebUrl.parse(text).toString();
    }

    /** The query is compared only if one is expected: log-in redirects carry a new query each time. */
    public static boolean matches(WebUrl url, String expected, WebUrl target) {
        WebUrl wanted = expected.startsWith("/") ? url.withTarget(expected) : WebUrl.ofNormal(expected);
        return wanted.equals(wanted.equals(withoutQuery(wanted)) ? withoutQuery(target) : target);
    }

    public static WebUrl withoutQuery(WebUrl url) {
        return url.withTarget(url.path());
    }
}
