package com.vitrinaengine.alerting.routing;

import static com.vitrinaengine.alerting.routing.Action.sendNothing;

import com.google.common.collect.Comparators;
import com.vitrinaengine.alerting.channels.ChannelType.DeliveryMode;
import com.vitrinaengine.alerting.event.Event;
import com.vitrinaengine.alerting.routing.AlertThread.ChannelState;
import com.vitrinaengine.core.state.EventType;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who is told of a trouble, and when. It is a pure function, and reads neither the database nor a clock. A channel that
 * was told of a trouble is told how it ended, and no other is.
 */
final class RoutingDecision {
    private static final Duration RETRY_AFTER = Duration.ofMinutes(1);

    private RoutingDecision() {}

    /**
     * Returns an action for each channel, in their order.
     *
     * @param channels for an event, all of the workspace's; otherwise those that the trigger concerns
     */
    static List<Action> decide(AlertThread thread, List<RoutedChannel> channels, Trigger trigger, Instant now) {
        boolean untaggedOnly = trigger instanceof Trigger.Announced it && isKeptFromClients(it.event(), channels);
        return channels.stream()
                .map(channel -> untaggedOnly && !channel.serves(null)
                        ? sendNothing(channel, RoutingReason.NOT_ROUTED, thread.of(channel))
                        : decide(channel, thread.of(channel), trigger, now))
                .toList();
    }

    /** A channel with tags is often a client's. It hears of a failing channel only if no untagged channel could. */
    private static boolean isKeptFromClients(Event event, List<RoutedChannel> channels) {
        return event.type() == EventType.CHANNEL_FAILING
                && channels.stream().anyMatch(channel -> channel.serves(null) && channel.wants(event));
    }

    private static Action decide(RoutedChannel channel, @Nullable ChannelState state, Trigger trigger, Instant now) {
        if (trigger instanceof Trigger.Announced announced) {
            return announce(channel, state, announced, now);
        }
        if (trigger instanceof Trigger.RoutingChanged change) {
            return catchUp(channel, state, change, now);
        }
        if (trigger instanceof Trigger.RoutingChangedDuringWarning change) {
            return catchUpOnWarning(channel, state, change);
        }
        if (state == null) {
            return sendNothing(channel, RoutingReason.NOTHING_DUE, null);
        }
        if (trigger instanceof Trigger.WarningDue due && !state.alerted()) {
            return lateWarning(channel, state, due.warning(), now);
        }
        if (trigger instanceof Trigger.FailedAgain && !state.alerted() && state.dueAt() == null) {
            // The held alert is due at once, even if the clock is stepped back.
            return sendNothing(channel, RoutingReason.SCHEDULED, state.dueAt(Instant.EPOCH));
        }
        if (trigger instanceof Trigger.FollowUpFailed) {
            return postpone(channel, state, RoutingReason.FOLLOW_UP_FAILED, now);
        }
        return trigger instanceof Trigger.FollowUpDue due
                        && state.dueAt() != null
                        && !state.dueAt().isAfter(now)
                ? followUp(channel, state, due, now)
                : sendNothing(channel, RoutingReason.NOTHING_DUE, state);
    }

    private static Action announce(
            RoutedChannel channel, @Nullable ChannelState state, Trigger.Announced announced, Instant now) {
        Event event = announced.event();
        EventType.Topic topic = event.topic();
        if (topic == null) {
            // Nothing ever ends this event, so it would leave a pager's alert open for ever.
            return channel.wants(event) && channel.deliveryMode() != DeliveryMode.PAGER
                    ? new Action(channel, RoutingReason.NOTICE, null, new Action.Send(event.type(), null))
                    : sendNothing(channel, RoutingReason.NOT_ROUTED, null);
        }
        if (!channel.takesAsEnd(event.type())) {
            return channel.wants(event)
                    ? begin(channel, state, announced, now)
                    : sendNothing(channel, RoutingReason.NOT_ROUTED, state);
        }
        if (!channel.isAmong(event.announcement().audience())) {
            return sendNothing(channel, RoutingReason.NOT_ROUTED, state);
        }
        if (state == null || !state.alerted()) {
            return sendNothing(channel, RoutingReason.NEVER_ALERTED, null);
        }
        return channel.wantsEnd(event.type(), topic)
                ? new Action(
                        channel, RoutingReason.TROUBLE_ENDED, null, new Action.Send(event.type(), state.threadId()))
                : sendNothing(channel, RoutingReason.NOT_ROUTED, null);
    }

    /** Trouble has begun, or has changed its form. Only an outage is reminded of or escalated. */
    private static Action begin(
            RoutedChannel channel, @Nullable ChannelState state, Trigger.Announced announced, Instant now) {
        EventType type = announced.event().type();
        String threadId = state == null ? announced.event().id() : state.threadId();
        boolean alerted = state != null && state.alerted();
        if (!alerted && channel.escalates()) {
            Instant dueAt = after(now, channel.routing().escalateAfter());
            return sendNothing(channel, RoutingReason.AWAITS_ESCALATION, new ChannelState(threadId, false, dueAt));
        }
        if (!alerted && type.routedAs() == EventType.MONITOR_DOWN && knowsOfAny(channel, announced.parents())) {
            return sendNothing(channel, RoutingReason.PARENT_DOWN, new ChannelState(threadId, false, null));
        }
        Instant reminder =
                type == EventType.MONITOR_DOWN ? after(now, channel.routing().remindEvery()) : null;
        return alert(channel, RoutingReason.TROUBLE, type, threadId, reminder);
    }

    private static Action followUp(RoutedChannel channel, ChannelState state, Trigger.FollowUpDue due, Instant now) {
        Optional<RoutingReason> cancelled = reasonToCancel(channel, state, due);
        if (cancelled.isPresent()) {
            // A channel that was alerted is still owed the end.
            return sendNothing(channel, cancelled.get(), state.alerted() ? state.dueAt(null) : null);
        }
        Instant reminder = after(now, channel.routing().remindEvery());
        EventType type = followUpType(channel, state);
        return reasonToWait(channel, state, due)
                .map(reason -> postpone(channel, state, reason, now))
                .orElseGet(() -> alert(channel, RoutingReason.FOLLOW_UP, type, state.threadId(), reminder));
    }

    private static Action alert(
            RoutedChannel channel, RoutingReason reason, EventType type, String threadId, @Nullable Instant reminder) {
        return new Action(channel, reason, new ChannelState(threadId, true, reminder), new Action.Send(type, threadId));
    }

    private static Optional<RoutingReason> reasonToCancel(
            RoutedChannel channel, ChannelState state, Trigger.FollowUpDue due) {
        // An acknowledgement stops reminders and escalation, but any other channel is still to know of the outage.
        if (due.obstacles().contains(RoutingReason.ACKNOWLEDGED)
                && followUpType(channel, state) != EventType.MONITOR_DOWN) {
            return Optional.of(RoutingReason.ACKNOWLEDGED);
        }
        if (due.obstacles().contains(RoutingReason.NOT_CHECKED)) {
            return Optional.of(RoutingReason.NOT_CHECKED);
        }
        boolean remindsNoMore = state.alerted() && channel.routing().remindEvery() == null;
        return remindsNoMore || !channel.takesOutageOf(due.route())
                ? Optional.of(RoutingReason.NOT_ROUTED)
                : Optional.empty();
    }

    private static Optional<RoutingReason> reasonToWait(
            RoutedChannel channel, ChannelState state, Trigger.FollowUpDue due) {
        if (state.alerted() && due.obstacles().contains(RoutingReason.UNSTABLE)) {
            return Optional.of(RoutingReason.UNSTABLE);
        }
        if (knowsOfAny(channel, due.parents())) {
            return Optional.of(RoutingReason.PARENT_DOWN);
        }
        return Stream.of(RoutingReason.NOT_DOWN, RoutingReason.AWAITS_CHECK, RoutingReason.IN_MAINTENANCE)
                .filter(due.obstacles()::contains)
                .findFirst();
    }

    /** A reminder or an escalation is tried again in a minute. A first alert is held until the monitor fails again. */
    private static Action postpone(RoutedChannel channel, ChannelState state, RoutingReason reason, Instant now) {
        boolean firstAlert = followUpType(channel, state) == EventType.MONITOR_DOWN;
        return sendNothing(channel, reason, state.dueAt(firstAlert ? null : now.plus(RETRY_AFTER)));
    }

    /** Plans the follow-up that the channel would have had if it had been routed like this since the outage began. */
    private static Action catchUp(
            RoutedChannel channel, @Nullable ChannelState state, Trigger.RoutingChanged change, Instant now) {
        // A webhook is told only of changes, and can ask the API how things stand.
        if (channel.deliveryMode() == DeliveryMode.WEBHOOK || !channel.takesOutageOf(change.route())) {
            return sendNothing(channel, RoutingReason.NOT_ROUTED, state);
        }
        // An outage can seem to begin in the future, if the clock has stepped back since.
        Instant since = Comparators.min(change.downSince(), now);
        if (state == null || !state.alerted()) {
            String threadId = state == null ? change.newThreadId() : state.threadId();
            Instant dueAt = channel.escalates() ? after(since, channel.routing().escalateAfter()) : since;
            return sendNothing(channel, RoutingReason.SCHEDULED, new ChannelState(threadId, false, dueAt));
        }
        Duration every = channel.routing().remindEvery();
        return every != null && (state.dueAt() == null || state.dueAt().isAfter(now.plus(every)))
                ? sendNothing(channel, RoutingReason.SCHEDULED, state.dueAt(since.plus(every)))
                : sendNothing(channel, RoutingReason.NOTHING_DUE, state);
    }

    /** The warning is due at once, even if the clock is stepped back. As with outages, a webhook is told only of changes. */
    private static Action catchUpOnWarning(
            RoutedChannel channel, @Nullable ChannelState state, Trigger.RoutingChangedDuringWarning change) {
        if (state != null && state.alerted()) {
            return sendNothing(channel, RoutingReason.NOTHING_DUE, state);
        }
        return channel.deliveryMode() != DeliveryMode.WEBHOOK && channel.takesWarningOf(change.route())
                ? sendNothing(
                        channel, RoutingReason.SCHEDULED, new ChannelState(change.newThreadId(), false, Instant.EPOCH))
                : sendNothing(channel, RoutingReason.NOT_ROUTED, null);
    }

    private static Action lateWarning(
            RoutedChannel channel, ChannelState state, LateWarnings.WarningStatus warning, Instant now) {
        if (warning.event() == null || !channel.wants(warning.event())) {
            return sendNothing(channel, RoutingReason.NOT_ROUTED, null);
        }
        return warning.obstacle() != null
                ? sendNothing(channel, warning.obstacle(), state.dueAt(now.plus(RETRY_AFTER)))
                : alert(channel, RoutingReason.FOLLOW_UP, EventType.MONITOR_WARNING, state.threadId(), null);
    }

    private static EventType followUpType(RoutedChannel channel, ChannelState state) {
        return state.alerted()
                ? EventType.MONITOR_REMINDER
                : channel.escalates() ? EventType.MONITOR_ESCALATED : EventType.MONITOR_DOWN;
    }

    /** Whether the channel has been alerted, or is about to be, of any of these troubles. */
    private static boolean knowsOfAny(RoutedChannel channel, List<AlertThread> threads) {
        return threads.stream().anyMatch(thread -> thread.of(channel) != null);
    }

    private static @Nullable Instant after(Instant from, @Nullable Duration wait) {
        return wait == null ? null : from.plus(wait);
    }
}
