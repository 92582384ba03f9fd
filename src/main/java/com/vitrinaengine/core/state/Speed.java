package com.vitrinaengine.core.state;

import static java.util.Objects.requireNonNullElse;

import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.core.check.Result;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Whether a monitor answers slowly. Only successful checks are timed.
 *
 * @param streak slow checks in a row, counted until the slowness is confirmed
 * @param since the time of the first slow check
 */
public record Speed(int streak, @Nullable Instant since, boolean confirmed) {
    public static final Speed FAST = new Speed(0, null, false);

    Speed after(Result result, DecisionSettings settings) {
        if (result.outcome() != Outcome.UP) {
            return confirmed || result.outcome() == Outcome.UNKNOWN ? this : FAST;
        }
        Duration limit = settings.slowAfter();
        if (limit == null || !result.timings().exceeds(limit)) {
            return FAST;
        }
        return confirmed
                ? this
                : new Speed(streak + 1, requireNonNullElse(since, result.at()), streak + 1 >= settings.confirmAfter());
    }
}
