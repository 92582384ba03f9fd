package com.vitrinaengine.domains;

import com.google.common.collect.Comparators;
import com.vitrinaengine.core.Phrase;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One domain's row in the table registrations, which all monitors of the domain share.
 *
 * @param nextAt when the registry is next asked, unless someone requests that sooner
 * @param askedAt when the latest lookup began
 * @param repliedAt when that lookup ended; null until then
 * @param pausedUntil until when the domain's registry has asked to be left alone
 */
record DomainLookup(
        Registration registration,
        Instant nextAt,
        @Nullable Instant askedAt,
        @Nullable Instant repliedAt,
        @Nullable Instant pausedUntil) {
    static final Duration ASK_EVERY = Duration.ofDays(1);
    static final Duration RETRY_AFTER = Duration.ofHours(1);

    /** The least time between two lookups of one domain, however often people request one. */
    static final Duration MIN_GAP = Duration.ofMinutes(1);

    /** If the server that began a lookup is killed, another may make the lookup after this time. */
    static final Duration LEASE = Duration.ofMinutes(5);

    private static final Duration MIN_REPEATED_PAUSE = Duration.ofMinutes(1);

    static DomainLookup unasked(Instant now) {
        return new DomainLookup(Registration.UNASKED, now, null, null, null);
    }

    DomainLookup after(Rdap.Reply reply, Instant now) {
        return new DomainLookup(registration.after(reply), now.plus(waitAfter(reply)), askedAt, now, pausedUntil);
    }

    /**
     * The earliest time of the next lookup. It may still have to wait for its turn.
     *
     * @param requested whether someone waits for the registry to be asked again
     */
    Instant nextLookupAt(boolean requested, Instant now) {
        Instant due = nextAt;
        if (requested) {
            due = askedAt == null
                    ? now
                    : Comparators.max(now, Comparators.min(askedAt, now).plus(MIN_GAP));
        }
        return pausedUntil == null ? due : Comparators.max(due, pausedUntil);
    }

    boolean isUnderWay(Instant now) {
        return askedAt != null && repliedAt == null && now.isBefore(askedAt.plus(LEASE));
    }

    /**
     * The registration to judge a monitor by. Empty during the monitor's first day if the registry has not been asked yet.
     *
     * @param checkedSince when the monitor was added or resumed
     */
    Optional<Registration> registrationFor(Instant checkedSince, Instant now) {
        // An answer that was outdated before the monitor was resumed is ignored.
        Registration known = nextAt.plus(ASK_EVERY).isBefore(checkedSince) ? Registration.UNASKED : registration;
        boolean unasked = known.equals(Registration.UNASKED);
        if (unasked && now.isBefore(checkedSince.plus(ASK_EVERY))) {
            return Optional.empty();
        }
        // An answer must not stand for ever while the registry keeps asking for pauses.
        boolean late =
                unasked || now.isAfter(Comparators.max(nextAt, checkedSince).plus(ASK_EVERY));
        return Optional.of(
                late
                        ? known.after(Rdap.Reply.failed(Phrase.of("Its turn at the registry is more than a day late.")))
                        : known);
    }

    private Duration waitAfter(Rdap.Reply reply) {
        Duration pause = reply.pause();
        if (pause == null) {
            return reply.answer() != null ? ASK_EVERY : RETRY_AFTER;
        }
        return registration.failure() == null ? pause : Comparators.max(pause, MIN_REPEATED_PAUSE);
    }
}
