package com.vitrinaengine.supervisor;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.vitrinaengine.alerting.catalog.AlertChannel;
import com.vitrinaengine.alerting.catalog.Routing;
import com.vitrinaengine.alerting.channels.ChannelType;
import com.vitrinaengine.core.state.EventType;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.Predicate;

/**
 * One open {@code instance.failing} alert, and the rules for who is told of it when.
 *
 * @param thread the id of its first event
 * @param worst of the kinds of trouble that have been announced
 * @param told the serials of the channels that have been sent it
 */
record InstanceAlert(String thread, Instant since, Trouble.Kind worst, Set<Long> told) {

    private static final Duration REPEAT_EVERY = Duration.ofMinutes(30);

    InstanceAlert {
        requireNonNull(worst);
        told = Set.copyOf(told);
    }

    boolean isWorsenedBy(List<Trouble> troubles) {
        return Trouble.worst(troubles).compareTo(worst) < 0;
    }

    /**
     * The channels to send a message now. A webhook gets only news. People also get repeats, and a channel that escalates
     * gets its first message after its delay, unless there is nobody else to tell.
     *
     * @param news whether the trouble has just begun or worsened
     * @param open how long ago the alert was opened
     * @param sinceSent how long ago a channel was last sent it, by serial
     */
    List<AlertChannel> due(List<AlertChannel> channels, boolean news, Duration open, LongFunction<Duration> sinceSent) {
        List<AlertChannel> audience = audience(channels);
        boolean allEscalate = audience.stream().allMatch(it -> routing(it).escalateAfter() != null);
        return audience.stream()
                .filter(channel -> {
                    ChannelType.DeliveryMode mode = channel.spec().type().deliveryMode();
                    Duration delay = routing(channel).escalateAfter();
                    if (mode == ChannelType.DeliveryMode.WEBHOOK) {
                        return news;
                    }
                    if (!told.contains(channel.serial())) {
                        return delay == null || allEscalate || open.compareTo(delay) >= 0;
                    }
                    return news
                            || (mode == ChannelType.DeliveryMode.DIGEST
                                    && sinceSent.apply(channel.serial()).compareTo(REPEAT_EVERY) >= 0);
                })
                .toList();
    }

    /** For when its worst trouble is over and lesser trouble goes on, so that the worst is news if it comes back. */
    InstanceAlert easedTo(Trouble.Kind lesser) {
        return new InstanceAlert(thread, since, lesser, told);
    }

    /** For channels that now lead somewhere else. */
    InstanceAlert forgetting(Set<Long> channels) {
        return new InstanceAlert(thread, since, worst, Sets.difference(told, channels));
    }

    InstanceAlert afterTelling(List<AlertChannel> channels, List<Trouble> troubles) {
        return new InstanceAlert(
                thread,
                since,
                Comparators.min(worst, Trouble.worst(troubles)),
                Sets.union(told, Set.copyOf(Lists.transform(channels, AlertChannel::serial))));
    }

    /**
     * A channel with tags is often a client's, and hears nothing of the instance. If no person or pager takes this event,
     * those who take outages get it, since outages are what they will miss.
     */
    private static List<AlertChannel> audience(List<AlertChannel> channels) {
        List<AlertChannel> own = channels.stream()
                .filter(it -> it.damage() == null && routing(it).tags().isEmpty())
                .toList();
        Predicate<AlertChannel> takesIt = it -> routing(it).takes(EventType.INSTANCE_FAILING);
        Predicate<AlertChannel> reachesPeople =
                it -> it.spec().type().deliveryMode() != ChannelType.DeliveryMode.WEBHOOK;
        boolean nobody = own.stream().noneMatch(takesIt.and(reachesPeople));
        return own.stream()
                .filter(takesIt.or(reachesPeople.and(it -> nobody && routing(it).takes(EventType.MONITOR_DOWN))))
                .toList();
    }

    private static Routing routing(AlertChannel channel) {
        return channel.spec().routing();
    }
}
