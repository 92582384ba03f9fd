package com.vitrinaengine.domains;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Expiry;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.domains.WatchedDomains.Watch;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.passive.PassiveService;
import com.vitrinaengine.results.PassiveMonitors;
import com.vitrinaengine.results.PassiveMonitors.PassiveMonitor;
import com.vitrinaengine.results.PassiveMonitors.PassiveResult;
import com.vitrinaengine.results.PassiveMonitors.PassiveVerdict;
import com.vitrinaengine.results.SetAside;
import com.vitrinaengine.store.Isolation;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;

/** Evaluates the monitors of domains by their registry's stored answer: every ten minutes, when an answer arrives, and when a date passes. */
record DomainEvaluator(PassiveService.Context context) {
    private static final int BATCH = 500;
    private static final Duration EVALUATE_EVERY = Duration.ofMinutes(10);

    /** Returns whether more may be due. */
    boolean evaluateDue() {
        Instant now = context.time().nowAsStored();
        return evaluateEach(handle -> PassiveMonitors.due(handle, DomainCheck.ID, now, BATCH), false) == BATCH;
    }

    void evaluateAfterReply(String url) {
        evaluateEach(handle -> PassiveMonitors.byUrl(handle, url), true);
    }

    /** Shows what a person has just changed. Before the schedule is loaded the sites' refusals are not known, so the loop does that later. */
    void evaluateAfterChange(String url) {
        if (context.scheduler().gateway().isPresent()) {
            evaluateEach(handle -> PassiveMonitors.byUrl(handle, url), false);
        }
    }

    /** Returns how many monitors the query found. A monitor that cannot be evaluated is set aside. */
    @CanIgnoreReturnValue
    private int evaluateEach(Function<Handle, List<PassiveMonitor>> query, boolean newReply) {
        if (context.database().read(query).isEmpty()) {
            return 0;
        }
        int found = context.database().write(handle -> {
            Instant now = context.time().nowAsStored();
            List<PassiveMonitor> monitors = query.apply(handle);
            Isolation.inSavepoints(
                    handle,
                    monitors,
                    part -> evaluate(handle, PassiveMonitors.withoutDamaged(handle, part, now), newReply, now),
                    (monitor, cause) -> SetAside.afterFailure(handle, monitor.serial(), cause, now));
            return monitors.size();
        });
        context.alertsQueued().run();
        return found;
    }

    private void evaluate(Handle handle, List<PassiveMonitor> monitors, boolean newReply, Instant now) {

        List<String> urls =
                Lists.transform(monitors, it -> it.monitor().spec().url().toString());
        DomainTables tables = new DomainTables(handle);
        tables.addMissing(urls, now);
        Map<String, DomainLookup> lookups = tables.byUrl(urls);
        WatchedDomains watched = new WatchedDomains(handle);
        watched.addMissing(Lists.transform(monitors, it -> WatchedDomains.Key.of(it.monitor())));

        Map<WatchedDomains.Key, Watch> watches = watched.byUrl(urls);
        Map<Long, ZoneId> zones = new HashMap<>();
        List<PassiveResult> results = new ArrayList<>();
        for (PassiveMonitor passive : monitors) {
            Monitor monitor = passive.monitor();
            String url = monitor.spec().url().toString();
            DomainLookup lookup = lookups.getOrDefault(url, DomainLookup.unasked(now));
            Watch watch = watches.getOrDefault(WatchedDomains.Key.of(monitor), Watch.NEW);
            Optional<Registration> registration = lookup.registrationFor(passive.checkedSince(), now);
            Fault refused = context.scheduler().refusal(monitor.spec().url());
            PassiveVerdict verdict = PassiveVerdict.pending(Phrase.of("It is waiting for its turn at the registry."));
            Instant dueAt = now.plus(EVALUATE_EVERY);
            boolean answered = refused == null && registration.isPresent();
            if (refused != null) {
                // A refused domain is not queued for its registry, so not even the list of registries is fetched for
                // it.
                tables.postpone(url, Comparators.max(lookup.nextAt(), dueAt.plus(DomainLookup.LEASE)));
                verdict = PassiveVerdict.of(refused.reason(), refused.message(), Timings.NOTHING_SENT);
            } else if (answered) {
                LocalDate expiresOn = DomainCheck.expiresOn(monitor.spec().check());
                ZoneId zone = zones.computeIfAbsent(
                        monitor.workspace(),
                        serial -> Workspaces.bySerial(handle, serial)
                                .preferences()
                                .zone());
                verdict = new DomainVerdicts(DomainName.ofUrl(url), expiresOn, zone, now)
                        .judge(registration.orElseThrow().confirmedBy(watch));
                dueAt = nextEvaluation(verdict, zone, now);
            }
            Instant nextLookupAt = answered ? lookup.nextLookupAt(watch.requested(), now) : null;
            results.add(new PassiveResult(monitor, verdict, answered && newReply, dueAt, nextLookupAt, now));
        }
        PassiveMonitors.record(handle, results, now);
    }

    /** The verdict changes when the domain's date passes, so that is not left to the next regular evaluation. */
    private static Instant nextEvaluation(PassiveVerdict verdict, ZoneId zone, Instant now) {
        Instant regular = now.plus(EVALUATE_EVERY);
        Instant expiry = verdict.facts().domainExpiry();
        if (expiry == null) {
            return regular;
        }
        Instant passed = new Expiry(Expiry.Subject.DOMAIN, expiry).endIn(zone).plusMillis(1);
        return passed.isAfter(now) ? Comparators.min(passed, regular) : regular;
    }
}
