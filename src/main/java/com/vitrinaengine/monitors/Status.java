package com.vitrinaengine.monitors;

import static java.util.Objects.requireNonNullElse;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Expiry;
import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.check.SiteCertificate;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.state.MonitorState;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.store.Columns;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a monitor stands, with what lists show of its latest result.
 *
 * @param shown the state for lists and filters while the next result is not overdue; null if the monitor is in no list
 * @param dueBy when the next result is overdue
 */
public record Status(
        MonitorState monitorState,
        @Nullable State shown,
        @Nullable Instant dueBy,
        Latest latest) {
    /** A large batch of new monitors takes up to three minutes to begin. */
    private static final Duration FIRST_RESULT_WITHIN = Duration.ofMinutes(5);

    /** Time for a check that ends at its deadline to be written. */
    private static final Duration GRACE = Duration.ofSeconds(15);

    /**
     * @param expiry of the domain; or of the last certificate seen, or an expiring certificate at another address
     * @param location of the last redirect that was not expected, until a check succeeds
     */
    public record Latest(
            @Nullable Instant at,
            @Nullable Outcome outcome,
            @Nullable Integer status,
            Timings timings,
            long finding,
            @Nullable Phrase message,
            @Nullable Expiry expiry,
            @Nullable String location,
            Detail detail) {
        static final Latest NONE = new Latest(null, null, null, Timings.NOTHING_SENT, 0, null, null, null, Detail.NONE);

        public @Nullable Instant expiresAt() {
            return expiry == null ? null : expiry.at();
        }

        /** Null unless the monitor's expiry is of this subject. */
        public @Nullable Instant expiryOf(Expiry.Subject subject) {
            return expiry != null && expiry.subject() == subject ? expiry.at() : null;
        }

        /** In milliseconds, if the site answered. */
        public @Nullable Double latency() {
            return status == null && outcome != Outcome.UP ? null : Timings.toMillis(timings.total());
        }
    }

    /**
     * What only the metrics and the grouping of outages need of the latest check. See {@link Facts} and {@link SiteCertificate}.
     *
     * @param failedAddress null unless it failed there
     */
    public record Detail(
            @Nullable Reason reason,
            @Nullable String httpVersion,
            @Nullable Instant sentUntil,
            @Nullable String failedAddress) {
        static final Detail NONE = new Detail(null, null, null, null);
    }

    /** Of a monitor that has no past. */
    static Status fresh(Monitor monitor, Instant now) {
        return restarted(
                MonitorState.fresh(!monitor.isChecked(), now), monitor.life() == Monitor.Life.ACTIVE, Latest.NONE, now);
    }

    static Status restarted(MonitorState monitorState, boolean listed, Latest latest, Instant now) {
        State state = monitorState.health().state();
        return new Status(
                monitorState,
                listed ? state : null,
                state == State.PAUSED ? null : now.plus(FIRST_RESULT_WITHIN),
                latest);
    }

    Status after(MonitorState next, Result result, long finding, Duration interval, Duration timeout) {
        SiteCertificate certificate = result.finding().certificate();
        return new Status(
                next,
                result.outcome() == Outcome.UNKNOWN
                        ? State.UNKNOWN
                        : next.health().state(),
                result.at().plus(interval).plus(timeout).plus(GRACE),
                new Latest(
                        result.at(),
                        result.outcome(),
                        result.finding().status(),
                        result.timings(),
                        finding,
                        result.finding().message(),
                        expiryAfter(next, result),
                        isUnexpectedRedirect(result.finding().reason())
                                ? result.finding().location()
                                : result.outcome() == Outcome.UP ? null : latest.location(),
                        new Detail(
                                result.finding().reason(),
                                result.finding().facts().httpVersion(),
                                certificate == null ? null : certificate.sentUntil(),
                                result.outcome() == Outcome.DOWN ? Columns.text(result.address()) : null)));
    }

    /** For a monitor that has nothing to be judged by yet, and says why. */
    Status awaiting(Phrase why, Instant until) {
        return new Status(
                monitorState,
                monitorState.health().state(),
                until.plus(GRACE),
                new Latest(null, null, null, Timings.NOTHING_SENT, 0, why, null, null, Detail.NONE));
    }

    /** No result is due of a monitor that is set aside, so its cause is shown for as long as it lasts. */
    Status setAside(Phrase cause) {
        return new Status(
                monitorState,
                State.UNKNOWN,
                null,
                new Latest(
                        latest.at(),
                        Outcome.UNKNOWN,
                        null,
                        Timings.NOTHING_SENT,
                        0,
                        cause,
                        latest.expiry(),
                        null,
                        Detail.NONE));
    }

    /** Why it has been {@link SetAside set aside}; null if it has not. */
    @Nullable
    Phrase causeOfSettingAside() {
        return shown == State.UNKNOWN && dueBy == null ? latest.message() : null;
    }

    /** The Location of the redirect that the monitor's state is due to, if it is. */
    Optional<String> unsettledRedirect() {
        return Optional.ofNullable(isUnexpectedRedirect(monitorState.health().reason()) ? latest.location() : null);
    }

    private @Nullable Expiry expiryAfter(MonitorState next, Result result) {
        Expiry seen = result.finding().expiry();
        if (seen == null) {
            // A check that ends before the handshake says nothing about the certificate.
            return latest.expiryOf(Expiry.Subject.CERTIFICATE) != null ? latest.expiry() : null;
        }
        return next.expiry()
                .stillServed()
                .filter(seen.at()::isAfter)
                .map(at -> new Expiry(Expiry.Subject.CERTIFICATE, at))
                .orElse(seen);
    }

    private static boolean isUnexpectedRedirect(@Nullable Reason reason) {
        return reason == Reason.REDIRECTED || reason == Reason.UNEXPECTED_REDIRECT;
    }

    public boolean isOverdue(Instant now) {
        return dueBy != null && dueBy.isBefore(now);
    }

    public State state(Instant now) {
        return isOverdue(now) ? State.UNKNOWN : requireNonNullElse(shown, State.PAUSED);
    }

    public @Nullable Reason reason(Instant now) {
        return state(now) == State.UNKNOWN
                ? Reason.PROBE_FAULT
                : monitorState.health().reason();
    }

    public @Nullable Phrase message(Instant now) {
        return isOverdue(now)
                ? Phrase.of("The next check is overdue: Vitrina was off, overloaded or unable to store it.")
                : latest.message();
    }
}
