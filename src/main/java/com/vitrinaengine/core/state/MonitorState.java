package com.vitrinaengine.core.state;

import com.google.common.base.Suppliers;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.check.Verdict;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * All that is remembered of a monitor between checks, and the one place where a result becomes a decision.
 *
 * @param sequence the number of the latest applied check. Checks are numbered as they begin, so no clock step reorders them.
 */
public record MonitorState(ObservedState observed, NotifiedState notified, ExpiryWarnings expiry, long sequence) {
    /** What to store and what to announce. */
    public record Decision(
            MonitorState before, MonitorState after, List<Span> closedSpans, List<Announcement> announcements) {
        public boolean opensIncident() {
            return before.health().state() != State.DOWN && after.health().state() == State.DOWN;
        }

        public boolean closesIncident() {
            return before.health().state() == State.DOWN && after.health().state() != State.DOWN;
        }
    }

    public static MonitorState fresh(boolean paused, Instant at) {
        return new MonitorState(ObservedState.fresh(paused, false, at), NotifiedState.NOTHING, ExpiryWarnings.NONE, 0);
    }

    public Health health() {
        return observed.health();
    }

    public Timeline timeline() {
        return observed.timeline();
    }

    public boolean isAnnouncedDown() {
        return health().state() == State.DOWN && notified.state() == State.DOWN;
    }

    /**
     * A check that began before the latest applied check belongs in the history but decides nothing. A result with a
     * negative number was made at the moment of storing, and is never late.
     */
    public boolean isLate(long checkSequence) {
        return checkSequence >= 0 && checkSequence <= sequence;
    }

    /** The result to record and to decide by: a redirect is an outage where a page used to be. */
    public Result interpret(Result result) {
        return observed.served() ? Verdict.afterServing(result) : result;
    }

    /**
     * @param muting says why alerts must wait, given the state after this result. It is called at most once, and only if
     *     there is something to announce, so it may be costly.
     */
    public Decision decide(
            Result result, long checkSequence, DecisionSettings settings, Function<ObservedState, Muting> muting) {
        if (isLate(checkSequence) || health().state() == State.PAUSED) {
            return new Decision(this, this, List.of(), List.of());
        }
        List<Span> closed = new ArrayList<>(0);
        ObservedState next = observed.after(result, settings, closed);
        Supplier<Muting> muted = Suppliers.memoize(() -> muting.apply(next));
        List<Announcement> announcements = new ArrayList<>(0);
        NotifiedState announced = notified.after(next, result, muted, announcements);
        List<Announcement> ofExpiry = new ArrayList<>(0);
        ExpiryWarnings warned = expiry.after(result, ofExpiry);
        if (!ofExpiry.isEmpty() && muted.get() == Muting.MAINTENANCE) {
            warned = expiry;
        } else {
            announcements.addAll(ofExpiry);
        }
        return new Decision(
                this,
                new MonitorState(next, announced, warned, Math.max(sequence, checkSequence)),
                closed,
                announcements);
    }

    /** For a monitor that could not be checked for a while. The next result that is not unknown announces the end of that. */
    public Decision announceUnchecked(Instant at) {
        List<Span> closed = new ArrayList<>(1);
        List<Announcement> announcements = new ArrayList<>(1);
        NotifiedState announced = notified.with(NotifiedState.Condition.UNCHECKED, true, announcements);
        return new Decision(
                this,
                new MonitorState(observed.withSpanClosed(at, closed), announced, expiry, sequence),
                closed,
                announcements);
    }

    /**
     * Starts afresh, paused or pending. A pause closes every open alert, so that an outage which outlasts the pause is
     * announced anew. Expiry warnings are remembered, and are not repeated.
     */
    public Decision restart(boolean paused, Instant at) {
        return restart(paused, observed.served(), expiry, paused, at);
    }

    /**
     * Starts afresh at another URL or address. An outage stays announced, since the monitor may now come up.
     *
     * @param otherSite whether the expiry warnings no longer apply
     */
    public Decision move(boolean paused, boolean otherSite, Instant at) {
        return restart(
                paused, false, otherSite ? ExpiryWarnings.NONE : expiry.withoutHolders(), paused || otherSite, at);
    }

    private Decision restart(boolean paused, boolean served, ExpiryWarnings kept, boolean closesWarnings, Instant at) {
        List<Announcement> closings = new ArrayList<>(paused ? notified.closings() : List.of());
        if (closesWarnings) {
            closings.addAll(expiry.closings());
        }
        return new Decision(
                this,
                new MonitorState(
                        ObservedState.fresh(paused, served, at),
                        paused ? NotifiedState.NOTHING : notified,
                        kept,
                        sequence),
                timeline().openSpan(at).stream().toList(),
                closings);
    }
}
