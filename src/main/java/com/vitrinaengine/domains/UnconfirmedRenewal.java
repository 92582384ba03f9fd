package com.vitrinaengine.domains;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Warning;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * The registry's date has moved on, but nothing shows that the domain's owner has paid. It is stored as JSON.
 *
 * @param paidUntil the date to go by instead of the registry's
 * @param expired whether the domain counts as expired, rather than only as in doubt
 */
record UnconfirmedRenewal(Cause cause, Instant paidUntil, boolean expired) {
    /** Dates that are no further apart than this end the same term of a registration. */
    static final Duration SAME_TERM = Duration.ofDays(60);

    enum Cause {
        /** The registry added a year by itself, and the registrar gives no date. */
        ADDED_BY_REGISTRY,
        /** The registrar's date is still that of the term before. */
        REGISTRAR_IS_BEHIND
    }

    /** Null if the answer leaves no doubt. */
    static @Nullable UnconfirmedRenewal after(Registration before, RegistryAnswer answer) {
        Instant known = before.paidUntil();
        Instant soon = answer.at().plus(SAME_TERM);
        Instant registryDate = answer.expiry();
        if (registryDate == null || registryDate.isBefore(soon)) {
            return null;
        }
        Instant registrarDate = answer.registrarExpiry();
        if (registrarDate != null) {
            boolean expired = !registrarDate.isAfter(answer.at()) && !answer.hasStaleRegistrarDate();
            return registrarDate.isBefore(soon) && !isSameTerm(registrarDate, registryDate)
                    ? new UnconfirmedRenewal(Cause.REGISTRAR_IS_BEHIND, registrarDate, expired)
                    : null;
        }
        Instant yearBefore = registryDate.atOffset(ZoneOffset.UTC).minusYears(1).toInstant();
        if (yearBefore.isAfter(soon)) {
            return null;
        }
        if (answer.mayBeUnpaid() && known != null && isSameTerm(known, yearBefore)) {
            return new UnconfirmedRenewal(Cause.ADDED_BY_REGISTRY, known, before.isExpiredByDateAlone());
        }
        return answer.autoRenewed() ? new UnconfirmedRenewal(Cause.ADDED_BY_REGISTRY, yearBefore, false) : null;
    }

    /** Names the renewal, so that accepting this year's warning says nothing of next year's. */
    Warning warning(Phrase message) {
        return new Warning(Warning.Code.RENEWAL_UNCONFIRMED, paidUntil.toString(), message);
    }

    private static boolean isSameTerm(Instant one, Instant other) {
        return Duration.between(one, other).abs().compareTo(SAME_TERM) <= 0;
    }
}
