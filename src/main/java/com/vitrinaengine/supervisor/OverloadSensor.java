package com.vitrinaengine.supervisor;

import com.vitrinaengine.core.Phrase;
import java.time.Duration;
import java.util.Optional;
import java.util.function.LongSupplier;

/**
 * Notices when checks keep being lost to overload. A single burst of losses, as after a pause of the process, has no
 * duration and so is never announced.
 */
public final class OverloadSensor implements Sensor {
    /** Every URL has had a slot in this time, so a quiet stretch of this length ends the overload. */
    private static final Duration OVER_AFTER = Duration.ofSeconds(75);

    private final LongSupplier lostChecks;
    private long lostBefore;
    private long lost;
    private Duration firstToLatestLoss = Duration.ZERO;
    private Duration quiet = Duration.ZERO;

    /** @param lostChecks counts the checks that were dropped or gave no result since the server started */
    public OverloadSensor(LongSupplier lostChecks) {
        this.lostChecks = lostChecks;
    }

    @Override
    public Optional<Trouble> read(Duration elapsed) {
        long now = lostChecks.getAsLong();
        quiet = quiet.plus(elapsed);
        if (now > lost) {
            firstToLatestLoss = lost == lostBefore ? Duration.ZERO : firstToLatestLoss.plus(quiet);
            quiet = Duration.ZERO;
            lost = now;
        } else if (quiet.compareTo(OVER_AFTER) >= 0) {
            lostBefore = lost;
        }
        return lost == lostBefore
                ? Optional.empty()
                : Optional.of(new Trouble(
                        Trouble.Kind.OVERLOAD,
                        Phrase.of(
                                "Vitrina is overloaded, and has lost {0} so far. Outages may be seen late or not at all. Give it more CPU, memory or file descriptors, or fewer monitors.",
                                Phrase.count(lost - lostBefore, "check")),
                        Phrase.NONE,
                        firstToLatestLoss));
    }
}
