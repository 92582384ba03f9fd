package com.vitrinaengine.alerting.delivery;

import com.vitrinaengine.alerting.catalog.AlertChannel;
import com.vitrinaengine.alerting.channels.SendResult;
import com.vitrinaengine.alerting.event.Event;
import com.vitrinaengine.alerting.event.EventDetails;
import com.vitrinaengine.alerting.routing.AlertRouter;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.state.EventType;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** Whether a channel's messages arrive, and telling the other channels when that changes. */
public final class ChannelHealth {
    /** A channel that may yet recover is flagged at once, and announced after this long. */
    private static final Duration ANNOUNCE_AFTER = Duration.ofMinutes(2);

    private ChannelHealth() {}

    static void note(Handle handle, AlertChannel channel, Attempts.Attempt attempt) {
        flag(handle, channel, attempt.result(), attempt.at());
        Phrase error = attempt.result().error();
        // A service that asks for a long pause will make its alerts late, and there is no attempt meanwhile to notice
        // it.
        long failingBefore = attempt.retryAt() == null
                ? Long.MAX_VALUE
                : attempt.retryAt().minus(ANNOUNCE_AFTER).toEpochMilli();
        if (error != null
                && handle.execute(
                                "UPDATE channels SET failure_announced = TRUE WHERE serial = ? AND NOT failure_announced AND failing_since <= ?",
                                channel.serial(),
                                failingBefore)
                        > 0) {
            announce(handle, channel, EventType.CHANNEL_FAILING, channel.details(error, null), attempt.at());
        }
    }

    /** Without announcing a failure. */
    static void flag(Handle handle, AlertChannel channel, SendResult result, Instant at) {
        if (result.error() != null) {
            handle.execute(
                    "UPDATE channels SET failing_since = ? WHERE serial = ? AND failing_since IS NULL",
                    at.toEpochMilli(),
                    channel.serial());
            return;
        }
        if (handle.select(
                        "SELECT failing_since IS NOT NULL AND NOT EXISTS (SELECT 1 FROM deliveries WHERE channel = c.serial AND state = 'pending' AND recipient <> '')"
                                + " FROM channels c WHERE serial = ?",
                        channel.serial())
                .mapTo(boolean.class)
                .one()) {
            end(handle, channel, EventType.CHANNEL_WORKING, channel.details(null, null), at);
            Resends.afterRepair(handle, channel, false, at);
        }
    }

    public static void damaged(Handle handle, AlertChannel channel, Instant at) {
        note(handle, channel, Attempts.Attempt.last(Sender.notSentTo(channel), at));
    }

    public static void mended(Handle handle, AlertChannel channel, Instant at) {
        end(handle, channel, EventType.CHANNEL_WORKING, channel.details(null, null), at);
    }

    public static void deleted(Handle handle, AlertChannel channel, Instant at) {
        end(handle, channel, EventType.CHANNEL_CLOSED, channel.details(null, "deleted"), at);
    }

    private static void end(Handle handle, AlertChannel channel, EventType type, EventDetails details, Instant at) {
        if (handle.execute(
                        "UPDATE channels SET failure_announced = FALSE WHERE serial = ? AND failure_announced",
                        channel.serial())
                > 0) {
            announce(handle, channel, type, details, at);
        }
        handle.execute("UPDATE channels SET failing_since = NULL WHERE serial = ?", channel.serial());
    }

    private static void announce(
            Handle handle, AlertChannel channel, EventType type, EventDetails details, Instant at) {

        AlertRouter.route(handle, List.of(Event.of(channel.workspace(), type, at, channel.id(), details)), at);
    }
}
