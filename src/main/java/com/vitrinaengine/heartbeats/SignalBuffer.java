package com.vitrinaengine.heartbeats;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import com.vitrinaengine.runtime.Loop;
import com.vitrinaengine.runtime.Wakeup;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * The signals that are waiting to be stored. A batch of them shares one transaction. While the database fails they
 * stay here with their own times, so that a job's failure is not lost.
 */
final class SignalBuffer implements AutoCloseable {
    /** A job waits no longer than this for its answer. Many give up after five seconds. */
    private static final Duration ANSWER_WITHIN = Duration.ofSeconds(4);

    private static final int BATCH = 2000;
    private static final int CAPACITY = 50_000;
    /** Lets a batch fill, so that a flood does not keep the database from the checks. */
    private static final long REST_MILLIS = 20;

    private final Heartbeats heartbeats;
    private final PingTokens tokens;
    private final Wakeup arrived = new Wakeup();
    private final Loop storing = new Loop("storing signals", arrived, this::storeAndRest);
    /** Held while signals are being stored, so that none is stored twice. */
    private final Object storeLock = new Object();

    // These are guarded by this object's lock.
    private final Set<QueuedSignal> waiting = new LinkedHashSet<>();
    private final Map<String, QueuedSignal> latestByToken = new HashMap<>();

    enum Receipt {
        STORED,
        UNKNOWN_TOKEN,
        /** The token is known, but not what follows it. */
        UNKNOWN_ENDING,
        /** The heartbeat counts only POST. */
        NEEDS_POST,
        /** Not stored yet. It will be once the database works, unless the server stops first. */
        KEPT,
        /** Not stored, and there is no room to keep it. */
        REFUSED
    }

    private record QueuedSignal(Ping ping, CompletableFuture<Receipt> receipt) {}

    /** A ping that counts, with what it means to its heartbeat. */
    private record Accepted(QueuedSignal queued, Signal signal, long monitor) {}

    SignalBuffer(Heartbeats heartbeats, PingTokens tokens) {
        this.tokens = tokens;
        this.heartbeats = heartbeats;
        storing.start();
    }

    /** Never blocks. The future always completes normally. */
    synchronized CompletableFuture<Receipt> add(Ping ping) {
        QueuedSignal previous = latestByToken.get(ping.likeliest().token());
        // A job that pings often, or tries again, would otherwise fill the buffer.
        if (previous != null && previous.receipt().isDone() && ping.repeats(previous.ping())) {
            waiting.remove(previous);
        }
        if (waiting.size() >= CAPACITY) {
            return CompletableFuture.completedFuture(Receipt.REFUSED);
        }
        QueuedSignal added = new QueuedSignal(ping, new CompletableFuture<>());
        waiting.add(added);
        latestByToken.put(ping.likeliest().token(), added);
        arrived.signal();
        return added.receipt().completeOnTimeout(Receipt.KEPT, ANSWER_WITHIN.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Stores every signal that is waiting now. Throws if the database fails. */
    void store() {
        synchronized (storeLock) {
            List<QueuedSignal> all = snapshot();
            try {
                for (List<Accepted> batch : Lists.partition(accepted(all), BATCH)) {
                    heartbeats.receive(Lists.transform(batch, Accepted::signal));
                    finish(Lists.transform(batch, Accepted::queued), Receipt.STORED);
                }
            } finally {
                all.forEach(it -> it.receipt().complete(Receipt.KEPT));
            }
        }
    }

    /** For each monitor with an unstored end of a run, whether the latest such end is a failure. It reads the database. */
    Map<Long, Boolean> unstoredFailures() {
        Map<Long, Boolean> byMonitor = new HashMap<>();
        accepted(snapshot()).stream()
                .filter(it -> it.signal().type() == Signal.Type.END)
                .forEach(it -> byMonitor.put(it.monitor(), it.signal().failure() != null));
        return byMonitor;
    }

    @Override
    public void close() {
        storing.stop();
        Loop.every(Duration.ZERO, "storing the last signals", this::store).runOnce();
    }

    private long storeAndRest() {
        store();
        if (!isEmpty()) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(REST_MILLIS));
        }
        return 60_000;
    }

    /** The pings that count, in their order. The others are answered, and leave the buffer. */
    private List<Accepted> accepted(List<QueuedSignal> all) {
        List<Accepted> accepted = new ArrayList<>();
        for (List<QueuedSignal> batch : Lists.partition(all, BATCH)) {
            Map<String, PingTokens.Owner> owners = tokens.ownersOf(
                    batch.stream().flatMap(it -> it.ping().tokens()).collect(Collectors.toSet()));
            batch.forEach(queued -> accept(queued, owners).ifPresent(accepted::add));
        }
        return accepted;
    }

    private Optional<Accepted> accept(QueuedSignal queued, Map<String, PingTokens.Owner> owners) {
        Ping ping = queued.ping();
        Receipt refusal = owners.containsKey(ping.firstSegment()) ? Receipt.UNKNOWN_ENDING : Receipt.UNKNOWN_TOKEN;
        for (Signal signal : ping.meanings()) {
            PingTokens.Owner owner = owners.get(signal.token());
            if (owner == null) {
                continue;
            }
            if (ping.byPost() || !owner.postOnly()) {
                return Optional.of(new Accepted(queued, signal, owner.monitor()));
            }
            refusal = Receipt.NEEDS_POST;
            break;
        }
        finish(List.of(queued), refusal);
        return Optional.empty();
    }

    private void finish(List<QueuedSignal> done, Receipt receipt) {
        synchronized (this) {
            for (QueuedSignal it : done) {
                waiting.remove(it);
                latestByToken.remove(it.ping().likeliest().token(), it);
            }
        }
        done.forEach(it -> it.receipt().complete(receipt));
    }

    private synchronized List<QueuedSignal> snapshot() {
        return List.copyOf(waiting);
    }

    private synchronized boolean isEmpty() {
        return waiting.isEmpty();
    }
}
