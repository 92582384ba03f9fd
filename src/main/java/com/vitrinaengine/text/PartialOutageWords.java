package com.vitrinaengine.text;

import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.state.RecentChecks;
import java.util.List;
import java.util.StringJoiner;

/** What a partial outage consists of, for pages and messages alike. */
public final class PartialOutageWords {
    private PartialOutageWords() {}

    /** With no failing location or address, the outage is described as intermittent failures. */
    public static String of(List<String> locations, List<String> addresses) {
        StringJoiner words = new StringJoiner(" ")
                .setEmptyValue(t(
                        "At least {0} of {1} recent checks failed, with successes between them.",
                        RecentChecks.TOO_MANY, RecentChecks.WINDOW));
        if (!addresses.isEmpty()) {
            words.add(
                    t("It fails at {0}, but works at another address.", Text.clean(String.join(", ", addresses), 200)));
        }
        if (!locations.isEmpty()) {
            words.add(t("It fails from {0}, but works from elsewhere.", String.join(", ", locations)));
        }
        return words.toString();
    }
}
