package com.vitrinaengine.core.check;

import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What a monitor expects of an HTTP answer. */
public record HttpRules(
        Duration timeout,
        StatusRanges expectStatus,
        @Nullable String contains,
        @Nullable String notContains,
        boolean verifyTls) {
    public static final Duration MAX_TIMEOUT = Duration.ofSeconds(45);
    public static final int MAX_TEXT = 1000;
    public static final HttpRules DEFAULT =
            new HttpRules(Duration.ofSeconds(10), StatusRanges.DEFAULT, null, null, true);

    public static Duration parseTimeout(String text) {
        Duration timeout = Durations.parse(text);
        if (timeout.toMillis() < 100 || timeout.compareTo(MAX_TIMEOUT) > 0) {
            throw new InvalidInput("A timeout must be from 100ms to 45s, not " + Durations.format(timeout) + ".");
        }
        return timeout;
    }

    public static String parseText(String text) {
        if (text.isEmpty() || text.length() > MAX_TEXT) {
            throw new InvalidInput("The text to look for must have 1 to " + Text.count(MAX_TEXT, "character") + ".");
        }
        return text;
    }

    public boolean readsText() {
        return contains != null || notContains != null;
    }
}
