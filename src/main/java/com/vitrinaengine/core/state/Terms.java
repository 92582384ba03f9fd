package com.vitrinaengine.core.state;

import java.time.Duration;

/**
 * What a result is decided by, beside the result itself.
 *
 * @param interval how long until the monitor's next check is due
 * @param witnesses how many locations take turns with the monitor
 */
public record Terms(Duration interval, int confirmAfter, int witnesses) {}
