package com.vitrinaengine.core.robots;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a robots.txt as it streams by. It holds one line and our own rules, never the file. */
public final class RobotsParser {
    /** No URL that we check is this long, so a longer rule could not match one. */
    private static final int MAX_LINE = 32_000;

    private static final Pattern OUR_NAME = Pattern.compile("vitrinaengine(?![a-z_-])", Pattern.CASE_INSENSITIVE);

    private final StringBuilder line = new StringBuilder();
    private final Set<RobotsRules.Rule> rules = new LinkedHashSet<>();
    private boolean inComment;
    private boolean groupIsOurs;
    private boolean groupHasRules;

    public void feed(CharSequence text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\n' || c == '\r') {
                endLine();
            } else if (c == '#') {
                inComment = true;
            } else if (!inComment && c != '\uFEFF' && line.length() < MAX_LINE) {
                line.append(c);
            }
        }
    }

    /** @param whole false if reading stopped at the size limit: half a line could be a far broader rule */
    public RobotsRules finish(boolean whole) {
        if (whole) {
            endLine();
        }
        return rules.isEmpty() ? RobotsRules.NONE : new RobotsRules(List.copyOf(rules));
    }

    private void endLine() {
        int colon = line.indexOf(":");
        if (colon > 0) {
            directive(
                    line.substring(0, colon).strip().toLowerCase(Locale.ROOT),
                    line.substring(colon + 1).strip());
        }
        line.setLength(0);
        inComment = false;
    }

    private void directive(String name, String value) {
        if (name.equals("user-agent")) {
            groupIsOurs =
                    (groupIsOurs && !groupHasRules) || OUR_NAME.matcher(value).lookingAt();
            groupHasRules = false;
        } else if (name.equals("allow") || name.equals("disallow")) {
            groupHasRules = true;
            if (groupIsOurs && !value.isEmpty()) {
                rules.add(RobotsRules.Rule.of(name.equals("allow"), value));
            }
        }
    }
}
