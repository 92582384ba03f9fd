package com.vitrinaengine.alerting.queue;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.vitrinaengine.alerting.channels.ChannelType;
import com.vitrinaengine.alerting.channels.SendResult;
import com.vitrinaengine.core.schedule.DeliveryTiming;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;

/** How soon a message that failed is tried again, and for how long. */
public enum RetryPolicy {
    WEBHOOK(Duration.ofSeconds(1), Duration.ofSeconds(30), Duration.ofHours(24)),
    /** Five seconds is the least that Pushover allows, and suits the other services too. */
    ALERT(Duration.ofSeconds(5), Duration.ofSeconds(30), Duration.ofHours(24)),
    /** Reports and subscribers' mail. */
    MAIL(Duration.ofMinutes(1), Duration.ofMinutes(30), Duration.ofDays(2));

    /** A message that a working server keeps failing on no longer holds up the others. */
    private static final int SUSPECT_AFTER = 3;

    private final Duration firstWait;
    private final Duration longestWait;
    final Duration giveUpAfter;

    RetryPolicy(Duration firstWait, Duration longestWait, Duration giveUpAfter) {
        this.firstWait = firstWait;
        this.longestWait = longestWait;
        this.giveUpAfter = giveUpAfter;
    }

    public static RetryPolicy of(ChannelType type) {
        return type.deliveryMode() == ChannelType.DeliveryMode.WEBHOOK ? WEBHOOK : ALERT;
    }

    /** @param before the message as it was before this attempt */
    public Attempt decide(QueuedMessage before, SendResult result, Instant now) {
        return decide(before.attempts(), before.unconfirmed(), before.giveUpAt(), result, now);
    }

    /** @param unconfirmed how many of the earlier attempts may have arrived */
    public Attempt decide(int earlierAttempts, int unconfirmed, Instant giveUpAt, SendResult result, Instant now) {
        if (result.disposition() != SendResult.Disposition.RETRY
                || !now.isBefore(giveUpAt)
                || (result.unconfirmed() && unconfirmed > 0)) {
            return Attempt.last(result, now);
        }
        Duration wait =
                requireNonNullElse(result.pause(), DeliveryTiming.backoff(earlierAttempts, firstWait, longestWait));
        boolean suspect =
                result.pause() == null && Objects.equals(result.status(), 500) && earlierAttempts + 1 >= SUSPECT_AFTER;
        return new Attempt(
                result, now, now.plus(Comparators.max(Duration.ofSeconds(1), wait)), !result.unconfirmed() && !suspect);
    }
}
