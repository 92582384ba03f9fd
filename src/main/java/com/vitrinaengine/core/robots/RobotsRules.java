package com.vitrinaengine.core.robots;

import com.vitrinaengine.core.net.Percent;
import java.util.List;
import java.util.stream.Collectors;

/** The rules that one robots.txt addresses to us. */
public record RobotsRules(List<Rule> rules) {
    public static final RobotsRules NONE = new RobotsRules(List.of());

    /** RFC 3986's reserved characters, less the apostrophe, which browsers escape in a query unasked. */
    private static final String RESERVED = ":/?#[]@!$&()*+,;=";

    public record Rule(boolean allow, String pattern) {
        static Rule of(boolean allow, String written) {
            boolean anchored = written.endsWith("$");
            String body = anchored ? written.substring(0, written.length() - 1) : written;
            return new Rule(allow, Percent.normalise(body, RESERVED).replace("$", "%24") + (anchored ? "$" : ""));
        }

        /** Matches each piece between stars at its first occurrence, which never misses a match. */
        private boolean matches(String path) {
            boolean anchored = pattern.endsWith("$");
            int end = pattern.length() - (anchored ? 1 : 0);
            int star = pattern.indexOf('*');
            int at = star < 0 ? end : star;
            if (!path.regionMatches(0, pattern, 0, at)) {
                return false;
            }
            while (star >= 0) {
                int next = pattern.indexOf('*', star + 1);
                String piece = pattern.substring(star + 1, next < 0 ? end : next);
                int found = anchored && next < 0 ? path.lastIndexOf(piece) : path.indexOf(piece, at);
                if (found < at) {
                    return false;
                }
                at = found + piece.length();
                star = next;
            }
            return !anchored || at == path.length();
        }
    }

    /** Reads what {@link #format} wrote. */
    public static RobotsRules parse(String stored) {
        return stored.isEmpty()
                ? NONE
                : new RobotsRules(stored.lines()
                        .map(line -> new Rule(line.startsWith("+"), line.substring(1)))
                        .toList());
    }

    /** One rule a line: a plus to allow or a minus to disallow, then the pattern. */
    public String format() {
        return rules.stream()
                .map(rule -> (rule.allow() ? "+" : "-") + rule.pattern())
                .collect(Collectors.joining("\n"));
    }

    /** The longest matching rule decides; between equals, allow wins. */
    public boolean allows(String target) {
        if (rules.isEmpty() || target.equals("/robots.txt")) {
            return true;
        }
        String path = Percent.normalise(target, RESERVED).replace("*", "%2A").replace("$", "%24");
        int longest = -1;
        boolean allowed = true;
        for (Rule rule : rules) {
            int length = rule.pattern().length();
            if ((length > longest || (length == longest && rule.allow())) && rule.matches(path)) {
                longest = length;
                allowed = rule.allow();
            }
        }
        return allowed;
    }
}
