package com.vitrinaengine.alerting.queue;

import com.vitrinaengine.alerting.channels.SendResult;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at a message, and what follows from it.
 *
 * @param retryAt null if that was the last attempt
 * @param holdsQueue see {@link QueuedMessage}
 */
public record Attempt(
        SendResult result, Instant at, @Nullable Instant retryAt, boolean holdsQueue) {
    public static Attempt last(SendResult result, Instant at) {
        return new Attempt(result.last(), at, null, false);
    }
}
