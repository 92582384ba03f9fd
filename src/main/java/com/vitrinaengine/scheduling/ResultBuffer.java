package com.vitrinaengine.scheduling;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import com.vitrinaengine.alerting.event.Event;
import com.vitrinaengine.alerting.routing.AlertRouter;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Observation;
import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.core.schedule.NetworkWatch;
import com.vitrinaengine.core.schedule.SlotWheel;
import com.vitrinaengine.core.state.EventType;
import com.vitrinaengine.monitors.ResultRecorder;
import com.vitrinaengine.probes.Location;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Isolation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one path from a check to the database, for the built-in probe and remote ones alike: whatever is waiting is written
 * in one transaction. While the database fails, the built-in probe's results wait in a bounded buffer with their own
 * times; what does not fit is counted, and shows as time not observed. A remote probe keeps its own until they are stored.
 */
final class ResultBuffer implements NetworkWatch.Listener<ResultBuffer.Check> {
    private static final Logger LOG = LoggerFactory.getLogger(ResultBuffer.class);
    private static final int BATCH = 4000;
    private static final long ALIVE_EVERY_MILLIS = 5000;

    /** A child's alert waits for its parent's result, and so within a batch it must not matter which answer came first. */
    private static final Comparator<ResultRecorder.Entry> ORDER_OF_STARTING = Comparator.comparingLong(
                    ResultRecorder.Entry::sequence)
            .thenComparing(entry -> entry.result().at())
            .thenComparingLong(ResultRecorder.Entry::monitor);

    private final int capacity = (int) Math.min(500_000, Runtime.getRuntime().maxMemory() / 4000);
    private final Database database;

    private final Time time;
    private final Counters counters;
    private final Runnable alertsQueued;
    private final NetworkWatch<Check> networkWatch;
    private final Queue<Check> arrived = new ConcurrentLinkedQueue<>();
    private final AtomicInteger waiting = new AtomicInteger();
    /** The latest check of each target that did not fit. It is never stored, and only tells what is failing meanwhile. */
    private final Map<ScheduledTarget, Check> overflow = new ConcurrentHashMap<>();

    private final Queue<Upload> uploads = new ConcurrentLinkedQueue<>();

    // These are changed under this object's lock, which is held while a batch is written.
    private final Queue<Check> released = new ConcurrentLinkedQueue<>();
    private final List<Event> notices = new ArrayList<>();
    private volatile boolean offline;
    private long aliveUntil;

    /** @param endedAt by the steady clock */
    record Check(PlannedCheck planned, long sequence, Observation seen, long endedAt) {}

    private record Upload(Function<Handle, List<ResultRecorder.Entry>> entries, CompletableFuture<Boolean> stored) {}

    ResultBuffer(Database database, Time time, Counters counters, boolean offline, Runnable alertsQueued) {
        this.database = database;

        this.time = time;
        this.counters = counters;
        this.offline = offline;
        this.alertsQueued = alertsQueued;
        aliveUntil = time.steadyMillis();

        networkWatch = new NetworkWatch<>(offline, this);
    }

    /** Never blocks. */
    void accept(Check check) {
        if (waiting.incrementAndGet() <= capacity) {
            arrived.add(check);
        } else {
            waiting.decrementAndGet();
            counters.lostResults.increment();
            overflow.put(check.planned().target(), check);
        }
    }

    /**
     * Returns once a remote probe's results are stored, and throws if the database fails. Uploads that arrive while a
     * batch is being written share the next one.
     *
     * @param entries called within the transaction
     */
    void store(Function<Handle, List<ResultRecorder.Entry>> entries) {
        Upload upload = new Upload(entries, new CompletableFuture<>());
        uploads.add(upload);
        synchronized (this) {
            if (!upload.stored().isDone()) {
                writeBatch();
            }
        }
        try {
            upload.stored().join();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw e;
        }
    }

    void knowNetwork(long network) {
        synchronized (networkWatch) {
            networkWatch.know(network);
        }
    }

    int waiting() {
        return waiting.get();
    }

    /**
     * For each monitor of a workspace whose latest check has not been stored, its name if the check failed. It takes no
     * lock, since the writer may be stuck with it.
     */
    Map<Long, Optional<String>> unstoredVerdicts(long workspace) {
        Map<Long, Optional<String>> latest = new HashMap<>();
        for (Check check : Iterables.concat(released, arrived, overflow.values())) {
            forEachEntry(check, (scheduled, entry) -> {
                Outcome outcome = entry.result().outcome();
                if (scheduled.workspace == workspace && outcome != Outcome.UNKNOWN) {
                    latest.put(scheduled.monitor, Optional.ofNullable(outcome == Outcome.DOWN ? scheduled.name : null));
                }
            });
        }
        return latest;
    }

    boolean offline() {
        return offline;
    }

    /** @param last whether the server is stopping, so that nothing may be held back */
    synchronized void flush(boolean last) {
        synchronized (networkWatch) {
            for (Check check = arrived.poll(); check != null; check = arrived.poll()) {
                scheduled(check);
            }
            networkWatch.tick(time.steadyMillis());
            if (last) {
                networkWatch.drain();
            }
        }
        while (!released.isEmpty() || !notices.isEmpty() || time.steadyMillis() > aliveUntil - ALIVE_EVERY_MILLIS / 2) {
            writeBatch();
        }
    }

    private void scheduled(Check check) {
        Origin origin = check.planned().target().origin;
        NetworkWatch.Contact contact =
                check.planned().instead() == null ? NetworkWatch.Contact.in(check.seen()) : NetworkWatch.Contact.NONE;
        networkWatch.tick(check.endedAt());
        networkWatch.observe(
                check, origin.key.toString(), NetworkWatch.networkOf(origin.address), contact, check.endedAt());
    }

    @Override
    public void release(Check check, boolean ours) {
        released.add(
                ours
                        ? new Check(
                                check.planned(),
                                check.sequence(),
                                Observation.nothingSent(check.seen().at(), Fault.PROBE_OFFLINE),
                                check.endedAt())
                        : check);
    }

    @Override
    public void changed(boolean nowOffline) {
        offline = nowOffline;
        Phrase message = nowOffline
                ? Phrase.of(
                        "The probe has lost its network. Until it is back, sites that it cannot reach count as not observed.")
                : Phrase.of("The probe has its network again.");
        LOG.warn("{}", message);
        notices.add(ProbeWatcher.notice(Location.LOCAL, nowOffline, message, time.now()));
    }

    private void writeBatch() {
        List<Upload> remote =
                Stream.generate(uploads::poll).takeWhile(Objects::nonNull).toList();
        try {
            write(released.stream().limit(BATCH).toList(), remote);
            remote.forEach(upload -> upload.stored().complete(true));
        } catch (RuntimeException | Error e) {
            remote.forEach(upload -> upload.stored().completeExceptionally(e));
            throw e;
        }
    }

    /** A monitor whose check cannot be judged gets no result, and is announced once it is overdue. */
    private static void forEachEntry(Check check, BiConsumer<ScheduledMonitor, ResultRecorder.Entry> action) {
        PlannedCheck planned = check.planned();
        Isolation.each(
                planned.shares(),
                share -> action.accept(
                        share.scheduled(),
                        share.entry(
                                planned.target().url.toString(),
                                planned.location(),
                                check.sequence(),
                                check.seen(),
                                planned.job().request().timeout())),
                (share, cause) -> LOG.error(
                        "A check of {} could not be judged",
                        planned.target().url.origin(),
                        cause));
    }

    private void write(List<Check> batch, List<Upload> remote) {
        List<ResultRecorder.Entry> entries = new ArrayList<>(batch.size());
        batch.forEach(check -> forEachEntry(check, (scheduled, entry) -> entries.add(entry)));
        entries.sort(ORDER_OF_STARTING);
        SlotWheel.Moment now = SlotWheel.Moment.of(time);
        SlotWheel.Moment until =
                new SlotWheel.Moment(now.wall() + ALIVE_EVERY_MILLIS, now.steady() + ALIVE_EVERY_MILLIS);
        boolean markAlive = now.steady() > aliveUntil - ALIVE_EVERY_MILLIS / 2;
        long began = System.nanoTime();
        Function<Handle, Boolean> work = handle -> {
            if (markAlive && !database.isShared()) {
                ScheduleRows.markAlive(handle, until);
            }
            // Each replica's built-in probe would otherwise report the same lost network.
            AlertRouter.route(
                    handle,
                    notices.stream()
                            .filter(notice -> ScheduleRows.markOffline(handle, notice.type() == EventType.PROBE_DOWN))
                            .toList(),
                    time.now());
            remote.forEach(upload -> entries.addAll(upload.entries().apply(handle)));
            return (!entries.isEmpty() && ResultRecorder.record(handle, entries, time.now())) || !notices.isEmpty();
        };
        boolean anyEvent = notices.isEmpty() ? database.writeAlongside(work) : database.write(work);
        if (!entries.isEmpty()) {
            counters.flushes.add(System.nanoTime() - began);
        }
        aliveUntil = markAlive ? time.steadyMillis() + ALIVE_EVERY_MILLIS : aliveUntil;
        notices.clear();
        batch.forEach(check -> released.remove());
        waiting.addAndGet(-batch.size());
        overflow.clear();
        if (anyEvent) {
            alertsQueued.run();
        }
    }
}
