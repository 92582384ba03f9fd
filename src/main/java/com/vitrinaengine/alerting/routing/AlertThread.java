package com.vitrinaengine.alerting.routing;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What each channel has been told of one trouble, such as one monitor's outage.
 *
 * @param channels by serial; a channel that is owed nothing about the trouble is absent
 */
record AlertThread(Map<Long, ChannelState> channels) {
    /**
     * @param threadId the id of the event that began the trouble for this channel. A pager's alert is keyed by it.
     * @param alerted false while the first alert waits for an escalation, or is held because a parent is down
     * @param dueAt the time of the next reminder, or of the first alert; null if none is planned or the alert is held
     */
    record ChannelState(
            String threadId, boolean alerted, @Nullable Instant dueAt) {
        ChannelState dueAt(@Nullable Instant next) {
            return new ChannelState(threadId, alerted, next);
        }
    }

    @Nullable
    ChannelState of(RoutedChannel channel) {
        return channels.get(channel.serial());
    }

    AlertThread after(List<Action> actions) {
        Map<Long, ChannelState> next = new HashMap<>(channels);
        actions.forEach(action -> next.compute(action.channel().serial(), (serial, before) -> action.state()));
        return new AlertThread(next);
    }
}
