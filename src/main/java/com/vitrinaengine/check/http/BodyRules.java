package com.vitrinaengine.check.http;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.net.exchange.Exchange;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One monitor's rules that need the whole body: its patterns and its JSON rules. */
record BodyRules(List<String> matches, List<String> notMatches, List<String> json) {
    boolean isEmpty() {
        return matches.isEmpty() && notMatches.isEmpty() && json.isEmpty();
    }

    /** The fault's message follows "The site answered 200, but". */
    Optional<Fault> judge(CharSequence body, Exchange.Extent extent) {
        if (extent == Exchange.Extent.UNKNOWN_CODING) {
            return Optional.of(new Fault(
                    Reason.UNDECODABLE_BODY,
                    "its Content-Encoding was not asked for and cannot be decoded, so its rules cannot be checked."));
        }
        try {
            Fault fault = judgePatterns(body, extent == Exchange.Extent.CAPPED);
            return Optional.ofNullable(fault != null || json.isEmpty() ? fault : judgeJson(body));
        } catch (InvalidInput unreadable) {
            return Optional.of(new Fault(
                    Reason.PROBE_FAULT,
                    "one of this monitor's rules cannot be used. Edit it: {0}",
                    unreadable.phrase()));
        }
    }

    /** A capped body also fails the rules that need all of it: forbidden patterns and JSON rules. */
    private @Nullable Fault judgePatterns(CharSequence body, boolean capped) {
        for (String pattern : notMatches) {
            if (occurs(pattern, body, capped)) {
                return new Fault(Reason.TEXT_FOUND, "the page matches {0}.", Text.quote(pattern));
            }
        }
        for (String pattern : matches) {
            if (!occurs(pattern, body, capped)) {
                Phrase missing = Phrase.of("the page does not match {0}.", Text.quote(pattern));
                return new Fault(Reason.TEXT_MISSING, missing.then(capped ? HttpVerdict.CAPPED : Phrase.NONE));
            }
        }
        if (capped && !(json.isEmpty() && notMatches.isEmpty())) {
            return new Fault(
                    json.isEmpty() ? Reason.UNDECODABLE_BODY : Reason.JSON_MISMATCH,
                    "its body is larger than the limit of 4 MiB, so {0} cannot be checked.",
                    Text.quote((json.isEmpty() ? notMatches : json).get(0)));
        }
        return null;
    }

    private @Nullable Fault judgeJson(CharSequence body) {
        List<JsonRule> rules = json.stream().map(JsonRule::parse).toList();
        Map<JsonRule, JsonRule.Value> found = JsonSearch.find(rules, body);
        if (found == null) {
            return new Fault(
                    Reason.JSON_MISMATCH,
                    "its body is not valid JSON, so {0} cannot hold.",
                    Text.clean(json.get(0), 200));
        }
        for (JsonRule rule : rules) {
            Phrase why = rule.failure(found.get(rule)).orElse(null);
            if (why != null) {
                return new Fault(
                        Reason.JSON_MISMATCH, "the rule {0} does not hold. {1}", Text.clean(rule.text(), 200), why);
            }
        }
        return null;
    }

    /** In a capped body, a match of $ or \b at the very end does not count: the real body goes on. */
    private static boolean occurs(String pattern, CharSequence body, boolean capped) {
        com.google.re2j.Matcher matcher = Patterns.of(pattern).matcher(body);
        return matcher.find()
                && !(capped && matcher.end() == body.length() && pattern.matches("(?s).*(\\$|\\\\[zb]).*"));
    }
}
