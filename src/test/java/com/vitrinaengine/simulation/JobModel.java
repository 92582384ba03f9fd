package com.vitrinaengine.simulation;

/**
 * What a heartbeat's state must be, given the signals that reached Vitrina. Its clock counts only the seconds in which
 * Vitrina was listening, so that neither time off nor a step of the wall clock can lengthen a wait.
 */
final class JobModel {
    static final int GRACE_SECONDS = 20;

    private static final int SLACK_SECONDS = 10;
    private static final long NEVER = Integer.MAX_VALUE;

    private final int period;
    private final boolean byCron;

    private long listened;
    private long signalDueAt;
    private long runStartedAt = NEVER;

    /** A signal may have been lost, so the job need not be called down before this. */
    private long benefitOfTheDoubtUntil;

    /** Since the last signal that ended a run, or the resumption. Unlike {@link #listened}, it counts time off. */
    private long secondsWaited;

    /** Counted from when it was added or resumed, a period says nothing of when the job runs. */
    private boolean countsFromASignal;

    private boolean skippedARun;
    private boolean down;

    JobModel(int period, boolean byCron) {
        this.period = period;
        this.byCron = byCron;
        waitFromNow();
    }

    Truth truth() {
        return down ? Truth.BROKEN : skippedARun ? Truth.DOUBTFUL : Truth.HEALTHY;
    }

    /** Whether it must be down or unknown, and no longer up or pending. */
    boolean isOverdue() {
        return down || listened >= Math.min(signalDueAt, runStartedAt) + GRACE_SECONDS + SLACK_SECONDS;
    }

    /** The job should have run, and did not, or will not end. */
    void runIsSkipped() {
        skippedARun = true;
    }

    /** Outside the expected time, a lost signal may lead to down, with a message that says that Vitrina was off. */
    void endWasLost() {
        skippedARun |= !byCron && !countsFromASignal;
    }

    void startArrived() {
        runStartedAt = listened;
    }

    void endArrived(boolean success) {
        down = !success;
        countsFromASignal = true;
        skippedARun = false;
        runStartedAt = NEVER;
        benefitOfTheDoubtUntil = 0;
        waitFromNow();
    }

    void pass(int seconds, boolean listening, boolean active) {
        if (listening) {
            listened += seconds;
            secondsWaited += seconds;
            down |= active && isOverdue() && listened >= benefitOfTheDoubtUntil;
        } else {
            vitrinaWasOff(seconds);
        }
    }

    void vitrinaWasOff(long seconds) {
        secondsWaited += seconds;
        boolean signalWasExpected = byCron || runStartedAt != NEVER || secondsWaited >= period - GRACE_SECONDS;
        if (signalWasExpected) {
            giveBenefitOfTheDoubt();
        }
    }

    /** A step forward cannot be told from a machine that was suspended. Cron follows the wall clock, to its next minute. */
    void clockStepped(int seconds) {
        if (byCron) {
            signalDueAt += period;
        }
        if (seconds > 0) {
            vitrinaWasOff(seconds);
        } else if (byCron) {
            giveBenefitOfTheDoubt();
        }
    }

    /** A signal that fell due during the pause is not held against the job. A miss and a run in progress stand. */
    void resumed() {
        countsFromASignal = false;
        long waited = secondsWaited;
        waitFromNow();
        secondsWaited = waited;
        if (benefitOfTheDoubtUntil > 0) {
            giveBenefitOfTheDoubt();
        }
    }

    private void waitFromNow() {
        secondsWaited = 0;
        // Shortly before a scheduled run, the run after it is waited for.
        signalDueAt = listened + period + (byCron ? GRACE_SECONDS : 0);
    }

    /** Until the deadline after the one that is in doubt. */
    private void giveBenefitOfTheDoubt() {
        // After an earlier doubt, the signal that is waited for may already be the next run's.
        long dueAt = Math.max(signalDueAt, listened + (benefitOfTheDoubtUntil > 0 ? period : 0));
        benefitOfTheDoubtUntil = dueAt + period + 3L * GRACE_SECONDS + SLACK_SECONDS;
    }
}
