package com.vitrinaengine.domains;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.domains.RegistryAnswer.Presence;
import com.vitrinaengine.store.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a domain from its registry's answers so far. It is stored as JSON.
 *
 * @param answer the registry's latest answer, which is kept while later lookups fail
 * @param failure why the latest lookup got no answer, or an incomplete answer
 * @param notRdap whether that lookup failed because the server's response was not RDAP, or had no date
 */
record Registration(
        @Nullable RegistryAnswer answer,
        @Nullable UnconfirmedRenewal unconfirmed,
        @Nullable NewRegistration newRegistration,
        @Nullable Phrase failure,
        @JsonSetter(nulls = Nulls.AS_EMPTY) boolean notRdap) {
    static final Registration UNASKED = new Registration(null, null, null, null, false);

    /** For how long after the last complete answer a registry's failures and omissions are taken for passing faults. */
    static final Duration PASSING_FAULT = Duration.ofDays(3);

    /** A stored state that cannot be read counts as a failure, until the registry's next answer replaces it. */
    static Registration decode(@Nullable String stored) {
        if (stored == null) {
            return UNASKED;
        }
        try {
            Registration known = Json.STORED.readValue(stored, Registration.class);
            if (known.hasAllParts()) {
                return known;
            }
        } catch (RuntimeException damaged) {
            // It is reported below, like a state that lacks a part.
        }
        return UNASKED.after(Rdap.Reply.failed(
                Phrase.of("The registry's last answer is damaged in the database. Its next answer will replace it.")));
    }

    Registration after(Rdap.Reply reply) {
        RegistryAnswer next = reply.answer();
        if (next == null) {
            return new Registration(answer, unconfirmed, newRegistration, reply.failure(), reply.notRdap());
        }
        if (answer == null || !answer.wasSeenRegistered()) {
            return first(next, null);
        }
        return switch (next.presence()) {
            case REGISTERED -> afterRegistered(answer, next);
            case NOT_REGISTERED, GONE ->
                new Registration(
                        new RegistryAnswer(
                                next.at(),
                                Presence.GONE,
                                paidUntil(),
                                null,
                                answer.registeredAt(),
                                null,
                                List.of(),
                                false),
                        null,
                        newRegistration,
                        null,
                        false);
            case NO_RDAP ->
                after(Rdap.Reply.notRdap(Phrase.of("The list of registries no longer has this domain's registry.")));
        };
    }

    /** What is known of a registration from the first answer about it. */
    private static Registration first(RegistryAnswer answer, @Nullable NewRegistration newRegistration) {
        return new Registration(answer, UnconfirmedRenewal.after(UNASKED, answer), newRegistration, null, false);
    }

    private Registration afterRegistered(RegistryAnswer last, RegistryAnswer next) {
        NewRegistration anew = NewRegistration.shownBy(next, this);
        if (anew != null) {
            return first(next, anew);
        }
        if (next.lacksTheExpiryOf(last)) {
            // An answer that has lost its dates may have lost its statuses too, so at first it ends no hold.
            boolean holdsCount =
                    !next.holds().isEmpty() || next.at().isAfter(last.at().plus(PASSING_FAULT));
            return new Registration(
                    holdsCount ? last.withHoldsOf(next) : last,
                    unconfirmed,
                    newRegistration,
                    Phrase.of("The registry's latest answer has no date of expiry."),
                    true);
        }
        RegistryAnswer whole = next.completedFrom(last);
        return new Registration(whole, UnconfirmedRenewal.after(this, whole), newRegistration, null, false);
    }

    /** The date until which the domain is known to be its owner's. */
    @Nullable
    Instant expiry() {
        return newRegistration != null ? newRegistration.formerExpiry() : paidUntil();
    }

    /** The date until which the latest registration is known to be paid for, whoever has it. */
    @Nullable
    Instant paidUntil() {
        if (unconfirmed != null) {
            return unconfirmed.paidUntil();
        }
        return answer == null ? null : answer.earlierExpiry();
    }

    /** Whether the registry gives no date, so that the monitor goes by expires_on. */
    boolean takesATypedDate() {
        return paidUntil() == null && (answer == null ? notRdap : answer.presence() != Presence.GONE);
    }

    /** The registry's date, if a person's word that the domain was paid for would make it count; otherwise null. */
    @Nullable
    Instant dateToConfirm() {
        return unconfirmed == null || answer == null || !answer.holds().isEmpty() ? null : answer.expiry();
    }

    /** The date of a new registration that a person could confirm as the owner's; otherwise null. */
    @Nullable
    Instant registrationToConfirm() {
        return newRegistration == null || answer == null || answer.presence() != Presence.REGISTERED
                ? null
                : newRegistration.registeredAt();
    }

    /** What is known to one workspace, which takes its people's confirmations as true. */
    Registration confirmedBy(WatchedDomains.Watch watch) {
        boolean owned =
                newRegistration != null && newRegistration.registeredAt().equals(watch.confirmedRegistration());
        return new Registration(answer, unconfirmed, owned ? null : newRegistration, failure, notRdap)
                .confirmedUntil(watch.confirmedUntil());
    }

    private Registration confirmedUntil(@Nullable Instant confirmedUntil) {
        Instant date = dateToConfirm();
        if (answer == null
                || date == null
                || confirmedUntil == null
                || Duration.between(confirmedUntil, date).toDays() != 0) {
            return this;
        }
        RegistryAnswer believed =
                new RegistryAnswer(answer.at(), answer.presence(), date, null, null, null, answer.holds(), false);
        return new Registration(believed, null, newRegistration, failure, notRdap);
    }

    /** Whether the latest answer showed the domain as expired, and not on hold. The end of a hold is itself a sign of payment. */
    @JsonIgnore
    boolean isExpiredByDateAlone() {
        Instant expiry = paidUntil();
        if (answer == null || expiry == null || !answer.holds().isEmpty()) {
            return false;
        }
        return unconfirmed != null
                ? unconfirmed.expired()
                : answer.presence() == Presence.GONE || !expiry.isAfter(answer.at());
    }

    private boolean hasAllParts() {
        return (answer == null ? failure != null : answer.hasAllParts())
                && (unconfirmed == null || (unconfirmed.cause() != null && unconfirmed.paidUntil() != null))
                && (newRegistration == null || newRegistration.registeredAt() != null);
    }
}
