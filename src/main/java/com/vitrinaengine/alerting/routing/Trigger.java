package com.vitrinaengine.alerting.routing;

import com.vitrinaengine.alerting.event.Event;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** What has happened that may change who is told of a trouble. */
sealed interface Trigger {
    /** @param parents the outage threads of the monitor's parents that are down */
    record Announced(Event event, List<AlertThread> parents) implements Trigger {}

    /**
     * The time of an outage's reminder, escalation or delayed first alert has come.
     *
     * @param obstacles the reasons against sending it that lie with the monitor
     */
    record FollowUpDue(Event.Audience route, Set<RoutingReason> obstacles, List<AlertThread> parents)
            implements Trigger {}

    /** The time has come to tell a channel of a warning that was announced before the channel was routed to. */
    record WarningDue(LateWarnings.WarningStatus warning) implements Trigger {}

    /**
     * While a warning is announced, the channels were added or edited, or the monitor's tags or channels changed.
     *
     * @param newThreadId for a channel that is not in the thread yet
     */
    record RoutingChangedDuringWarning(Event.Audience route, String newThreadId) implements Trigger {}

    /** A follow-up that was due could not be made. */
    record FollowUpFailed() implements Trigger {}

    /** A monitor whose outage has been announced has failed another check. */
    record FailedAgain() implements Trigger {}

    /**
     * During an outage, the channels were added or edited, or the monitor's tags or channels changed.
     *
     * @param newThreadId for a channel that is not in the thread yet
     */
    record RoutingChanged(Event.Audience route, Instant downSince, String newThreadId) implements Trigger {}
}
