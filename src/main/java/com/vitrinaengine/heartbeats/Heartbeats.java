package com.vitrinaengine.heartbeats;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.state.Period;
import com.vitrinaengine.monitors.SetAside;
import com.vitrinaengine.monitors.UnscheduledMonitors;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Isolation;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Rows;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Stores heartbeats' signals, and watches their deadlines. */
public final class Heartbeats {
    private static final int BATCH = 1000;
    /** A signal that waited longer is recorded at its own time. One that waited less might be dated before the latest look. */
    private static final Duration KEPT_LONG = Duration.ofSeconds(5);

    private static final Duration LOOK_EVERY = Duration.ofMinutes(1);

    private final Database database;
    private final PingTokens tokens;
    private final Listening listening;
    private final Runnable alertsQueued;
    private final Time time;

    /** @param deletedAt when its monitor was last deleted, if it ever was */
    private record Stored(HeartbeatState state, Instant deletedAt) {
        /** A deleted heartbeat takes no signals, so the time until it was restored counts as time off. */
        HeartbeatState restoredAt(Instant since, Expectation expected) {
            boolean restored = !deletedAt.isBefore(state.since()) && deletedAt.isBefore(since);
            return restored ? state.afterTimeOff(new Period(deletedAt, since), expected) : state;
        }
    }

    private record Heartbeat(UnscheduledMonitors.Entry entry, Expectation expected, HeartbeatState state) {
        Heartbeat with(HeartbeatState next) {
            return new Heartbeat(entry, expected, next);
        }

        UnscheduledMonitors.Report report(boolean news, Instant now) {
            Instant deadline = state.isDown() ? null : state.deadline(expected);
            Instant soon = now.plus(LOOK_EVERY);
            return new UnscheduledMonitors.Report(
                    entry.monitor(),
                    state.verdict(expected),
                    news,
                    deadline == null ? soon : Comparators.min(deadline, soon),
                    deadline,
                    null);
        }
    }

    public Heartbeats(Database database, PingTokens tokens, Runnable alertsQueued, Time time) {
        this.database = database;
        this.tokens = tokens;
        listening = new Listening(time, database.isShared());
        this.alertsQueued = alertsQueued;
        this.time = time;
    }

    /** Judges those that are due, and returns whether there may be more. */
    public boolean watch() {
        if (!database.read(this::hasWork)) {
            return false;
        }
        int judged = database.write(handle -> {
            Instant now = now();
            listen(handle, now);
            List<UnscheduledMonitors.Entry> entries = UnscheduledMonitors.due(handle, HeartbeatCheck.ID, now, BATCH);
            eachAlone(handle, entries, now, part -> judge(handle, part, now));
            return entries.size();
        });
        if (judged > 0) {
            alertsQueued.run();
        }
        return judged == BATCH;
    }

    /** The serials of the heartbeats that these tokens belong to, by token. */
    Map<String, Long> monitorsOf(Set<String> pingTokens) {
        return database.read(handle -> PingTokens.monitorsOf(handle, pingTokens));
    }

    /** Stores the signals in one transaction. Those of each heartbeat must be in the order in which they arrived. */
    void receive(List<Signal> signals) {
        ListMultimap<String, Signal> byToken = Multimaps.index(signals, Signal::token);
        boolean anyAlert = database.write(handle -> {
            Instant now = now();
            listen(handle, now);
            ListMultimap<Long, Signal> byMonitor = ArrayListMultimap.create();
            PingTokens.monitorsOf(handle, byToken.keySet())
                    .forEach((token, monitor) -> byMonitor.putAll(monitor, byToken.get(token)));
            AtomicBoolean any = new AtomicBoolean();
            Consumer<List<UnscheduledMonitors.Entry>> applying =
                    part -> any.compareAndSet(false, apply(handle, part, byMonitor, now));
            // A signal says how its job stands, and so is all that a heartbeat with a damaged state needs.
            Isolation.inSavepoints(
                    handle, UnscheduledMonitors.bySerial(handle, byMonitor.keySet()), applying, (entry, cause) -> {
                        forgetState(handle, entry, now);
                        eachAlone(
                                handle,
                                UnscheduledMonitors.bySerial(
                                        handle, List.of(entry.monitor().serial())),
                                now,
                                applying);
                    });
            return any.get();
        });
        if (anyAlert) {
            alertsQueued.run();
        }
    }

    private void judge(Handle handle, List<UnscheduledMonitors.Entry> entries, Instant now) {
        List<Heartbeat> judged = load(handle, entries, now).stream()
                .map(it -> it.with(it.state().judgedAt(now, it.expected())))
                .toList();
        save(handle, judged);
        UnscheduledMonitors.record(
                handle, judged.stream().map(it -> it.report(false, now)).toList(), now);
    }

    /** Returns whether there is anything to deliver. */
    private boolean apply(
            Handle handle, List<UnscheduledMonitors.Entry> entries, ListMultimap<Long, Signal> signals, Instant now) {
        List<Heartbeat> changed = new ArrayList<>();
        List<UnscheduledMonitors.Report> reports = new ArrayList<>();
        for (Heartbeat stored : load(handle, entries, now)) {
            Heartbeat heartbeat = stored;
            for (Signal signal : signals.get(stored.entry().monitor().serial())) {
                heartbeat = heartbeat.with(heartbeat.state().after(signal, heartbeat.expected()));
                if (stored.entry().monitor().isChecked()) {
                    UnscheduledMonitors.Report report = heartbeat.report(signal.type() == Signal.Type.END, now);
                    reports.add(signal.at().isBefore(now.minus(KEPT_LONG)) ? report.asOf(signal.at()) : report);
                }
            }
            changed.add(heartbeat);
        }
        save(handle, changed);
        return UnscheduledMonitors.record(handle, reports, now);
    }

    /** A heartbeat for which the work throws is set aside and loses its state, so that its next signal starts it afresh. */
    private static void eachAlone(
            Handle handle,
            List<UnscheduledMonitors.Entry> entries,
            Instant now,
            Consumer<List<UnscheduledMonitors.Entry>> work) {
        Isolation.inSavepoints(handle, entries, work, (entry, cause) -> {
            forgetState(handle, entry, now);
            SetAside.monitor(
                    handle,
                    entry.monitor().serial(),
                    Phrase.of(
                            "What was stored of this heartbeat is damaged, so Vitrina cannot tell whether its job is on time. Its next signal mends that, and so does saving its settings."),
                    cause,
                    now);
        });
    }

    private static void forgetState(Handle handle, UnscheduledMonitors.Entry entry, Instant now) {
        long serial = entry.monitor().serial();
        handle.execute("UPDATE heartbeats SET state = NULL WHERE monitor = ?", serial);
        handle.execute("UPDATE unscheduled_monitors SET since = ? WHERE monitor = ?", now.toEpochMilli(), serial);
    }

    private boolean hasWork(Handle handle) {
        Instant now = now();
        return listening.needsMark(handle, now)
                || !UnscheduledMonitors.due(handle, HeartbeatCheck.ID, now, 1).isEmpty();
    }

    /** Marks that signals can be taken, and tells every heartbeat of any time off or step of the clock since the last mark. */
    private void listen(Handle handle, Instant now) {
        listening.gapUntil(handle, now).ifPresent(gap -> {
            for (List<Long> part : Lists.partition(Listening.heartbeats(handle), BATCH)) {
                eachAlone(
                        handle,
                        UnscheduledMonitors.bySerial(handle, part),
                        now,
                        entries -> save(handle, load(handle, entries, gap, now)));
            }
            handle.execute(
                    "UPDATE unscheduled_monitors SET due_at = ? WHERE kind = ? AND due_at IS NOT NULL",
                    now.toEpochMilli(),
                    HeartbeatCheck.ID);
        });
        listening.mark(handle);
    }

    private List<Heartbeat> load(Handle handle, List<UnscheduledMonitors.Entry> all, Instant now) {
        return load(handle, all, null, now);
    }

    /**
     * Leaves out, and sets aside, those whose settings are damaged.
     *
     * @param gap applies to what was stored before it, and not to a heartbeat that has been added or resumed since
     */
    private List<Heartbeat> load(
            Handle handle, List<UnscheduledMonitors.Entry> all, Listening.@Nullable Gap gap, Instant now) {
        List<UnscheduledMonitors.Entry> entries = UnscheduledMonitors.withoutDamaged(handle, all, now);
        List<Long> serials = Lists.transform(entries, it -> it.monitor().serial());
        Map<Long, Stored> states = ImmutableMap.copyOf(handle.select(
                        "SELECT h.monitor, h.state, m.deleted_at FROM heartbeats h JOIN monitors m ON m.serial = h.monitor WHERE h.state IS NOT NULL AND h.monitor "
                                + Dialect.of(handle).inNumbers(),
                        serials.toString())
                .map((row, context) -> Map.entry(
                        row.getLong("monitor"),
                        new Stored(
                                Json.STORED.readValue(row.getString("state"), HeartbeatState.class),
                                Columns.instant(row, "deleted_at"))))
                .list());
        tokens.provide(
                handle,
                serials.stream().filter(serial -> !states.containsKey(serial)).toList());
        return entries.stream()
                .map(entry -> {
                    Expectation expected = Expectation.of(entry.monitor().spec().check());
                    Stored stored = states.get(entry.monitor().serial());
                    if (stored == null) {
                        return new Heartbeat(entry, expected, HeartbeatState.fresh(entry.since(), expected));
                    }
                    HeartbeatState state = stored.restoredAt(entry.since(), expected);
                    state = gap == null ? state : gap.applyTo(state, expected);
                    return new Heartbeat(entry, expected, state.withSettings(entry.since(), expected, now));
                })
                .toList();
    }

    private static void save(Handle handle, Collection<Heartbeat> heartbeats) {
        Rows.write(
                handle,
                "UPDATE heartbeats SET state = ? WHERE monitor = ?",
                heartbeats,
                it -> Rows.of(
                        Json.STORED.writeValueAsString(it.state()),
                        it.entry().monitor().serial()));
    }

    private Instant now() {
        return time.now().truncatedTo(ChronoUnit.MILLIS);
    }
}
