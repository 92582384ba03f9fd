package com.vitrinaengine.alerting.routing;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.alerting.event.Event;
import com.vitrinaengine.alerting.queue.DeliveryRows;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Tells a channel that is new, or newly routed to, of the warnings that were announced before. */
public final class LateWarnings {
    private LateWarnings() {}

    /**
     * How a warning stands when a channel is due to hear of it.
     *
     * @param event null if the warning is no longer open
     * @param obstacle why it must wait, if it must
     */
    public record WarningStatus(
            @Nullable Event event, @Nullable RoutingReason obstacle) {}

    public static void send(
            Handle handle, List<FollowUps.Owed> due, Function<FollowUps.Owed, WarningStatus> status, Instant now) {
        Threads threads = new Threads(handle, due.stream().map(FollowUps.Owed::monitorId));
        List<DeliveryRows.Addressed> deliveries = new ArrayList<>();
        for (FollowUps.Owed owed : due) {
            WarningStatus warning = status.apply(owed);
            for (Action action :
                    threads.decide(owed.key(), List.of(owed.channel()), new Trigger.WarningDue(warning), now)) {
                String thread = requireNonNull(action.send()).threadId();
                deliveries.add(new DeliveryRows.Addressed(
                        requireNonNull(warning.event()), owed.channel().serial(), thread, false));
            }
        }
        DeliveryRows.storeEvents(
                handle, deliveries.stream().map(DeliveryRows.Addressed::event).toList(), event -> false);
        DeliveryRows.queue(handle, deliveries, now);
        threads.store();
    }
}
