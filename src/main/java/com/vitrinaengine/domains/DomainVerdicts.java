package com.vitrinaengine.domains;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Expiry;
import com.vitrinaengine.core.check.Facts;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.check.Warning;
import com.vitrinaengine.domains.RegistryAnswer.Presence;
import com.vitrinaengine.results.PassiveMonitors.PassiveVerdict;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Judges one monitor by what is known of its domain.
 *
 * @param expiresOn the monitor's expires_on, which is used if the registry gives no date
 * @param zone in which the day of expiresOn ends
 */
record DomainVerdicts(DomainName domain, @Nullable LocalDate expiresOn, ZoneId zone, Instant now) {
    /** A day until the next lookup, and time for it to get its turn. */
    private static final Duration NEXT_ANSWER_WITHIN = Duration.ofHours(26);

    PassiveVerdict judge(Registration registration) {
        return registration.failure() != null
                ? afterFailure(registration, registration.failure())
                : byAnswer(registration, requireNonNull(registration.answer()));
    }

    private PassiveVerdict byAnswer(Registration registration, RegistryAnswer answer) {
        String name = domain.name();
        if (answer.presence() == Presence.GONE) {
            return down(Phrase.of("The registry no longer knows {0}. Its registration has been deleted.", name), null);
        }
        Instant expiry = registration.expiry();
        if (!answer.holds().isEmpty()) {
            return down(
                    Phrase.of(
                            "The registry gives {0} the status {1}, which takes it out of DNS. Contact its registrar at once.",
                            name, String.join(", ", answer.holds())),
                    expiry != null ? expiry : typedExpiry());
        }
        NewRegistration anew = registration.newRegistration();
        if (anew != null && !anew.byTransfer()) {
            return down(
                    Phrase.of(
                            "{0} was registered anew on {1}, perhaps by someone else. If it is still yours, confirm that on this monitor's page.",
                            name, day(anew.registeredAt())),
                    expiry);
        }
        PassiveVerdict paid = byPayment(registration, answer);
        return anew != null && paid.reason() == null ? afterTransfer(anew, paid) : paid;
    }

    private PassiveVerdict byPayment(Registration registration, RegistryAnswer answer) {
        Instant expiry = registration.paidUntil();
        if (expiry == null) {
            return expiresOn != null ? byTypedDay(expiresOn) : needsADate(whyNoDate(answer));
        }
        return registration.unconfirmed() == null
                ? byDate(expiry, answer)
                : whileUnconfirmed(registration.unconfirmed(), answer);
    }

    /** The former date stands, so that no renewal is announced, until the new date needs its own warnings. */
    private PassiveVerdict afterTransfer(NewRegistration anew, PassiveVerdict paid) {
        Instant expiry = requireNonNull(paid.facts().domainExpiry());
        boolean near = expiry.isBefore(now.plus(UnconfirmedRenewal.SAME_TERM));
        Phrase doubt = Phrase.of(
                "{0} was transferred on {1}, and its registration is dated anew. Check that it is still yours.",
                domain.name(), day(anew.registeredAt()));
        List<Warning> warnings = new ArrayList<>(paid.facts().warnings());
        warnings.add(anew.warning(doubt));
        Facts facts = new Facts(List.of(), near ? expiry : requireNonNullElse(anew.formerExpiry(), expiry));
        return verdict(null, doubt, facts.withWarnings(warnings), null);
    }

    private PassiveVerdict afterFailure(Registration registration, Phrase failure) {
        RegistryAnswer answer = registration.answer();
        Instant published = registration.expiry();
        boolean typedDateMayCount = registration.newRegistration() == null && (answer == null || !answer.isOutOfDns());
        if (registration.notRdap() && typedDateMayCount) {
            if (published == null) {
                return expiresOn != null ? byTypedDay(expiresOn) : needsADate(failure);
            }
            // One bad response must not replace the registry's date, or a later typed date would pass for a renewal.
            if (expiresOn != null
                    && !hasEnded(expiresOn)
                    && now.isAfter(requireNonNull(answer).at().plus(Registration.PASSING_FAULT))) {
                return byTypedDay(expiresOn);
            }
        }
        // Only an answer ends an outage.
        PassiveVerdict last = answer == null ? null : byAnswer(registration, answer);
        if (last != null && last.reason() == Reason.DOMAIN_EXPIRED) {
            return verdict(last.reason(), last.message().then(failure), last.facts(), null);
        }
        Instant expiry = published != null ? published : typedExpiry();
        if (expiry == null) {
            return unknown(failure, null, null);
        }
        Instant okUntil =
                answer == null ? null : Comparators.min(expiry, answer.at().plus(Registration.PASSING_FAULT));
        return unknown(
                failure.then(Phrase.of("The last known date of expiry stands: {0}.", day(expiry))), expiry, okUntil);
    }

    private PassiveVerdict byDate(Instant expiry, RegistryAnswer answer) {
        String name = domain.name();
        if (now.isBefore(expiry)) {
            return up(Phrase.of("{0} is registered until {1}.", name, day(expiry)), expiry);
        }
        // Many domains are renewed on their last day, so only an answer from after the expiry counts.
        if (answer.at().isBefore(expiry)) {
            Phrase why = Phrase.of(
                    "{0} was due to expire on {1}. The next daily question to its registry will tell whether it was renewed.",
                    name, day(expiry));
            return unknown(why, expiry, answer.at().plus(NEXT_ANSWER_WITHIN));
        }
        return down(Phrase.of("{0} expired on {1}. Renew it at its registrar.", name, day(expiry)), expiry);
    }

    /** The verdict keeps the date that was paid for, so the expiry warning stays open. */
    private PassiveVerdict whileUnconfirmed(UnconfirmedRenewal renewal, RegistryAnswer answer) {
        String name = domain.name();
        Instant paidUntil = renewal.paidUntil();
        LocalDate registryDay = day(requireNonNull(answer.expiry()));
        Phrase doubt = switch (renewal.cause()) {
            case ADDED_BY_REGISTRY ->
                Phrase.of(
                        "The registry has extended {0} to {1} by itself, which it does whether or not anyone has paid. Check at its registrar.",
                        name, registryDay);
            case REGISTRAR_IS_BEHIND ->
                Phrase.of(
                        "The registry has extended {0} to {1}, but its registrar's date is still {2}. Check at its registrar.",
                        name, registryDay, day(paidUntil));
        };
        boolean awaitsRegistrar = renewal.cause() == UnconfirmedRenewal.Cause.REGISTRAR_IS_BEHIND
                && answer.at().isBefore(paidUntil);
        if (awaitsRegistrar && !answer.autoRenewed()) {
            return byDate(paidUntil, answer);
        }
        Facts facts = new Facts(List.of(), paidUntil).withWarnings(List.of(renewal.warning(doubt)));
        if (renewal.expired()) {
            Phrase expired = Phrase.of("{0} expired on {1}.", name, day(paidUntil));
            return verdict(Reason.DOMAIN_EXPIRED, expired.then(doubt), facts, null);
        }
        Phrase message =
                Phrase.of("{0} is registered, but its renewal after {1} is not confirmed.", name, day(paidUntil));
        return verdict(null, message, facts, null);
    }

    private PassiveVerdict byTypedDay(LocalDate day) {
        String name = domain.name();
        return hasEnded(day)
                ? down(
                        Phrase.of(
                                "{0} expired on {1}, by expires_on. Renew it, and give this monitor the new date.",
                                name, day),
                        Expiry.ofWholeDay(day))
                : up(
                        Phrase.of("{0} is registered until {1}, by expires_on. Its registry gives no date.", name, day),
                        Expiry.ofWholeDay(day));
    }

    private Phrase whyNoDate(RegistryAnswer answer) {
        return switch (answer.presence()) {
            case NO_RDAP -> Phrase.of("The registry of .{0} has no RDAP service.", domain.suffix());
            case REGISTERED -> Phrase.of("The registry of .{0} does not publish dates of expiry.", domain.suffix());
            case NOT_REGISTERED, GONE ->
                Phrase.of(
                        "The registry does not know {0}. The name is misspelt, is not registered, or is kept by another registry.",
                        domain.name());
        };
    }

    private boolean hasEnded(LocalDate day) {
        return LocalDate.ofInstant(now, zone).isAfter(day);
    }

    private @Nullable Instant typedExpiry() {
        return expiresOn == null ? null : Expiry.ofWholeDay(expiresOn);
    }

    private static PassiveVerdict needsADate(Phrase why) {
        return unknown(
                why.then(Phrase.of("Give this monitor the date from the registrar, as expires_on.")), null, null);
    }

    private static PassiveVerdict up(Phrase message, Instant expiry) {
        return verdict(null, message, new Facts(List.of(), expiry), null);
    }

    private static PassiveVerdict down(Phrase why, @Nullable Instant expiry) {
        return verdict(Reason.DOMAIN_EXPIRED, why, new Facts(List.of(), expiry), null);
    }

    private static PassiveVerdict unknown(Phrase why, @Nullable Instant expiry, @Nullable Instant okUntil) {
        return verdict(Reason.PROBE_FAULT, why, new Facts(List.of(), expiry), okUntil);
    }

    private static PassiveVerdict verdict(
            @Nullable Reason reason, Phrase message, Facts facts, @Nullable Instant unknownOkUntil) {
        return new PassiveVerdict(reason, message, facts, Timings.NOTHING_SENT, false, unknownOkUntil);
    }

    private static LocalDate day(Instant at) {
        return LocalDate.ofInstant(at, ZoneOffset.UTC);
    }
}
