package com.vitrinaengine.simulation;

/**
 * What a heartbeat may show, given what its job did and which signals reached Vitrina. It computes no deadline and knows
 * no schedule. It holds only the bounds that a user relies on, as stopwatches that count the seconds in which Vitrina
 * was listening, so that no restart or step of the wall clock can lengthen them.
 */
final class JobModel {
    static final int GRACE_SECONDS = 20;
    private static final int SLACK_SECONDS = 10;
    private static final long NEVER = Integer.MAX_VALUE;

    private final int period;
    private final boolean byCron;

    private long listened;
    private long silentSince;
    private long runningSince = NEVER;
    private long interruptedAt = -1;
    /** From when a silence proves that the job is dead, because no signal that was due can have been lost since. */
    private long provenSilentSince;
    /** Unlike the stopwatches, this includes time off and the size of each step of the clock. */
    private long secondsSinceSignal;

    private boolean hasSignalled;
    /** Whether the wait began with a regular run. If not, it says nothing of when the job runs. */
    private boolean isInPhase;

    private boolean skippedARun;
    private boolean mayBeUnknown;
    private boolean overdue;
    private boolean down;

    JobModel(int period, boolean byCron) {
        this.period = period;
        this.byCron = byCron;
    }

    Truth truth() {
        return down ? Truth.BROKEN : skippedARun ? Truth.DOUBTFUL : Truth.HEALTHY;
    }

    /** Whether it must be down or unknown, and no longer up or pending. */
    boolean isOverdue() {
        return down || overdue;
    }

    /** Whether every signal that was due has arrived, so that Vitrina has no cause for doubt, however often it was off. */
    boolean isBeyondDoubt() {
        return truth() == Truth.HEALTHY && !mayBeUnknown;
    }

    /** The job should have run, and did not, or will not end. */
    void runIsSkipped() {
        skippedARun = true;
    }

    /** Out of phase, a lost signal may lead to down, with a message that says that Vitrina was off. */
    void endWasLost() {
        mayBeUnknown = true;
        skippedARun |= !byCron && !isInPhase;
    }

    void startArrived() {
        boolean earlierRunStillCounts = runningSince > interruptedAt && listened < runningSince + GRACE_SECONDS;
        runningSince = earlierRunStillCounts ? Math.min(runningSince, listened) : listened;
    }

    /** @param regular false for a signal that was sent by hand */
    void endArrived(boolean success, boolean regular) {
        down = !success;
        hasSignalled = true;
        isInPhase = regular;
        skippedARun = false;
        mayBeUnknown = false;
        overdue = false;
        runningSince = NEVER;
        waitFromNow();
    }

    void pass(int seconds, boolean listening, boolean active) {
        if (!listening) {
            vitrinaWasOff(seconds);
            return;
        }
        listened += seconds;
        secondsSinceSignal += seconds;
        if (active) {
            boolean hangs = listened >= runningSince + GRACE_SECONDS + SLACK_SECONDS;
            overdue |= hangs || listened >= silentSince + longestSilence();
            down |= (hangs && runningSince > interruptedAt) || listened >= provenSilentSince + longestSilence();
        }
    }

    void vitrinaWasOff(long seconds) {
        interruptedAt = listened;
        secondsSinceSignal += seconds;
        mayBeUnknown |= seconds >= period;
        if (runningSince != NEVER || secondsSinceSignal + GRACE_SECONDS >= shortestSilence()) {
            // The time in which the signal was expected may still lie ahead.
            provenSilentSince = Math.max(provenSilentSince, listened + GRACE_SECONDS);
        }
    }

    /** Cron follows the wall clock, so after a step its next run may be up to a period later. */
    void clockStepped(int seconds) {
        vitrinaWasOff(Math.abs(seconds));
        mayBeUnknown = true;
        if (byCron) {
            provenSilentSince = Math.max(provenSilentSince, listened + period);
        }
    }

    /** A pause excuses a silence only if it may have outlasted the grace, and otherwise only stops the grace. A miss and a run in progress stand. */
    void resumed() {
        if (!hasSignalled || secondsSinceSignal >= shortestSilence() + GRACE_SECONDS) {
            isInPhase = false;
            silentSince = listened;
            provenSilentSince = Math.max(provenSilentSince, listened);
        } else if (secondsSinceSignal >= shortestSilence()) {
            silentSince = Math.min(listened, silentSince + GRACE_SECONDS);
            provenSilentSince = Math.max(provenSilentSince, silentSince);
        }
    }

    /** A scheduled job may signal at any point of its minute. */
    private int shortestSilence() {
        return !byCron ? period : isInPhase ? period - 2 * Machine.ROUND_SECONDS : 0;
    }

    /** A signal shortly before a scheduled run counts for that run. */
    private int longestSilence() {
        return period + (byCron ? GRACE_SECONDS : 0) + GRACE_SECONDS + SLACK_SECONDS;
    }

    private void waitFromNow() {
        silentSince = listened;
        provenSilentSince = listened;
        secondsSinceSignal = 0;
    }
}
