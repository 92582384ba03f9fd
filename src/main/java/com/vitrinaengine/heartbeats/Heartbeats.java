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
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.results.PassiveMonitors;
import com.vitrinaengine.results.PassiveMonitors.PassiveMonitor;
import com.vitrinaengine.results.PassiveMonitors.PassiveResult;
import com.vitrinaengine.results.SetAside;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Dialect;
import com.vitrinaengine.store.Isolation;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Rows;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Applies signals to heartbeats, and evaluates the heartbeats at their deadlines. */
final class Heartbeats {
    private static final int BATCH = 1000;
    /** A signal that waited longer to be stored is recorded at its own time. A newer signal is recorded at the present time, so that it is not dated before the latest evaluation. */
    private static final Duration BACKDATE_AFTER = Duration.ofSeconds(5);

    private static final Duration EVALUATE_EVERY = Duration.ofMinutes(1);

    private final Database database;
    private final PingTokens tokens;
    private final ListeningTracker listening;
    private final Runnable alertsQueued;
    private final Time time;

    /**
     * @param pausedAt when its monitor last stopped being checked, if that is known
     * @param removedAt when its monitor was last deleted or archived, if it ever was
     */
    private record StoredState(
            HeartbeatState state, @Nullable Instant pausedAt, Instant removedAt) {
        /** @param gap applies to a stored state, and so not to a heartbeat that has been added since */
        HeartbeatState upToDate(Instant since, Expectation expected, @Nullable ListeningGap gap, Instant now) {
            HeartbeatState current = gap == null ? state : gap.applyTo(state, expected);
            // A step back may have gone unnoticed, as it does while a heartbeat is deleted.
            Duration ahead = Duration.between(now, current.countsFrom());
            if (ahead.compareTo(ListeningGap.MIN_CLOCK_STEP) >= 0) {
                current = current.afterClockStep(ahead.negated(), now, expected);
            }
            current = current.withSettings(pausedAt, since, expected, now);
            // A removed heartbeat takes no signals, so the time until it came back counts as time off.
            boolean cameBack = !removedAt.isBefore(state.checkedSince()) && removedAt.isBefore(since);
            return cameBack ? current.afterTimeOff(new Period(removedAt, since), expected) : current;
        }
    }

    private record Heartbeat(Monitor monitor, Expectation expected, HeartbeatState state) {
        Heartbeat with(HeartbeatState next) {
            return new Heartbeat(monitor, expected, next);
        }

        PassiveResult result(boolean alwaysKept, Instant at, Instant now) {
            Instant deadline = state.isDown() ? null : state.deadline(expected);
            Instant soon = now.plus(EVALUATE_EVERY);
            Instant dueAt = deadline == null ? soon : Comparators.min(deadline, soon);
            return new PassiveResult(monitor, state.verdict(expected), alwaysKept, dueAt, deadline, at);
        }
    }

    Heartbeats(Database database, PingTokens tokens, Runnable alertsQueued, Time time) {
        this.database = database;
        this.tokens = tokens;
        listening = new ListeningTracker(time, database.coordination());
        this.alertsQueued = alertsQueued;
        this.time = time;
    }

    /** Evaluates the heartbeats that are due, and returns whether there may be more. */
    boolean evaluateDue() {
        if (!database.read(this::hasWork)) {
            return false;
        }
        int evaluated = database.write(handle -> {
            Instant now = time.nowAsStored();
            markListening(handle, now);
            List<PassiveMonitor> monitors = PassiveMonitors.due(handle, HeartbeatCheck.ID, now, BATCH);
            isolateFailures(handle, monitors, now, part -> evaluate(handle, part, now));
            return monitors.size();
        });
        if (evaluated > 0) {
            alertsQueued.run();
        }
        return evaluated == BATCH;
    }

    /** Stores the signals in one transaction. Each heartbeat's signals must be in the order in which they arrived. */
    void receive(List<Signal> signals) {
        ListMultimap<String, Signal> byToken = Multimaps.index(signals, Signal::token);
        boolean anyAlert = database.write(handle -> {
            Instant now = time.nowAsStored();
            markListening(handle, now);
            ListMultimap<Long, Signal> byMonitor = ArrayListMultimap.create();
            PingTokens.monitorsOf(handle, byToken.keySet())
                    .forEach((token, monitor) -> byMonitor.putAll(monitor, byToken.get(token)));
            AtomicBoolean queued = new AtomicBoolean();
            Consumer<List<PassiveMonitor>> applying =
                    part -> queued.compareAndSet(false, apply(handle, part, byMonitor, now));
            // A damaged state is dropped and the signals are applied again, since they alone tell the job's state.
            Isolation.inSavepoints(
                    handle, PassiveMonitors.bySerial(handle, byMonitor.keySet()), applying, (monitor, cause) -> {
                        forgetState(handle, monitor, now);
                        isolateFailures(
                                handle, PassiveMonitors.bySerial(handle, List.of(monitor.serial())), now, applying);
                    });
            return queued.get();
        });
        if (anyAlert) {
            alertsQueued.run();
        }
    }

    private void evaluate(Handle handle, List<PassiveMonitor> monitors, Instant now) {
        List<Heartbeat> evaluated = load(handle, monitors, null, now).stream()
                .map(it -> it.with(it.state().evaluatedAt(now, it.expected())))
                .toList();
        save(handle, evaluated);
        PassiveMonitors.record(
                handle, evaluated.stream().map(it -> it.result(false, now, now)).toList(), now);
    }

    /** Returns whether there is anything to deliver. */
    private boolean apply(
            Handle handle, List<PassiveMonitor> monitors, ListMultimap<Long, Signal> signals, Instant now) {
        List<Heartbeat> changed = new ArrayList<>();
        List<PassiveResult> results = new ArrayList<>();
        ListMultimap<Long, Run> runsOver = ArrayListMultimap.create();
        for (Heartbeat stored : load(handle, monitors, null, now)) {
            List<Run> runs = runsOver.get(stored.monitor().serial());
            Heartbeat heartbeat = stored;
            for (Signal signal : signals.get(stored.monitor().serial())) {
                int runsBefore = runs.size();
                heartbeat = heartbeat.with(heartbeat.state().after(signal, heartbeat.expected(), runs::add));
                if (stored.monitor().isChecked()) {
                    Instant at = signal.at().isBefore(now.minus(BACKDATE_AFTER)) ? signal.at() : now;
                    boolean endedARun = signal.type() == Signal.Type.END && runs.size() > runsBefore;
                    results.add(heartbeat.result(endedARun, at, now));
                }
            }
            changed.add(heartbeat);
        }
        save(handle, changed);
        RunLog.append(handle, runsOver);
        return PassiveMonitors.record(handle, results, now);
    }

    /** A heartbeat for which the work throws is set aside and loses its state, so that its next signal starts it afresh. */
    private static void isolateFailures(
            Handle handle, List<PassiveMonitor> monitors, Instant now, Consumer<List<PassiveMonitor>> work) {
        Isolation.inSavepoints(handle, monitors, work, (monitor, cause) -> {
            forgetState(handle, monitor, now);
            Phrase why = Phrase.of(
                    "What was stored of this heartbeat is damaged, so Vitrina cannot tell whether its job is on time. Its next signal mends that, and so does saving its settings.");
            SetAside.monitor(handle, monitor.serial(), why, cause, now);
        });
    }

    private static void forgetState(Handle handle, PassiveMonitor monitor, Instant now) {
        long serial = monitor.serial();
        handle.execute("UPDATE heartbeats SET state = NULL WHERE monitor = ?", serial);
        handle.execute("UPDATE passive_monitors SET since = ? WHERE monitor = ?", now.toEpochMilli(), serial);
    }

    private boolean hasWork(Handle handle) {
        Instant now = time.nowAsStored();
        return listening.needsMark(handle, now)
                || !PassiveMonitors.due(handle, HeartbeatCheck.ID, now, 1).isEmpty();
    }

    /** Marks that signals can be received, and applies any time off or clock step since the last mark to every heartbeat. */
    private void markListening(Handle handle, Instant now) {
        listening.gapUntil(handle, now).ifPresent(gap -> {
            for (List<Long> part : Lists.partition(ListeningTracker.heartbeats(handle), BATCH)) {
                isolateFailures(
                        handle,
                        PassiveMonitors.bySerial(handle, part),
                        now,
                        monitors -> save(handle, load(handle, monitors, gap, now)));
            }
            handle.execute(
                    "UPDATE passive_monitors SET due_at = ? WHERE kind = ? AND due_at IS NOT NULL",
                    now.toEpochMilli(),
                    HeartbeatCheck.ID);
        });
        listening.mark(handle);
    }

    /** Leaves out, and sets aside, the heartbeats whose settings are damaged. */
    private List<Heartbeat> load(Handle handle, List<PassiveMonitor> all, @Nullable ListeningGap gap, Instant now) {
        List<PassiveMonitor> monitors = PassiveMonitors.withoutDamaged(handle, all, now);
        List<Long> serials = Lists.transform(monitors, PassiveMonitor::serial);
        Map<Long, StoredState> states = ImmutableMap.copyOf(handle.select(
                        "SELECT h.monitor, h.state, u.paused_at, m.deleted_at FROM heartbeats h JOIN passive_monitors u ON u.monitor = h.monitor JOIN monitors m ON m.serial = h.monitor WHERE h.state IS NOT NULL AND h.monitor "
                                + Dialect.of(handle).inNumbers(),
                        serials.toString())
                .map((row, context) -> Map.entry(
                        row.getLong("monitor"),
                        new StoredState(
                                Json.STORED.readValue(row.getString("state"), HeartbeatState.class),
                                Columns.instantOrNull(row, "paused_at"),
                                Columns.instant(row, "deleted_at"))))
                .list());
        tokens.createMissing(
                handle,
                serials.stream().filter(serial -> !states.containsKey(serial)).toList());
        return monitors.stream()
                .map(passive -> {
                    Expectation expected =
                            Expectation.of(passive.monitor().spec().check());
                    StoredState stored = states.get(passive.serial());
                    HeartbeatState state = stored == null
                            ? HeartbeatState.fresh(passive.checkedSince(), expected)
                            : stored.upToDate(passive.checkedSince(), expected, gap, now);
                    return new Heartbeat(passive.monitor(), expected, state);
                })
                .toList();
    }

    private static void save(Handle handle, Collection<Heartbeat> heartbeats) {
        Rows.write(
                handle,
                "UPDATE heartbeats SET state = ? WHERE monitor = ?",
                heartbeats,
                it -> Rows.of(
                        Json.STORED.writeValueAsString(it.state()), it.monitor().serial()));
    }
}
