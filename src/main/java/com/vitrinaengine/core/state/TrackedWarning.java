package com.vitrinaengine.core.state;

import com.vitrinaengine.core.check.Warning;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One warning across a monitor's successful checks: when it is confirmed, and when it has ended.
 *
 * @param warning as the latest check that had it worded it
 * @param since the first check of the run that confirmed the warning, or that may yet confirm it
 * @param confirmedAt the check that confirmed the warning; null if none has
 * @param inRow how many checks in a row have had the warning, counted as far as the count matters
 * @param absent how many checks in a row have not had it
 * @param appearances how many separate runs of checks have had it lately
 */
public record TrackedWarning(
        Warning warning,
        Stage stage,
        Instant since,
        @Nullable Instant confirmedAt,
        int inRow,
        int absent,
        int appearances) {
    /** After so many checks in a row that agree, the warning's earlier appearances are forgotten. */
    static final int STEADY_CHECKS = 10;
    /** A warning that has appeared so often is confirmed, and ends only after {@link #STEADY_CHECKS} without it. */
    private static final int UNSTEADY_APPEARANCES = 3;
    /** Up to this interval, a second check without the warning is worth waiting for. */
    private static final Duration SHORT_INTERVAL = Duration.ofMinutes(5);

    public enum Stage {
        /** The warning has not been confirmed yet, or has ended. */
        UNCONFIRMED,
        OPEN,
        /** The warning goes on, and someone has accepted it as the new normal. */
        ACCEPTED
    }

    static TrackedWarning first(Warning warning, Instant at, DecisionSettings settings) {
        return new TrackedWarning(warning, Stage.UNCONFIRMED, at, null, 0, 0, 1).present(warning, at, settings);
    }

    Warning.Code code() {
        return warning.code();
    }

    /** After a check that had the warning. */
    TrackedWarning present(Warning latest, Instant at, DecisionSettings settings) {
        // Locations take turns, so two checks in a row are from two locations.
        int needed = Math.max(settings.confirmAfter(), Math.min(2, settings.locationCount()));
        int run = Math.min(inRow + 1, Math.max(needed, STEADY_CHECKS));
        int appeared = run >= STEADY_CHECKS ? 1 : appearances;
        int neededAppearances = Math.max(needed, UNSTEADY_APPEARANCES);
        if (absent > 0) {
            appeared = Math.min(appeared + 1, neededAppearances);
        }
        if (stage != Stage.UNCONFIRMED) {
            return new TrackedWarning(latest, stage, since, confirmedAt, run, 0, appeared);
        }
        Instant runSince = absent > 0 ? at : since;
        return run >= needed || appeared >= neededAppearances
                ? new TrackedWarning(latest, Stage.OPEN, runSince, at, run, 0, appeared)
                : new TrackedWarning(latest, Stage.UNCONFIRMED, runSince, null, run, 0, appeared);
    }

    /** After a successful check that did not have the warning. */
    TrackedWarning missing(DecisionSettings settings) {
        int run = Math.min(absent + 1, STEADY_CHECKS);
        return new TrackedWarning(
                warning,
                run >= checksToEnd(settings) ? Stage.UNCONFIRMED : stage,
                since,
                confirmedAt,
                0,
                run,
                appearances);
    }

    TrackedWarning accepted() {
        return new TrackedWarning(warning, Stage.ACCEPTED, since, confirmedAt, inRow, absent, appearances);
    }

    /** Whether nothing about the warning need be remembered any longer. */
    boolean isLongOver() {
        return absent >= STEADY_CHECKS;
    }

    /** Every location must have had its turn, and a warning that has come back before must stay away for longer. */
    private int checksToEnd(DecisionSettings settings) {
        if (appearances >= UNSTEADY_APPEARANCES) {
            return STEADY_CHECKS;
        }
        boolean oneIsEnough = appearances == 1 && settings.interval().compareTo(SHORT_INTERVAL) > 0;
        return Math.min(STEADY_CHECKS, Math.max(settings.locationCount(), oneIsEnough ? 1 : 2));
    }
}
