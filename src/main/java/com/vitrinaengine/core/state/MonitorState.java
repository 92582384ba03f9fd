package com.vitrinaengine.core.state;

import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.check.SiteCertificate;
import com.vitrinaengine.core.check.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * All that is remembered of a monitor between checks, and the one place where a result becomes a decision.
 *
 * @param served whether its present URL has ever answered 2xx
 * @param sequence the place of the latest applied check in the order that checks began, which no clock step disturbs
 */
public record MonitorState(
        Health health,
        Timeline timeline,
        ExpiryLadder ladder,
        FailurePattern failures,
        Speed speed,
        NotifiedState told,
        boolean served,
        long sequence) {
    /** Failures with more unobserved time than this between them are not "in a row". */
    private static final Duration STREAK_GAP = Duration.ofMinutes(15);

    /** What to store and whom to tell. */
    public record Decision(
            MonitorState before, MonitorState after, List<Span> closedSpans, List<Announcement> announcements) {
        public boolean opensIncident() {
            return before.health.state() != State.DOWN && after.health.state() == State.DOWN;
        }

        public boolean closesIncident() {
            return before.health.state() == State.DOWN && after.health.state() != State.DOWN;
        }
    }

    public static MonitorState fresh(Instant at) {
        return new MonitorState(
                Health.fresh(State.PENDING, at),
                Timeline.startingAt(null, at),
                ExpiryLadder.NONE,
                FailurePattern.NONE,
                Speed.FAST,
                NotifiedState.NOTHING,
                false,
                0);
    }

    /** Whether it is up, but not at every address, from every location or at every check. */
    public boolean isPartial() {
        return health.state() == State.UP && failures.partialSince() != null;
    }

    public boolean isAnnouncedDown() {
        return health.state() == State.DOWN && told.state() == State.DOWN;
    }

    public boolean isSlow() {
        return health.state() == State.UP && speed.confirmed();
    }

    /**
     * A result that began before the latest applied one belongs in the history but decides nothing. One with a negative
     * number was made as it was stored, and is never late.
     */
    public boolean isLate(long checkSequence) {
        return checkSequence >= 0 && checkSequence <= sequence;
    }

    /** The result to record and to decide by: a redirect is an outage where a page used to be. */
    public Result interpret(Result result) {
        return served ? Verdict.afterServing(result) : result;
    }

    /**
     * Starts afresh at another URL or address. An outage stays announced, since the monitor may now come up.
     *
     * @param otherSite whether its certificate warnings no longer apply
     */
    public Decision move(boolean paused, boolean otherSite, Instant at) {
        Decision restarted = new MonitorState(
                        health,
                        timeline,
                        otherSite ? ExpiryLadder.NONE : ladder.withoutHolders(),
                        failures,
                        speed,
                        told,
                        false,
                        sequence)
                .restart(paused, at);
        List<Announcement> announcements = new ArrayList<>(restarted.announcements());
        if (otherSite) {
            announcements.addAll(ladder.closings());
        }
        return new Decision(this, restarted.after(), restarted.closedSpans(), announcements);
    }

    public Decision decide(Result result, long checkSequence, DecisionSettings terms) {
        if (isLate(checkSequence) || health.state() == State.PAUSED) {
            return new Decision(this, this, List.of(), List.of());
        }
        List<Span> closed = new ArrayList<>(0);
        List<Announcement> announcements = new ArrayList<>(0);
        boolean longGap = result.at().isAfter(timeline.until().plus(STREAK_GAP));
        FailurePattern seen = failures.observe(result, terms, health.state() == State.DOWN);
        Health next = (longGap ? health.withoutFailures() : health).after(result, seen.failuresNeeded(result, terms));
        FailurePattern pattern = seen.conclude(result, next.state());
        boolean partial = next.state() == State.UP && pattern.partialSince() != null;
        Speed timed = speed.after(result, terms);
        NotifiedState said = (result.outcome() == Outcome.UNKNOWN
                        ? told
                        : told.with(NotifiedState.Condition.UNCHECKED, false, announcements))
                .after(next, timed, result, terms.muting(), announcements)
                .afterPartial(partial, next, result, terms.muting(), announcements);
        Span.Kind kind = next.failures() > 0 || result.outcome() == Outcome.UNKNOWN
                ? null
                : partial ? Span.Kind.PARTIAL : Span.Kind.of(next.state());
        Timeline extended = result.outcome() == Outcome.UNKNOWN
                ? timeline.close(result.at(), closed)
                : timeline.extend(result.at(), terms.interval(), kind, closed);
        ExpiryLadder climbed = terms.muting() == Muting.MAINTENANCE ? ladder : climb(result, announcements);
        return new Decision(
                this,
                new MonitorState(
                        next,
                        extended,
                        climbed,
                        pattern,
                        timed,
                        said,
                        served || result.servedPage(),
                        Math.max(sequence, checkSequence)),
                closed,
                announcements);
    }

    /** For when nothing has been able to check it for a while. The next check that says anything of the site ends that. */
    public Decision announceUnchecked(Instant at) {
        List<Span> closed = new ArrayList<>(1);
        List<Announcement> announcements = new ArrayList<>(1);
        NotifiedState said = told.with(NotifiedState.Condition.UNCHECKED, true, announcements);
        return new Decision(
                this,
                new MonitorState(health, timeline.close(at, closed), ladder, failures, speed, said, served, sequence),
                closed,
                announcements);
    }

    /**
     * Starts afresh, paused or pending. A pause closes all that was announced, so that an outage which is still there
     * afterwards is announced anew. Certificate warnings are remembered, and are not repeated.
     */
    public Decision restart(boolean paused, Instant at) {
        List<Span> closed = new ArrayList<>(1);
        timeline.close(at, closed);
        MonitorState next = new MonitorState(
                Health.fresh(paused ? State.PAUSED : State.PENDING, at),
                Timeline.startingAt(paused ? Span.Kind.PAUSED : null, at),
                ladder,
                FailurePattern.NONE,
                Speed.FAST,
                paused ? NotifiedState.NOTHING : told,
                served,
                sequence);
        List<Announcement> closings = new ArrayList<>(told.closings());
        closings.addAll(ladder.closings());
        return new Decision(this, next, closed, paused ? closings : List.of());
    }

    private ExpiryLadder climb(Result result, List<Announcement> announcements) {
        SiteCertificate certificate = result.finding().certificate();
        Instant domainExpiry = result.finding().facts().domainExpiry();
        return certificate != null
                ? ladder.after(result, certificate, accepts(result), announcements)
                : domainExpiry != null ? ladder.afterDomain(domainExpiry, result.at(), announcements) : ladder;
    }

    private static boolean accepts(Result result) {
        Reason reason = result.finding().reason();
        return reason != Reason.CERTIFICATE_EXPIRED
                && reason != Reason.CERTIFICATE_NOT_YET_VALID
                && reason != Reason.CERTIFICATE_NAME_MISMATCH
                && reason != Reason.CERTIFICATE_UNTRUSTED;
    }
}
