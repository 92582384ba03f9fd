package com.vitrinaengine.alerting.delivery;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Collections2;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.vitrinaengine.alerting.catalog.AlertChannel;
import com.vitrinaengine.alerting.channels.ChannelType;
import com.vitrinaengine.alerting.channels.SendResult;
import com.vitrinaengine.alerting.message.MessagePacker;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.Turns;
import com.vitrinaengine.core.schedule.DeliveryTiming;
import com.vitrinaengine.runtime.Loop;
import com.vitrinaengine.store.AdvisoryLock;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Isolation;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Empties the queues. No channel waits for another, and the deliveries about one subject keep their order. A channel
 * is sent one message at a time, oldest first, until it has a backlog or answers slowly: then a few go at once, and
 * fresh trouble goes first. Where places are limited, workspaces take turns, and so do a workspace's channels.
 */
public final class DeliveryWorker {
    private static final Logger LOG = LoggerFactory.getLogger(DeliveryWorker.class);

    /** A server that has not recorded its attempt by now has died. */
    private static final long ABANDONED_AFTER_MILLIS =
            Sender.DEADLINE.plusSeconds(5).toMillis();

    private static final long SLOW_AFTER_MILLIS = 3000;
    private static final int MAX_ROUNDS = 100;

    /** Each message under way holds a socket, and a mail a thread too. One workspace's silent receivers must not use them up. */
    private static final int MAX_PER_WORKSPACE = 256;

    private final Database database;
    private final DeliveryQueue queue;
    private final Sender sender;
    private final Time time;
    private final Runnable wake;
    private final Map<Long, UnderWay> underWay = new ConcurrentHashMap<>();
    private final Queue<Finished> unrecorded = new ConcurrentLinkedQueue<>();
    private final Map<Long, RateLimit> rates = new HashMap<>();
    private final Turns<Lane> workspaceTurns = new Turns<>();
    private final Turns<Long> channelTurns = new Turns<>();
    private Map<String, Long> foreignAttemptsSince = new HashMap<>();

    /** One workspace's messages to one server. */
    private record Lane(String server, long workspace) {}

    private record Waiting(DeliveryQueue.Receiver receiver, Lane lane) {}

    private record UnderWay(Lane lane, long since) {}

    private record Finished(MessagePacker.Taken taken, Attempts.Attempt attempt) {}

    /** @param entry null for a new digest */
    private record Chosen(DeliveryQueue.Receiver receiver, DeliveryQueue.@Nullable Entry entry) {}

    /** @param wake asks for {@link #work} to be called soon */
    public DeliveryWorker(Database database, Sender sender, Time time, Runnable wake) {
        this.database = database;
        this.sender = sender;
        this.time = time;
        this.wake = wake;
        queue = new DeliveryQueue(database, sender.channels());
    }

    /** Records what has finished and starts what is due. */
    public void work() {
        boolean skipped = true;
        for (int round = 0; skipped && round < MAX_ROUNDS; round++) {
            skipped = round();
        }
    }

    /** Returns whether something that was due turned out not to need sending, so that the next may be due instead. */
    private boolean round() {
        // Forgotten if the database fails meanwhile: the other server could not have recorded its attempt either.
        Map<String, Long> watched = foreignAttemptsSince;
        foreignAttemptsSince = new HashMap<>();
        settle();
        Map<String, Long> foreign = new HashMap<>();
        Multiset<String> perServer = HashMultiset.create(
                Collections2.transform(underWay.values(), it -> it.lane().server()));
        Multiset<Long> perWorkspace = HashMultiset.create(
                Collections2.transform(underWay.values(), it -> it.lane().workspace()));
        List<Chosen> chosen = new ArrayList<>();
        Isolation.each(
                waitingInTurn(),
                waiting -> {
                    DeliveryQueue.Receiver receiver = waiting.receiver();
                    Lane lane = waiting.lane();
                    List<DeliveryQueue.Entry> started = queue.started(receiver);
                    List<DeliveryQueue.Entry> busy = started.stream()
                            .filter(it -> underWay.containsKey(it.serial()) || isForeign(it, watched, foreign))
                            .toList();
                    int room = Math.min(
                            receiver.type().limits().perServer() - perServer.count(lane.server()),
                            MAX_PER_WORKSPACE - perWorkspace.count(lane.workspace()));
                    if (room > 0) {
                        List<Chosen> own =
                                choose(receiver, started, busy, busy.stream().allMatch(it -> isSlow(it, foreign)))
                                        .stream()
                                        .limit(room)
                                        .toList();
                        perServer.add(lane.server(), own.size());
                        perWorkspace.add(lane.workspace(), own.size());
                        chosen.addAll(own);
                    }
                },
                (waiting, cause) -> giveUp(new Chosen(waiting.receiver(), null), cause));
        foreignAttemptsSince = foreign;
        return !chosen.isEmpty() && start(chosen) < chosen.size();
    }

    private List<Waiting> waitingInTurn() {
        List<Waiting> waiting = new ArrayList<>();
        Isolation.each(
                queue.receivers(),
                receiver -> waiting.add(new Waiting(receiver, lane(receiver))),
                (receiver, cause) -> giveUp(new Chosen(receiver, null), cause));
        return workspaceTurns.inOrder(
                channelTurns.inOrder(waiting, it -> it.receiver().channel().serial()), Waiting::lane);
    }

    /** Records what has finished. A message stays under way until that is on disk, so a failing database repeats nothing. */
    void settle() {
        List<Finished> finished = List.copyOf(unrecorded);
        if (finished.isEmpty()) {
            return;
        }
        Isolation.inBatches(
                finished,
                batch -> update(handle -> batch.forEach(it -> Attempts.record(handle, it.taken(), it.attempt()))),
                (it, cause) -> {
                    LOG.error(
                            "Delivery {} could be recorded only in part",
                            it.taken().first().id(),
                            cause);
                    update(handle -> Attempts.record(handle, it.taken().first().serial(), it.attempt()));
                });
        for (Finished it : finished) {
            DeliveryQueue.Entry first = it.taken().first();
            String name = it.taken().receiver().channel().spec().name();
            SendResult result = it.attempt().result();
            if (result.disposition() == SendResult.Disposition.FAILED) {
                LOG.warn("Delivery {} to channel {} failed: {}", first.id(), name, result.error());
            } else if (it.attempt().retryAt() != null && first.attempts() == 0) {
                LOG.warn("Channel {} will be tried again: {}", name, result.error());
            }
            unrecorded.remove();
            underWay.remove(first.serial());
        }
    }

    /** For a server that is stopping: sends what is due and waits for the answers. A failure is only logged. */
    public void close() {
        Loop.every(Duration.ZERO, "sending the last alerts", () -> {
                    work();
                    Loop.drain(Sender.DEADLINE, () -> {
                        settle();
                        return idle();
                    });
                })
                .runOnce();
    }

    public boolean idle() {
        return underWay.isEmpty();
    }

    /** Whether another server is sending it. A lone server's marks are left over from before a restart. */
    private boolean isForeign(DeliveryQueue.Entry entry, Map<String, Long> watched, Map<String, Long> foreign) {
        String mark = entry.sender();
        if (mark == null || !database.isShared()) {
            return false;
        }
        long since = watched.getOrDefault(mark, time.steadyMillis());
        foreign.put(mark, since);
        return time.steadyMillis() - since < ABANDONED_AFTER_MILLIS;
    }

    /** @param slow whether all that are under way have been so for a while */
    private List<Chosen> choose(
            DeliveryQueue.Receiver receiver,
            List<DeliveryQueue.Entry> started,
            List<DeliveryQueue.Entry> busy,
            boolean slow) {
        Instant now = time.now();
        boolean failing = started.stream().anyMatch(DeliveryQueue.Entry::holdsQueue);
        int room = Math.min(
                allowance(receiver), (failing ? 1 : receiver.type().limits().perChannel()) - busy.size());
        if (room <= 0 || started.stream().anyMatch(it -> it.holdsQueue() && it.isResting(now))) {
            return List.of();
        }
        boolean digests = receiver.type().deliveryMode() == ChannelType.DeliveryMode.DIGEST;
        List<DeliveryQueue.Entry> waiting = digests ? List.of() : queue.next(receiver);
        boolean backlog = waiting.size() == DeliveryQueue.LOOKAHEAD;
        if (!backlog && !slow) {
            return List.of();
        }
        List<Chosen> chosen = Stream.concat(
                        started.stream().filter(it -> !busy.contains(it) && !it.isResting(now)), waiting.stream())
                .sorted(Comparator.<DeliveryQueue.Entry>comparingLong(it -> backlog ? -it.priority() : 0)
                        .thenComparingLong(DeliveryQueue.Entry::serial))
                .limit(backlog ? room : 1)
                .map(entry -> new Chosen(receiver, entry))
                .toList();
        return chosen.isEmpty() && digests && digestIsDue(receiver, now) ? List.of(new Chosen(receiver, null)) : chosen;
    }

    private boolean isSlow(DeliveryQueue.Entry busy, Map<String, Long> foreign) {
        UnderWay own = underWay.get(busy.serial());
        long since = own == null ? requireNonNull(foreign.get(busy.sender())) : own.since();
        return time.steadyMillis() - since >= SLOW_AFTER_MILLIS;
    }

    private boolean digestIsDue(DeliveryQueue.Receiver receiver, Instant now) {
        return queue.gathered(receiver)
                .filter(it -> DeliveryTiming.digestIsDue(it.oldest(), it.alone(), receiver.lastDigest(), now))
                .filter(it -> !(it.moreRedirectsLikely() && DeliveryTiming.awaitsFirstChecks(it.oldest(), now)))
                .isPresent();
    }

    private int allowance(DeliveryQueue.Receiver receiver) {
        int perMinute = receiver.type().limits().perMinute();
        return perMinute == 0
                ? Integer.MAX_VALUE
                : rates.computeIfAbsent(
                                receiver.channel().serial(), serial -> new RateLimit(perMinute, time.steadyMillis()))
                        .available(time.steadyMillis());
    }

    /** Returns how many were sent. */
    private int start(List<Chosen> chosen) {
        List<MessagePacker.Taken> sent = new ArrayList<>();
        Isolation.inBatches(
                chosen,
                batch -> {
                    List<MessagePacker.Taken> taken = write(handle -> batch.stream()
                            .flatMap(it -> {
                                MessagePacker packer = new MessagePacker(handle, it.receiver(), time.now());
                                return (it.entry() == null ? packer.takeDigest() : packer.take(it.entry())).stream();
                            })
                            .toList());
                    taken.forEach(this::send);
                    sent.addAll(taken);
                },
                this::giveUp);
        return sent.size();
    }

    /** Fails a message that cannot be put together; without an entry, all that waits for the receiver. */
    private void giveUp(Chosen chosen, Throwable cause) {
        DeliveryQueue.Receiver receiver = chosen.receiver();
        LOG.error(
                "A message to channel {} could not be put together",
                receiver.channel().spec().name(),
                cause);
        Attempts.Attempt attempt = Attempts.Attempt.last(Attempts.INTERNAL_FAILURE, time.now());
        update(handle -> {
            DeliveryQueue.asMessages(handle, receiver, chosen.entry()).stream()
                    .filter(message -> !underWay.containsKey(message))
                    .forEach(message -> Attempts.record(handle, message, attempt));
        });
        Isolation.each(
                List.of(receiver.channel()),
                channel -> update(handle -> ChannelHealth.note(handle, channel, attempt)),
                (channel, again) -> LOG.error(
                        "The failure of channel {} could not be announced",
                        channel.spec().name(),
                        again));
    }

    private void update(Consumer<Handle> work) {
        write(handle -> {
            work.accept(handle);
            return true;
        });
    }

    /** Beside the storing of results, which a backlog of alerts would otherwise hold up. */
    @CanIgnoreReturnValue
    private <T> T write(Function<Handle, T> work) {
        return database.writeAlongside(handle -> {
            AdvisoryLock.EVENTS.take(handle);
            return work.apply(handle);
        });
    }

    private void send(MessagePacker.Taken taken) {
        Optional.ofNullable(rates.get(taken.receiver().channel().serial())).ifPresent(RateLimit::use);
        Lane lane = lane(taken.receiver());
        workspaceTurns.served(lane);
        channelTurns.served(taken.receiver().channel().serial());
        underWay.put(taken.first().serial(), new UnderWay(lane, time.steadyMillis()));
        var unused = sender.send(taken.outgoing()).thenAccept(result -> {
            unrecorded.add(new Finished(taken, Attempts.judge(taken, result, time.now())));
            wake.run();
        });
    }

    private static Lane lane(DeliveryQueue.Receiver receiver) {
        AlertChannel channel = receiver.channel();
        String server = channel.damage() == null
                ? channel.spec().settings().destination().authority()
                : channel.id();
        return new Lane(receiver.type().code() + " " + server, channel.workspace());
    }
}
