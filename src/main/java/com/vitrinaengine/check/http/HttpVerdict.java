package com.vitrinaengine.check.http;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.check.Evaluation;
import com.vitrinaengine.core.check.Facts;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.RedirectTarget;
import com.vitrinaengine.core.check.Verdict;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.net.exchange.Exchange;
import com.vitrinaengine.net.exchange.ResponseHead;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Judges an HTTP answer by one monitor's rules, except its {@link BodyRules}.
 *
 * @param userAgent our User-Agent, which names the page for site owners
 */
record HttpVerdict(WebUrl url, String userAgent) {
    static final Phrase CAPPED = Phrase.of("Reading stopped at the limit of 4 MiB.");
    private static final Set<Integer> REFUSALS = Set.of(401, 403, 407, 429, 451);

    Evaluation evaluate(Exchange exchange, HttpAnswer answer, HttpRules rules) {
        Fault fault = faultIn(exchange, answer, rules);
        return new Evaluation(
                fault == null ? null : fault.reason(),
                fault == null ? success(answer, rules) : fault.message(),
                answer.status(),
                answer.location(),
                null,
                facts(exchange));
    }

    private static Facts facts(Exchange exchange) {
        String version = requireNonNull(exchange.head()).version();
        return version.equals(ResponseHead.USUAL_VERSION) ? Facts.NONE : new Facts(List.of(), null, version);
    }

    /** @param fault as {@link BodyRules#judge} words it */
    static Evaluation failing(HttpAnswer answer, Fault fault) {
        return new Evaluation(
                fault.reason(),
                Phrase.of("{0}, but {1}", answered(answer), fault.message()),
                answer.status(),
                answer.location(),
                null);
    }

    private @Nullable Fault faultIn(Exchange exchange, HttpAnswer answer, HttpRules rules) {
        if (answer.challenge()) {
            return new Fault(Reason.REFUSED, refusal(answer));
        }
        Fault unexpected = answer.redirects() ? redirectFault(answer, rules) : statusFault(answer, rules);
        if (unexpected != null) {
            return unexpected;
        }
        Fault header = headerFault(requireNonNull(exchange.head()), answer, rules.headers());
        if (header != null) {
            return header;
        }
        TextRules texts = rules.expectRedirect() == null ? rules.texts() : TextRules.NONE;
        // A browser leaves at a redirect's headers, so a broken body behind them troubles nobody.
        if (exchange.fault() != null) {
            return answer.redirects() && texts.isEmpty() && !rules.needsBody() ? null : exchange.fault();
        }
        if (exchange.timings().exceeds(rules.timeout())) {
            return new Fault(
                    Reason.TIMEOUT, "{0}, but not within {1}.", answered(answer), Durations.format(rules.timeout()));
        }
        return textFault(answer, texts);
    }

    private @Nullable Fault redirectFault(HttpAnswer answer, HttpRules rules) {
        Optional<WebUrl> target = RedirectTarget.ifUsable(url, requireNonNull(answer.location()));
        // With a cookie, a browser's second request differs from its first, and may get the page.
        if (target.equals(Optional.of(url)) && !answer.setsCookie()) {
            return new Fault(
                    Reason.REDIRECT_LOOP,
                    "{0}. That is this URL itself, so a browser never gets a page.",
                    answered(answer));
        }
        String expected = rules.expectRedirect();
        if (expected != null) {
            return target.filter(it -> RedirectTarget.matches(url, expected, it))
                            .isPresent()
                    ? null
                    : new Fault(Reason.UNEXPECTED_REDIRECT, "{0}. {1}", answered(answer), expectedRedirect(expected));
        }
        if (rules.expectStatus().contains(answer.status())) {
            return null;
        }
        boolean toHttps = !url.secure() && target.filter(WebUrl::secure).isPresent();
        return new Fault(
                Reason.REDIRECTED,
                toHttps
                        ? Phrase.of(
                                "{0}. Redirects are not followed, so neither that page nor its certificate is being checked.",
                                answered(answer))
                        : Phrase.of(
                                "{0}. Redirects are not followed, so that page is not being checked.",
                                answered(answer)));
    }

    private static @Nullable Fault headerFault(ResponseHead head, HttpAnswer answer, Map<String, String> expected) {
        for (Map.Entry<String, String> rule : new TreeMap<>(expected).entrySet()) {
            List<String> lines = head.headers().get(Ascii.toLowerCase(rule.getKey()));
            if (lines == null) {
                return new Fault(
                        Reason.HEADER_MISMATCH, "{0}, but the header {1} is missing.", answered(answer), rule.getKey());
            }
            if (!String.join(", ", lines).contains(rule.getValue())) {
                return new Fault(
                        Reason.HEADER_MISMATCH,
                        "{0}, but the header {1} does not contain {2}.",
                        answered(answer),
                        rule.getKey(),
                        Text.quote(rule.getValue()));
            }
        }
        return null;
    }

    private @Nullable Fault statusFault(HttpAnswer answer, HttpRules rules) {
        if (ResponseHead.REDIRECTS.contains(answer.status())) {
            return new Fault(
                    Reason.UNEXPECTED_STATUS,
                    "{0}. It is a redirect without a Location, which leads nowhere.",
                    answered(answer));
        }
        String expected = rules.expectRedirect();
        if (expected == null && rules.expectStatus().contains(answer.status())) {
            return null;
        }
        if (REFUSALS.contains(answer.status())) {
            Phrase recipe = Phrase.of(
                    "Its owner can admit Vitrina by its signature: see {0}.",
                    userAgent.replaceFirst(".*\\(\\+(.*)\\)", "$1/gate"));
            return new Fault(Reason.REFUSED, refusal(answer).then(answer.status() <= 403 ? recipe : Phrase.NONE));
        }
        return new Fault(
                Reason.UNEXPECTED_STATUS,
                (expected == null
                                ? Phrase.of("{0}; {1} was expected.", answered(answer), rules.expectStatus())
                                : Phrase.of("{0}. {1}", answered(answer), expectedRedirect(expected)))
                        .then(hint(answer)));
    }

    private static Phrase expectedRedirect(String expected) {
        return Phrase.of("A redirect to {0} was expected.", Text.clean(expected, 200));
    }

    private static @Nullable Fault textFault(HttpAnswer answer, TextRules texts) {
        String forbidden = texts.firstForbidden(answer.textsFound()).orElse(null);
        if (forbidden != null) {
            return new Fault(
                    Reason.TEXT_FOUND, "{0}, but the page contains {1}.", answered(answer), Text.quote(forbidden));
        }
        String missing = texts.firstMissing(answer.textsFound()).orElse(null);
        if (answer.extent() == Exchange.Extent.UNKNOWN_CODING
                && (missing != null || !texts.notContains().isEmpty())) {
            return new Fault(
                    Reason.UNDECODABLE_BODY,
                    "{0}, but in a Content-Encoding that was not asked for and cannot be decoded, so its text cannot be checked.",
                    answered(answer));
        }
        if (missing == null) {
            return null;
        }
        return new Fault(
                Reason.TEXT_MISSING,
                Phrase.of("{0}, but the page does not contain {1}.", answered(answer), Text.quote(missing))
                        .then(
                                answer.textsFound().contains(new SearchText(missing, true))
                                        ? Phrase.of(
                                                "It has that text in another letter case, which ignore_case would accept.")
                                        : Phrase.NONE)
                        .then(answer.extent() == Exchange.Extent.CAPPED ? CAPPED : Phrase.NONE)
                        .then(hint(answer)));
    }

    private static Phrase success(HttpAnswer answer, HttpRules rules) {
        if (rules.expectRedirect() != null) {
            return Phrase.of("{0}. That is the expected redirect.", answered(answer))
                    .then(
                            rules.texts().isEmpty() && rules.body().isEmpty()
                                    ? Phrase.NONE
                                    : Phrase.of("Text rules do not apply to it."));
        }
        boolean capped = !rules.texts().notContains().isEmpty() && answer.extent() == Exchange.Extent.CAPPED;
        // The commonest message has no arguments but the status, which keeps it short to store.
        Phrase answered = answer.redirects()
                ? Phrase.of("{0}.", answered(answer))
                : Phrase.of("The site answered {0}.", answer.status());
        return answered.then(capped ? CAPPED : Phrase.NONE).then(hint(answer));
    }

    private static Phrase answered(HttpAnswer answer) {
        return answer.redirects()
                ? Verdict.redirects(answer.status(), requireNonNull(answer.location()))
                : Phrase.of("The site answered {0}", answer.status());
    }

    private static Phrase hint(HttpAnswer answer) {

        if (answer.redirects()) {
            return Phrase.of("Redirects are not followed; monitor the target to check the page itself.");
        }
        return answer.status() >= 502 && answer.status() <= 504
                ? Phrase.of("A proxy or gateway often says this when the application behind it is down or slow.")
                : Phrase.NONE;
    }

    private static Phrase refusal(HttpAnswer answer) {
        Phrase refused = Phrase.of("The site refused the check with {0}", answer.status());
        if (answer.challenge()) {
            return Phrase.of(
                    "{0}, a firewall challenge from {1}. Ask its owner to allow VitrinaEngine.",
                    refused, answer.firewall());
        }
        return switch (answer.status()) {
            case 401 ->
                Phrase.of(
                        "{0}: it wants a login, and Vitrina sends no credentials. If that is normal, expect status 401.",
                        refused);
            case 407 -> Phrase.of("{0}: a proxy on the way wants a login, and Vitrina sends no credentials.", refused);
            case 429 -> Phrase.of("{0}: it is limiting requests. Ask its owner to allow VitrinaEngine.", refused);
            case 451 -> Phrase.of("{0}: it is withheld for legal reasons, perhaps only from this country.", refused);
            default ->
                answer.firewall() == null
                        ? Phrase.of("{0}. A firewall or an access rule may be blocking VitrinaEngine.", refused)
                        : Phrase.of(
                                "{0}. It sits behind {1}, whose firewall may be blocking VitrinaEngine.",
                                refused, answer.firewall());
        };
    }
}
