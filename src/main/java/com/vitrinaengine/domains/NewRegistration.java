package com.vitrinaengine.domains;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Warning;
import com.vitrinaengine.domains.RegistryAnswer.Presence;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The domain's registration has been dated anew since Vitrina first saw it, so it may be someone else's. Only a person's
 * confirmation ends that doubt. It is stored as JSON.
 *
 * @param formerExpiry the date to go by until then; null if the former registration had none
 * @param byTransfer whether a transfer explains the new date, and the former registration was never seen to end
 */
record NewRegistration(Instant registeredAt, @Nullable Instant formerExpiry, boolean byTransfer) {
    /** Times no further apart than this may be one time, in two zones or with the hour left out. */
    private static final Duration SAME_DAY = Duration.ofDays(1);

    /** A registration whose date moves, but stays this long before the last answer, has only been corrected. */
    private static final Duration LONG_AGO = Duration.ofDays(60);

    /** Null unless the answer is the first to show a new registration. */
    static @Nullable NewRegistration shownBy(RegistryAnswer next, Registration before) {
        RegistryAnswer last = before.answer();
        Instant registeredAt = next.registeredAt();
        if (last == null || !last.wasSeenRegistered() || registeredAt == null) {
            return null;
        }
        Instant expiry = before.paidUntil();
        if (!isNew(registeredAt, last, expiry)) {
            return null;
        }
        boolean hadEnded = last.isOutOfDns() || (expiry != null && expiry.isBefore(registeredAt));
        boolean byTransfer = !hadEnded
                && next.transferredAt() != null
                && Duration.between(next.transferredAt(), registeredAt).abs().compareTo(SAME_DAY) <= 0
                && (before.newRegistration() == null || before.newRegistration().byTransfer());
        return new NewRegistration(registeredAt, byTransfer ? expiry : before.expiry(), byTransfer);
    }

    /** Names the registration, so that accepting the warning of one says nothing of the next. */
    Warning warning(Phrase message) {
        return new Warning(Warning.Code.RENEWAL_UNCONFIRMED, registeredAt.toString(), message);
    }

    private static boolean isNew(Instant registeredAt, RegistryAnswer last, @Nullable Instant expiry) {
        if (last.registeredAt() == null) {
            return registeredAt.isAfter(last.at().minus(SAME_DAY)) || (expiry != null && registeredAt.isAfter(expiry));
        }
        return last.presence() == Presence.GONE
                ? registeredAt.isAfter(last.registeredAt())
                : registeredAt.isAfter(last.registeredAt().plus(SAME_DAY))
                        && registeredAt.isAfter(last.at().minus(LONG_AGO));
    }
}
