package com.vitrinaengine.alerting.routing;

import com.vitrinaengine.core.state.EventType;
import org.jspecify.annotations.Nullable;

/**
 * What {@link RoutingDecision} has decided for one channel.
 *
 * @param state the channel's part in the thread from now on; null if it has none
 */
record Action(
        RoutedChannel channel,
        RoutingReason reason,
        AlertThread.@Nullable ChannelState state,
        @Nullable Send send) {
    /** @param threadId null for an event that has no end */
    record Send(EventType type, @Nullable String threadId) {}

    static Action sendNothing(RoutedChannel channel, RoutingReason reason, AlertThread.@Nullable ChannelState state) {
        return new Action(channel, reason, state, null);
    }
}
