package com.vitrinaengine.alerting;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.egress.BodyReader;
import com.vitrinaengine.egress.Egress;
import com.vitrinaengine.egress.Exchange;
import com.vitrinaengine.egress.Request;
import com.vitrinaengine.egress.ResponseHead;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Empties the queue: each channel in order, one request at a time, and no channel waiting for another. A delivery is
 * tried again only while no byte of it has left, which is what makes a change of state one POST.
 */
public final class Courier {
    private static final Logger LOG = LoggerFactory.getLogger(Courier.class);
    private static final long MAX_BACKOFF_MILLIS = 30_000;

    /** An attempt ends within ten seconds, so a server that has not recorded one by now has died. */
    private static final long ABANDONED_AFTER_MILLIS = 40_000;

    private final Deliveries deliveries;
    private final Egress egress;
    private final Time time;
    private final Runnable wake;
    private final Set<Long> busyChannels = ConcurrentHashMap.newKeySet();
    private final Map<Long, Long> restingUntil = new HashMap<>();
    private Map<String, Long> foreignAttemptsSince = Map.of();
    private final Queue<Deliveries.Attempt> unrecorded = new ConcurrentLinkedQueue<>();

    /** @param wake asks for {@link #work} to be called soon */
    public Courier(Deliveries deliveries, Egress egress, Time time, Runnable wake) {
        this.deliveries = deliveries;
        this.egress = egress;
        this.time = time;
        this.wake = wake;
    }

    /** Records what has finished and starts what is due. */
    public void work() {
        // Forgotten if the database fails meanwhile: the other server could not have recorded its attempt either.
        Map<String, Long> watched = foreignAttemptsSince;
        foreignAttemptsSince = Map.of();
        settle();
        long now = time.steadyMillis();
        restingUntil.values().removeIf(until -> until <= now);
        Map<String, Long> foreign = new HashMap<>();
        for (Deliveries.Next next :
                deliveries.heads(channel -> !busyChannels.contains(channel) && !restingUntil.containsKey(channel))) {
            String sender = next.sender();
            if (sender != null && now - watched.getOrDefault(sender, now) < ABANDONED_AFTER_MILLIS) {
                foreign.put(sender, watched.getOrDefault(sender, now));
            } else if (deliveries.take(next)) {
                send(next);
            }
        }
        foreignAttemptsSince = foreign;
    }

    /** Records what has finished. A channel stays busy until that is on disk, so a failing database repeats nothing. */
    public void settle() {
        List<Deliveries.Attempt> attempts = List.copyOf(unrecorded);
        if (attempts.isEmpty()) {
            return;
        }
        deliveries.record(attempts);
        for (Deliveries.Attempt attempt : attempts) {
            AlertChannel channel = attempt.delivery().channel();
            int earlier = attempt.delivery().attempts();
            if (attempt.progress() == Deliveries.Progress.PENDING) {
                restingUntil.put(
                        channel.serial(),
                        time.steadyMillis() + Math.min(MAX_BACKOFF_MILLIS, 1000L << Math.min(earlier, 5)));
            }
            if (attempt.progress() == Deliveries.Progress.FAILED) {
                LOG.warn(
                        "Event {} was not delivered to channel {}: {}",
                        attempt.delivery().eventId(),
                        channel.spec().name(),
                        attempt.error());
            } else if (attempt.error() != null && earlier == 0) {
                LOG.warn(
                        "Channel {} cannot be reached and will be tried again: {}",
                        channel.spec().name(),
                        attempt.error());
            }
            unrecorded.remove();
            busyChannels.remove(channel.serial());
        }
    }

    public boolean idle() {
        return busyChannels.isEmpty();
    }

    private void send(Deliveries.Next next) {
        AlertChannel channel = next.channel();
        Request request = channel.spec().webhook().request(next.eventId(), next.body(), next.policy(), time.now());
        busyChannels.add(channel.serial());
        var unused = egress.send(request, BodyReader.NONE).thenAccept(exchange -> {
            unrecorded.add(judge(next, exchange));
            wake.run();
        });
    }

    private Deliveries.Attempt judge(Deliveries.Next next, Exchange exchange) {
        Instant now = time.now();
        ResponseHead head = exchange.head();
        if (head != null) {
            return head.status() / 100 == 2
                    ? new Deliveries.Attempt(next, Deliveries.Progress.DELIVERED, now, head.status(), null)
                    : new Deliveries.Attempt(
                            next,
                            Deliveries.Progress.FAILED,
                            now,
                            head.status(),
                            "The receiver answered " + head.status() + ".");
        }
        Fault fault = requireNonNull(exchange.fault());
        boolean again =
                !exchange.sent() && fault.reason().outcome() != Outcome.BLOCKED && now.isBefore(next.giveUpAt());
        return new Deliveries.Attempt(
                next, again ? Deliveries.Progress.PENDING : Deliveries.Progress.FAILED, now, null, fault.message());
    }
}
