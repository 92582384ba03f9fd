package com.vitrinaengine.core.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.net.AddressPolicy;

/**
 * Turns an observation into one monitor's result. The monitors that share a check may differ in what they may reach and
 * in whether they verify certificates, and each learns only what its own check would have shown.
 *
 * @param probe the name of the location that made the check
 */
public record Verdict(String url, String probe, boolean verifyTls, AddressPolicy policy) {
    private static final Fault OUT_OF_REACH = new Fault(
            Reason.PROBE_FAULT,
            "Nothing was sent: the host's address is private, and this probe is not marked for its network.");

    /** @param twin the monitor's place among those that share the check */
    public Result judge(Observation seen, int twin) {
        if (seen.ownResolver() && !policy.resolver()) {
            return refused(seen, Fault.RESOLVER_NOT_ALLOWED);
        }
        if (seen.address() != null && !policy.allows(seen.address())) {
            return refused(seen, Fault.ADDRESS_NOT_ALLOWED);
        }
        if (seen.fault() != null && seen.fault().reason() == Reason.ADDRESS_NOT_ALLOWED) {
            return result(
                    seen, Evaluation.of(OUT_OF_REACH)); // the monitor may go there, so it was the probe that may not
        }
        Evaluation own = seen.evaluations().isEmpty()
                ? Evaluation.of(requireNonNull(seen.fault()))
                : seen.evaluations().get(twin);
        return result(
                seen,
                verifyTls && seen.certificateFault() != null && !own.endedBeforeTls()
                        ? Evaluation.of(seen.certificateFault())
                        : own);
    }

    /** For a monitor whose URL has served a page before: that page is gone. Any other result is returned as it is. */
    public static Result afterServing(Result result) {
        Result.Finding it = result.finding();
        if (it.reason() != Reason.REDIRECTED) {
            return result;
        }
        return result.with(it.saying(
                Reason.UNEXPECTED_REDIRECT,
                Phrase.of(
                        "{0}. This URL used to serve the page itself.",
                        redirects(requireNonNull(it.status()), requireNonNull(it.location())))));
    }

    public static Phrase redirects(int status, String location) {
        return Phrase.of("The site answered {0} and redirects to {1}", status, Text.clean(location, 200));
    }

    /** Shows nothing of what a twin's request found. */
    private Result refused(Observation seen, Fault why) {
        return result(Observation.nothingSent(seen.at(), why), Evaluation.of(why));
    }

    private Result result(Observation seen, Evaluation evaluation) {
        HostAddresses addresses = seen.address() == null
                ? HostAddresses.UNKNOWN
                : seen.addresses().within(policy);
        Phrase message = addresses.skipped() == null
                ? evaluation.message()
                : evaluation.message().then(addresses.skipped().why()).then(Phrase.of("Another address was used."));
        return new Result(
                seen.at(),
                seen.address(),
                requireNonNullElse(evaluation.timings(), seen.timings()),
                new Result.Finding(
                        url,
                        probe,
                        evaluation.reason(),
                        message,
                        evaluation.status(),
                        evaluation.location(),
                        evaluation.endedBeforeTls() ? null : seen.certificate(),
                        evaluation.facts()),
                addresses);
    }
}
