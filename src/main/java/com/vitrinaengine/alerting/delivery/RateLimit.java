package com.vitrinaengine.alerting.delivery;

import com.vitrinaengine.core.schedule.SlotPhase;

/** A token bucket that lets no minute see more than its limit, and never makes a request wait for long. */
public final class RateLimit {
    private final double burst;
    private final double perMilli;
    private double tokens;
    private long refilledAt;

    public RateLimit(int perMinute, long steadyMillis) {
        burst = perMinute / 6.0;
        perMilli = (perMinute - burst) / SlotPhase.MINUTE;
        tokens = burst;
        refilledAt = steadyMillis;
    }

    public int available(long steadyMillis) {
        tokens = Math.min(burst, tokens + (steadyMillis - refilledAt) * perMilli);
        refilledAt = steadyMillis;
        return (int) tokens;
    }

    public void use() {
        tokens--;
    }
}
