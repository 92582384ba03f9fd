package com.vitrinaengine.domains;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.check.Facts;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.PassiveMonitors;
import com.vitrinaengine.monitors.PassiveMonitors.PassiveMonitor;
import com.vitrinaengine.monitors.PassiveMonitors.PassiveResult;
import com.vitrinaengine.monitors.PassiveMonitors.PassiveVerdict;
import com.vitrinaengine.monitors.SetAside;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Isolation;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates the monitors of domains by their registry's stored answer: every ten minutes, and when an answer arrives.
 *
 * @param refusal gives the opt-out or the robots.txt rule that stops the lookups of a domain, or null
 */
record DomainEvaluator(Database database, Function<Target, @Nullable Fault> refusal, Runnable alertsQueued, Time time) {
    private static final int BATCH = 500;
    private static final Duration EVALUATE_EVERY = Duration.ofMinutes(10);

    /** Returns whether more may be due. */
    boolean evaluateDue() {
        return evaluateEach(handle -> PassiveMonitors.due(handle, DomainCheck.ID, time.nowAsStored(), BATCH), false)
                == BATCH;
    }

    void evaluateAfterReply(String url) {
        evaluateEach(handle -> PassiveMonitors.byUrl(handle, url), true);
    }

    /**
     * Returns how many monitors the query found. A monitor that cannot be evaluated is set aside.
     *
     * @param query run again in each transaction, since a monitor may have been changed meanwhile
     */
    @CanIgnoreReturnValue
    private int evaluateEach(Function<Handle, List<PassiveMonitor>> query, boolean newReply) {
        List<Long> serials =
                database.read(query).stream().map(PassiveMonitor::serial).toList();
        if (serials.isEmpty()) {
            return 0;
        }
        Isolation.inBatches(
                serials,
                batch -> database.update(handle -> {
                    Set<Long> inBatch = Set.copyOf(batch);
                    evaluate(
                            handle,
                            query.apply(handle).stream()
                                    .filter(it -> inBatch.contains(it.serial()))
                                    .toList(),
                            newReply);
                }),
                (serial, cause) ->
                        database.update(handle -> SetAside.afterFailure(handle, serial, cause, time.nowAsStored())));
        alertsQueued.run();
        return serials.size();
    }

    private void evaluate(Handle handle, List<PassiveMonitor> found, boolean newReply) {
        Instant now = time.nowAsStored();
        Instant dueAt = now.plus(EVALUATE_EVERY);
        List<PassiveMonitor> monitors = PassiveMonitors.withoutDamaged(handle, found, now);
        List<String> urls =
                Lists.transform(monitors, it -> it.monitor().spec().url().toString());
        DomainTables tables = new DomainTables(handle);
        tables.addMissing(urls, now);
        Map<String, DomainLookup> lookups = tables.byUrl(urls);
        List<PassiveResult> results = new ArrayList<>();
        for (PassiveMonitor passive : monitors) {
            Monitor monitor = passive.monitor();
            String url = monitor.spec().url().toString();
            DomainLookup lookup = lookups.getOrDefault(url, DomainLookup.unasked(now));
            Optional<Registration> registration = lookup.registrationFor(passive.checkedSince(), now);
            Fault refused = refusal.apply(monitor.spec().url());
            if (refused != null) {
                // The domain stays out of the line, so that not even the list of registries is fetched for it.
                tables.postpone(url, Comparators.max(lookup.nextAt(), dueAt.plus(RegistryQueue.LEASE)));
                PassiveVerdict verdict =
                        PassiveVerdict.of(refused.reason(), refused.message(), Facts.NONE, Timings.NOTHING_SENT);
                results.add(new PassiveResult(monitor, verdict, false, dueAt, null, null, now));
            } else if (registration.isEmpty()) {
                PassiveVerdict verdict =
                        PassiveVerdict.pending(Phrase.of("It is waiting for its turn at the registry."));
                results.add(new PassiveResult(monitor, verdict, false, dueAt, null, null, now));
            } else {
                Registration.Judgement judged = registration
                        .get()
                        .judge(
                                DomainName.ofUrl(url),
                                DomainCheck.expiresOn(monitor.spec().check()),
                                now);
                PassiveVerdict verdict =
                        PassiveVerdict.of(judged.reason(), judged.message(), judged.facts(), Timings.NOTHING_SENT);
                results.add(new PassiveResult(
                        monitor, verdict, newReply, dueAt, lookup.nextAt(), judged.unknownOkUntil(), now));
            }
        }
        PassiveMonitors.record(handle, results, now);
    }
}
