package com.vitrinaengine.domains;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.domains.RegistryAnswer.Presence;
import com.vitrinaengine.store.Json;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a domain from its registry's answers so far. It is stored as JSON.
 *
 * @param answer the registry's latest answer, which is kept while later lookups fail
 * @param failure why the latest lookup got no answer
 * @param notRdap whether that lookup failed because the server's response was not RDAP
 */
record Registration(
        @Nullable RegistryAnswer answer,
        @Nullable UnconfirmedRenewal unconfirmed,
        @Nullable Phrase failure,
        @JsonSetter(nulls = Nulls.AS_EMPTY) boolean notRdap) {
    static final Registration UNASKED = new Registration(null, null, null, false);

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
            return new Registration(answer, unconfirmed, reply.failure(), reply.notRdap());
        }
        boolean seenRegistered =
                answer != null && (answer.presence() == Presence.REGISTERED || answer.presence() == Presence.GONE);
        if (next.presence() == Presence.NOT_REGISTERED && seenRegistered) {
            next = RegistryAnswer.of(Presence.GONE, next.at());
        }
        return new Registration(next, UnconfirmedRenewal.after(this, next), null, false);
    }

    /** The date until which the domain is known to be paid for. */
    @Nullable
    Instant expiry() {
        if (unconfirmed != null) {
            return unconfirmed.paidUntil();
        }
        return answer == null ? null : answer.earlierExpiry();
    }

    /** Whether the registry gives no date, so that the monitor goes by expires_on. */
    boolean takesATypedDate() {
        return expiry() == null && (answer == null ? notRdap : answer.presence() != Presence.GONE);
    }

    /** The registry's date, if a person's word that the domain was paid for would make it count; otherwise null. */
    @Nullable
    Instant dateToConfirm() {
        return unconfirmed == null || answer == null || !answer.holds().isEmpty() ? null : answer.expiry();
    }

    /** @param confirmedUntil the registry's date when a person last said that the domain was paid for */
    Registration confirmedUntil(@Nullable Instant confirmedUntil) {
        Instant date = dateToConfirm();
        if (answer == null
                || date == null
                || confirmedUntil == null
                || Duration.between(confirmedUntil, date).toDays() != 0) {
            return this;
        }
        RegistryAnswer believed =
                new RegistryAnswer(answer.at(), answer.presence(), date, null, null, answer.holds(), false);
        return new Registration(believed, null, failure, notRdap);
    }

    /** Whether the latest answer showed the domain as expired, and not on hold. The end of a hold is itself a sign of payment. */
    @JsonIgnore
    boolean isExpiredByDateAlone() {
        Instant expiry = expiry();
        if (answer == null || expiry == null || !answer.holds().isEmpty()) {
            return false;
        }
        return unconfirmed != null ? unconfirmed.expired() : !expiry.isAfter(answer.at());
    }

    private boolean hasAllParts() {
        return (answer == null ? failure != null : answer.hasAllParts())
                && (unconfirmed == null || (unconfirmed.cause() != null && unconfirmed.paidUntil() != null));
    }
}
