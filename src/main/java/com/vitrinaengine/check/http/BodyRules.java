package com.vitrinaengine.check.http;

import com.google.common.io.CharSource;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.net.exchange.Exchange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One monitor's rules that need the whole body: its patterns and its JSON rules. */
record BodyRules(List<String> matches, List<String> notMatches, List<String> json) {
    boolean isEmpty() {
        return matches.isEmpty() && notMatches.isEmpty() && json.isEmpty();
    }

    /** The fault's message follows "The site answered 200, but". */
    Optional<Fault> judge(CharSequence body, Exchange.Extent extent) {
        try {
            return firstFault(body, extent);
        } catch (InvalidInput unreadable) {
            return Optional.of(new Fault(
                    Reason.PROBE_FAULT,
                    "one of this monitor's rules cannot be used. Edit it: {0}",
                    unreadable.phrase()));
        }
    }

    private Optional<Fault> firstFault(CharSequence body, Exchange.Extent extent) {
        if (extent == Exchange.Extent.UNKNOWN_CODING) {
            return Optional.of(new Fault(
                    Reason.UNDECODABLE_BODY,
                    "its Content-Encoding was not asked for and cannot be decoded, so its rules cannot be checked."));
        }
        boolean capped = extent == Exchange.Extent.CAPPED;
        for (String pattern : notMatches) {
            if (occurs(pattern, body, capped)) {
                return Optional.of(new Fault(Reason.TEXT_FOUND, "the page matches {0}.", Text.quote(pattern)));
            }
        }
        for (String pattern : matches) {
            if (!occurs(pattern, body, capped)) {
                return Optional.of(new Fault(
                        Reason.TEXT_MISSING,
                        Phrase.of("the page does not match {0}.", Text.quote(pattern))
                                .then(capped ? HttpVerdict.CAPPED : Phrase.NONE)));
            }
        }
        if (capped && !(json.isEmpty() && notMatches.isEmpty())) {
            return Optional.of(new Fault(
                    json.isEmpty() ? Reason.UNDECODABLE_BODY : Reason.JSON_MISMATCH,
                    "its body is larger than the limit of 4 MiB, so {0} cannot be checked.",
                    Text.quote((json.isEmpty() ? notMatches : json).get(0))));
        }
        return json.isEmpty() ? Optional.empty() : judgeJson(body);
    }

    private Optional<Fault> judgeJson(CharSequence body) {
        List<JsonRule> rules = json.stream().map(JsonRule::parse).toList();
        Map<JsonRule, JsonRule.Value> found;
        try {
            found = JsonSearch.find(rules, CharSource.wrap(body).openStream()).orElse(null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (found == null) {
            return Optional.of(new Fault(
                    Reason.JSON_MISMATCH,
                    "its body is not valid JSON, so {0} cannot hold.",
                    Text.clean(json.get(0), 200)));
        }
        return rules.stream()
                .flatMap(rule -> rule
                        .failure(found.get(rule))
                        .map(why -> new Fault(
                                Reason.JSON_MISMATCH,
                                "the rule {0} does not hold. {1}",
                                Text.clean(rule.text(), 200),
                                why))
                        .stream())
                .findFirst();
    }

    /** A match that reaches the cut may be owed to it, as with $. */
    private static boolean occurs(String pattern, CharSequence body, boolean capped) {
        com.google.re2j.Matcher matcher = Patterns.of(pattern).matcher(body);
        return matcher.find()
                && !(capped && matcher.end() == body.length() && pattern.matches("(?s).*(\\$|\\\\[zb]).*"));
    }
}
