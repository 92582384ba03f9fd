package com.vitrinaengine.core.state;

import java.time.Duration;
import java.time.Instant;

/** Why a monitor's alerts must wait, from the weakest reason to the strongest. It changes who is told, never the record. */
public enum Muting {
    NONE,
    /**
     * Holds back alerts that the monitor is slow or partly out. Its outage is announced, but not routed to the channels that
     * were told of the parent's. Recoveries, refusals and expiry warnings have nothing to do with the parent, and pass.
     */
    PARENT_DOWN,
    /** Also holds back the monitor's outage, from everyone, until it is known whether the parent is down. */
    PARENT_IN_DOUBT,
    /** Holds back everything. */
    MAINTENANCE;

    /** The longest that an alert waits for a parent whose outage has not been announced. */
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(3);

    /** Checks start a little after their slots, and an alert takes a few seconds to leave. */
    private static final Duration JITTER = Duration.ofSeconds(10);

    boolean holdsState(State state) {
        return this == MAINTENANCE || (this == PARENT_IN_DOUBT && state == State.DOWN);
    }

    /** @param begins false for the condition's end */
    boolean holdsCondition(boolean begins) {
        return begins ? this != NONE : this == MAINTENANCE;
    }

    /**
     * What one parent means for a child's trouble. The two are checked at different moments, so a parent is in doubt
     * for a while if it is failing, or if it has not been checked since the trouble began.
     *
     * @param confirmedAt when the child's alert would have left without a parent
     * @param untilNextCheck from the start of the child's latest check to its next, which is when a held alert is looked at again
     */
    public static Muting by(MonitorState parent, Instant troubleSince, Instant confirmedAt, Period untilNextCheck) {
        Health health = parent.health();
        if (health.state() == State.PAUSED || health.state() == State.BLOCKED || health.state() == State.REDIRECTED) {
            return NONE;
        }
        if (parent.isAnnouncedDown()) {
            return PARENT_DOWN;
        }
        boolean failing = health.failures() > 0 || health.state() == State.DOWN;
        boolean notCheckedSince =
                health.state() == State.PENDING || parent.timeline().lastCheck().isBefore(troubleSince);
        Instant deadline =
                (failing ? confirmedAt : troubleSince).plus(LONGEST_WAIT).minus(JITTER);
        return (failing || notCheckedSince || health.since().isAfter(untilNextCheck.from()))
                        && untilNextCheck.to().isBefore(deadline)
                ? PARENT_IN_DOUBT
                : NONE;
    }
}
