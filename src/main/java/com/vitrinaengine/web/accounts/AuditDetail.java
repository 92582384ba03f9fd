package com.vitrinaengine.web.accounts;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The stored detail of an audit entry, such as "mail.example:587 port: 25 → 587; tags: [] → [shop]", taken apart.
 *
 * @param lead the text before the first change; all of the text if it has no changes
 */
record AuditDetail(String lead, List<Change> changes) {
    private static final String ARROW = " → ";
    private static final Pattern KEY = Pattern.compile("(^|; |(?<= ))([a-z][a-z0-9_]*+): ");

    /** @param values as they are stored, with the arrow between them */
    record Change(String key, String values) {
        /** The old and the new value. There are more or fewer if a value has an arrow of its own, or the entry was cut. */
        List<String> sides() {
            return Splitter.on(ARROW).splitToList(values);
        }
    }

    /** A value is free text, so only a known key begins a change, and only once the change before it has its arrow. */
    static AuditDetail parse(String detail, Predicate<String> isKey) {
        if (!detail.contains(ARROW)) {
            return new AuditDetail(detail, List.of());
        }
        List<Change> changes = new ArrayList<>();
        String lead = detail;
        MatchResult open = null;
        for (MatchResult next : KEY.matcher(detail)
                .results()
                .filter(it -> isKey.test(it.group(2)))
                .toList()) {
            if (open == null) {
                lead = detail.substring(0, next.start()).strip();
                open = next;
                continue;
            }
            String values = detail.substring(open.end(), next.start());
            if (next.group(1).equals("; ") && values.contains(ARROW)) {
                changes.add(new Change(open.group(2), values));
                open = next;
            }
        }
        if (open != null) {
            changes.add(new Change(open.group(2), detail.substring(open.end())));
        }
        return new AuditDetail(lead, changes);
    }
}
