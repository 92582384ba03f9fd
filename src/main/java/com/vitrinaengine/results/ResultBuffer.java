package com.vitrinaengine.results;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.vitrinaengine.core.Histogram;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.store.Database;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * The one path from a check to the database, for the built-in probe and remote probes alike: all waiting results are
 * written in one transaction. While the database fails, the built-in probe's checks wait here. A remote probe keeps its
 * own results until they are stored.
 *
 * @param <T> a finished check, which has a result for each monitor that shares it
 */
public final class ResultBuffer<T> {
    private static final int BATCH = 4000;

    /** A child's alert waits for its parent's result, so within a batch it must not matter which answer came first. */
    private static final Comparator<UnstoredResult> ORDER_OF_STARTING = Comparator.comparingLong(
                    UnstoredResult::sequence)
            .thenComparing(entry -> entry.result().at())
            .thenComparingLong(UnstoredResult::monitor);

    private final int capacity = (int) Math.min(500_000, Runtime.getRuntime().maxMemory() / 4000);
    private final Database database;
    private final Time time;
    private final BiConsumer<T, Consumer<UnstoredResult>> judge;
    private final Histogram writeTimes;
    private final Runnable alertsQueued;
    private final AtomicInteger reserved = new AtomicInteger();
    private final Queue<Upload> uploads = new ConcurrentLinkedQueue<>();

    /** Taken from only under this object's lock, which is held while a batch is written. */
    private final Queue<T> ready = new ConcurrentLinkedQueue<>();

    private record Upload(Function<Handle, List<UnstoredResult>> entries, CompletableFuture<Boolean> stored) {}

    /** @param judge gives a check's results to the consumer */
    public ResultBuffer(
            Database database,
            Time time,
            BiConsumer<T, Consumer<UnstoredResult>> judge,
            Histogram writeTimes,
            Runnable alertsQueued) {
        this.database = database;
        this.time = time;
        this.judge = judge;
        this.writeTimes = writeTimes;
        this.alertsQueued = alertsQueued;
    }

    /** Takes room for a check that will be {@link #add added}. Returns false if the buffer is full. Never blocks. */
    public boolean reserve() {
        return reserved.getAndUpdate(count -> Math.min(capacity, count + 1)) < capacity;
    }

    public void add(T check) {
        ready.add(check);
    }

    /** How many checks have reserved room and are not stored yet. */
    public int size() {
        return reserved.get();
    }

    /** The checks that have been added and are not stored yet, as a live view that takes no lock. */
    public Collection<T> unstored() {
        return Collections.unmodifiableCollection(ready);
    }

    /**
     * Returns once a remote probe's results are stored, and throws if the database fails. Uploads that arrive while a
     * batch is being written share the next batch.
     *
     * @param entries called within the transaction
     */
    public void storeUpload(Function<Handle, List<UnstoredResult>> entries) {
        Upload upload = new Upload(entries, new CompletableFuture<>());
        uploads.add(upload);
        synchronized (this) {
            if (!upload.stored().isDone()) {
                writeBatch(handle -> {});
            }
        }
        try {
            upload.stored().join();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw e;
        }
    }

    /** @param alsoWrite run first in the same transaction */
    public synchronized void writeBatch(Consumer<Handle> alsoWrite) {
        List<Upload> remote =
                Stream.generate(uploads::poll).takeWhile(Objects::nonNull).toList();
        try {
            write(ready.stream().limit(BATCH).toList(), remote, alsoWrite);
            remote.forEach(upload -> upload.stored().complete(true));
        } catch (RuntimeException | Error e) {
            remote.forEach(upload -> upload.stored().completeExceptionally(e));
            throw e;
        }
    }

    private void write(List<T> batch, List<Upload> remote, Consumer<Handle> alsoWrite) {
        List<UnstoredResult> entries = new ArrayList<>(batch.size());
        batch.forEach(check -> judge.accept(check, entries::add));
        entries.sort(ORDER_OF_STARTING);
        long began = System.nanoTime();
        boolean anyEvent = database.writeAlongside(handle -> {
            alsoWrite.accept(handle);
            remote.forEach(upload -> entries.addAll(upload.entries().apply(handle)));
            return !entries.isEmpty() && ResultRecorder.record(handle, entries, time.now());
        });
        if (!entries.isEmpty()) {
            writeTimes.add(System.nanoTime() - began);
        }
        batch.forEach(check -> ready.remove());
        reserved.addAndGet(-batch.size());
        if (anyEvent) {
            alertsQueued.run();
        }
    }
}
