package com.vitrinaengine.core.state;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The monitor's settings and schedule, as far as a decision needs them.
 *
 * @param interval how long until the monitor's next check is due
 * @param locationCount how many locations take turns to check the monitor
 */
public record DecisionSettings(
        Duration interval,
        int confirmAfter,
        int locationCount,
        @Nullable Duration slowAfter) {}
