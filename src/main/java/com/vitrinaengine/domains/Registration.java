package com.vitrinaengine.domains;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Comparators;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Facts;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.results.PassiveMonitors.PassiveVerdict;
import com.vitrinaengine.store.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a domain from its registry. It is stored as JSON.
 *
 * @param answer the registry's latest answer, which is kept while later lookups fail
 * @param failure why the latest lookup got no answer
 */
record Registration(@Nullable Answer answer, @Nullable Phrase failure) {
    static final Registration UNASKED = new Registration(null, null);

    /** How long after its last answer a failing registry is not worth an alert. */
    private static final Duration QUIET_WHILE_FAILING = Duration.ofDays(3);

    enum Presence {
        REGISTERED,
        NOT_REGISTERED,
        NO_RDAP
    }

    /** @param holds those of the domain's statuses that take it out of DNS */
    record Answer(
            Instant at,
            @JsonProperty("standing") Presence presence,
            @Nullable Instant expiry,
            @JsonProperty("stopped") List<String> holds) {
        private boolean isComplete() {
            return Stream.of(at, presence, holds).allMatch(Objects::nonNull);
        }
    }

    /** A stored state that cannot be read counts as a failure, until the registry's next answer replaces it. */
    static Registration decode(@Nullable String stored) {
        if (stored == null) {
            return UNASKED;
        }
        try {
            Registration known = Json.STORED.readValue(stored, Registration.class);
            if (known.answer == null ? known.failure != null : known.answer.isComplete()) {
                return known;
            }
        } catch (RuntimeException damaged) {
            // It is reported below, like a state that lacks a part.
        }
        return new Registration(
                null,
                Phrase.of("The registry's last answer is damaged in the database. Its next answer will replace it."));
    }

    Registration after(Rdap.Reply reply) {
        return reply.answer() == null
                ? new Registration(answer, reply.failure())
                : new Registration(reply.answer(), null);
    }

    /** @param expiresOn the monitor's expires_on, which is used if the registry gives no date */
    PassiveVerdict judge(DomainName domain, @Nullable LocalDate expiresOn, Instant now) {
        Instant published = answer == null ? null : answer.expiry();
        Instant expiry = published != null || expiresOn == null
                ? published
                : expiresOn.atStartOfDay(ZoneOffset.UTC).toInstant();
        if (failure != null) {
            if (expiry == null) {
                return unknown(failure, null, null);
            }
            Instant okUntil =
                    answer == null ? null : Comparators.min(expiry, answer.at().plus(QUIET_WHILE_FAILING));
            Phrase stands = Phrase.of("The last known date of expiry stands: {0}.", day(expiry));
            return unknown(failure.then(stands), expiry, okUntil);
        }
        Answer latest = requireNonNull(answer);
        String name = domain.name();
        if (latest.presence() == Presence.NOT_REGISTERED) {
            return down(Phrase.of("The registry does not know {0}. It has been deleted, or is misspelt.", name), null);
        }
        if (!latest.holds().isEmpty()) {
            return down(
                    Phrase.of(
                            "The registry gives {0} the status {1}, which takes it out of DNS. Contact its registrar at once.",
                            name, String.join(", ", latest.holds())),
                    expiry);
        }
        if (expiry == null) {
            Phrase why = latest.presence() == Presence.NO_RDAP
                    ? Phrase.of("The registry of .{0} has no RDAP service.", domain.suffix())
                    : Phrase.of("The registry of .{0} does not publish dates of expiry.", domain.suffix());
            return unknown(
                    why.then(Phrase.of("Give this monitor the date from the registrar, as expires_on.")), null, null);
        }
        LocalDate day = day(expiry);
        if (published == null && now.isBefore(expiry.plus(Duration.ofDays(1)))) {
            return up(
                    Phrase.of("{0} is registered until {1}, by expires_on. Its registry gives no date.", name, day),
                    expiry);
        }
        if (published == null) {
            return down(
                    Phrase.of(
                            "{0} expired on {1}, by expires_on. Renew it, and give this monitor the new date.",
                            name, day),
                    expiry);
        }
        if (now.isBefore(expiry)) {
            return up(Phrase.of("{0} is registered until {1}.", name, day), expiry);
        }
        // Many domains are renewed on their last day, so only an answer from after the expiry counts.
        if (latest.at().isBefore(expiry)) {
            Phrase why = Phrase.of(
                    "{0} was due to expire on {1}. The next daily question to its registry will tell whether it was renewed.",
                    name, day);
            return unknown(why, expiry, latest.at().plus(Duration.ofHours(26)));
        }
        return down(Phrase.of("{0} expired on {1}. Renew it at its registrar.", name, day), expiry);
    }

    private static PassiveVerdict up(Phrase message, Instant expiry) {
        return verdict(null, message, expiry, null);
    }

    private static PassiveVerdict down(Phrase why, @Nullable Instant expiry) {
        return verdict(Reason.DOMAIN_EXPIRED, why, expiry, null);
    }

    private static PassiveVerdict unknown(Phrase why, @Nullable Instant expiry, @Nullable Instant okUntil) {
        return verdict(Reason.PROBE_FAULT, why, expiry, okUntil);
    }

    private static PassiveVerdict verdict(
            @Nullable Reason reason, Phrase message, @Nullable Instant expiry, @Nullable Instant unknownOkUntil) {
        return new PassiveVerdict(
                reason, message, new Facts(List.of(), expiry), Timings.NOTHING_SENT, false, unknownOkUntil);
    }

    private static LocalDate day(Instant at) {
        return LocalDate.ofInstant(at, ZoneOffset.UTC);
    }
}
