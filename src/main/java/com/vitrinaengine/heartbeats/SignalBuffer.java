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
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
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
        /** Not stored yet. It will be once the database works, unless the server stops first. */
        KEPT,
        /** Not stored, and there is no room to keep it. */
        REFUSED
    }

    private record QueuedSignal(Signal signal, CompletableFuture<Receipt> receipt) {}

    SignalBuffer(Heartbeats heartbeats) {
        this.heartbeats = heartbeats;
        storing.start();
    }

    /** Never blocks. The future always completes normally. */
    synchronized CompletableFuture<Receipt> add(Signal signal) {
        QueuedSignal previous = latestByToken.get(signal.token());
        // A job that pings often, or tries again, would otherwise fill the buffer.
        if (previous != null && previous.receipt().isDone() && signal.repeats(previous.signal())) {
            waiting.remove(previous);
        }
        if (waiting.size() >= CAPACITY) {
            return CompletableFuture.completedFuture(Receipt.REFUSED);
        }
        QueuedSignal added = new QueuedSignal(signal, new CompletableFuture<>());
        waiting.add(added);
        latestByToken.put(signal.token(), added);
        arrived.signal();
        return added.receipt().completeOnTimeout(Receipt.KEPT, ANSWER_WITHIN.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Stores every signal that is waiting now. Throws if the database fails. */
    void store() {
        synchronized (storeLock) {
            List<QueuedSignal> all = snapshot();
            try {
                List<QueuedSignal> known = new ArrayList<>();
                Lists.partition(all, BATCH).forEach(part -> known.addAll(withoutUnknown(part)));
                for (List<QueuedSignal> batch : Lists.partition(known, BATCH)) {
                    heartbeats.receive(Lists.transform(batch, QueuedSignal::signal));
                    finish(batch, Receipt.STORED);
                }
            } finally {
                all.forEach(it -> it.receipt().complete(Receipt.KEPT));
            }
        }
    }

    /** For each monitor with an unstored end of a run, whether the latest such end is a failure. It reads the database. */
    Map<Long, Boolean> unstoredFailures() {
        Map<String, Boolean> byToken = new HashMap<>();
        snapshot().stream()
                .map(QueuedSignal::signal)
                .filter(signal -> signal.type() == Signal.Type.END)
                .forEach(signal -> byToken.put(signal.token(), signal.failure() != null));
        Map<Long, Boolean> byMonitor = new HashMap<>();
        heartbeats
                .monitorsOf(byToken.keySet())
                .forEach((token, monitor) -> byMonitor.put(monitor, byToken.getOrDefault(token, false)));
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

    private List<QueuedSignal> withoutUnknown(List<QueuedSignal> batch) {
        Set<String> known = heartbeats
                .monitorsOf(batch.stream().map(it -> it.signal().token()).collect(Collectors.toSet()))
                .keySet();
        Predicate<QueuedSignal> isKnown = it -> known.contains(it.signal().token());
        finish(batch.stream().filter(isKnown.negate()).toList(), Receipt.UNKNOWN_TOKEN);
        return batch.stream().filter(isKnown).toList();
    }

    private void finish(List<QueuedSignal> done, Receipt receipt) {
        synchronized (this) {
            for (QueuedSignal it : done) {
                waiting.remove(it);
                latestByToken.remove(it.signal().token(), it);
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
