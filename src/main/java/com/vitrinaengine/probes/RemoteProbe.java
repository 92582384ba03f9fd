package com.vitrinaengine.probes;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A registered probe and how it is doing.
 *
 * @param condition as the probe itself last reported
 * @param announcedDown whether channels were told that it is not working
 * @param address where it last called from
 */
public record RemoteProbe(
        String id,
        Location location,
        boolean revoked,
        @Nullable Instant seenAt,
        Condition condition,
        boolean announcedDown,
        @Nullable InetAddress address,
        @Nullable ReverseDns reverseDns) {

    /** A probe that has not called for this long is given no more checks. */
    private static final Duration SILENT_AFTER = Duration.ofSeconds(20);

    public enum Condition {
        WORKING,
        /** The probe makes no checks until its clock is right. */
        CLOCK_OFF,
        /** The probe reaches the server but no public host. It is still given checks, by which it notices that its network is back. */
        NO_NETWORK
    }

    /** @param verdict verified, invalid or unverified */
    public record ReverseDns(String verdict, Phrase why, Instant checkedAt) {}

    public boolean isSilent(Instant now, Duration forAtLeast) {
        return seenAt == null || seenAt.plus(forAtLeast).isBefore(now);
    }

    public boolean takesTurns(Instant now) {
        return !revoked && !isSilent(now, SILENT_AFTER) && condition != Condition.CLOCK_OFF;
    }

    /** One word: a condition, or new, silent or revoked. */
    public String state(Instant now) {
        return revoked
                ? "revoked"
                : seenAt == null ? "new" : isSilent(now, SILENT_AFTER) ? "silent" : Text.code(condition);
    }
}
