package com.vitrinaengine.alerting.channel;

import com.vitrinaengine.core.check.Fault;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What came of one attempt.
 *
 * @param error in our own words; never a secret, nor anything that the service wrote
 * @param pause how long the service asked to be left alone
 */
public record Receipt(
        Fate fate,
        @Nullable Integer status,
        @Nullable String error,
        @Nullable Duration pause) {

    public enum Fate {
        DELIVERED,
        AGAIN,
        FAILED
    }

    /** Takes the answer as final. */
    public static Receipt answered(int status) {
        return status / 100 == 2
                ? new Receipt(Fate.DELIVERED, status, null, null)
                : new Receipt(Fate.FAILED, status, "The receiver answered " + status + "." + advice(status), null);
    }

    public static Receipt unanswered(Fault fault, boolean again) {
        return new Receipt(again ? Fate.AGAIN : Fate.FAILED, null, fault.message(), null);
    }

    public Receipt againAfter(@Nullable Duration wait) {
        return new Receipt(Fate.AGAIN, status, error, wait);
    }

    /** The same, if there will be no further attempt. */
    public Receipt last() {
        return fate == Fate.AGAIN ? new Receipt(Fate.FAILED, status, error, null) : this;
    }

    private static String advice(int status) {
        return switch (status) {
            case 301, 302, 307, 308 -> " Redirects are not followed.";
            case 401, 403 -> " Look at the channel's credentials and rights.";
            case 404, 410 -> " The address may be wrong or withdrawn.";
            case 429 -> " Its rate limit is reached.";
            default -> "";
        };
    }
}
