package com.vitrinaengine.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.accounts.Workspace;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.alerting.ConfigStatus;
import com.vitrinaengine.alerting.queue.Deliveries;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.monitors.Filter;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.runtime.HealthCheck;
import com.vitrinaengine.scheduling.Scheduler;
import com.vitrinaengine.scheduling.slots.Counters;
import com.vitrinaengine.store.Database;
import io.javalin.http.Handler;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** /metrics. A workspace's token sees that workspace's series, and the scrape token sees the whole instance's. */
public record Metrics(
        Scheduler scheduler,
        HealthCheck health,
        Workspaces workspaces,
        MonitorQueries queries,
        Deliveries deliveries,
        ConfigStatus configStatus,
        Database database,
        Time time) {
    private static final List<String> PARAMETERS =
            Stream.concat(Stream.of("monitors"), Filter.PARAMETERS.stream()).toList();

    private static final List<String> SCRAPE_PARAMETERS =
            Stream.concat(PARAMETERS.stream(), Stream.of("workspace")).toList();

    public void register(ApiRouter router) {
        Handler guarded = router.guard(Role.VIEWER, () -> PARAMETERS, call -> serve(call, false));
        router.routes().get("/metrics", context -> {
            if (ApiCall.bearer(context).filter(router.tokens()::isScrapeToken).isPresent()) {
                ApiRouter.requireKnown(context, () -> SCRAPE_PARAMETERS);
                serve(new ApiCall(context, Actor.operator("scrape token")), true);
            } else {
                guarded.handle(context);
            }
        });
    }

    private void serve(ApiCall call, boolean wholeInstance) {
        try (MonitorMetrics monitors = new MonitorMetrics()) {
            serve(call, wholeInstance, monitors);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void serve(ApiCall call, boolean wholeInstance, MonitorMetrics monitors) throws IOException {
        long chosen = workspaces.enter(call.actor(), call.query("workspace")).workspace();
        List<Workspace> covered = workspaces.of(call.actor()).stream()
                .filter(it -> it.serial() == chosen || (wholeInstance && call.query("workspace") == null))
                .toList();
        if (call.query("monitors", Fields::flag).orElse(false)) {
            Instant now = time.now();
            for (Workspace workspace : covered) {
                Set<Long> inMaintenance = queries.inMaintenance(workspace.serial());
                String name = wholeInstance ? workspace.name() : null;
                queries.forEach(
                        workspace.serial(),
                        Filter.read(call::query),
                        it -> monitors.add(
                                it, name, inMaintenance.contains(it.monitor().serial()), now));
            }
        }
        Map<Long, Multiset<State>> states = queries.counts().byState(Lists.transform(covered, Workspace::serial));
        long pending = deliveries.pending();
        boolean rejected = configStatus.problem().isPresent();
        call.context().contentType("text/plain; version=0.0.4; charset=utf-8");
        try (PrintWriter writer = new PrintWriter(
                new BufferedWriter(new OutputStreamWriter(call.context().outputStream(), UTF_8), 1 << 16))) {
            Exposition out = new Exposition(writer);
            out.family("vitrina_monitors", "Monitors of a workspace, by state.");
            for (Workspace workspace : covered) {
                String scope = wholeInstance ? "," + Exposition.labels("workspace", workspace.name()) : "";
                Multiset<State> counts = requireNonNull(states.get(workspace.serial()));
                for (State state : State.values()) {
                    out.sample(
                            "vitrina_monitors",
                            Exposition.labels("state", Text.code(state)) + scope,
                            counts.count(state));
                }
            }
            if (call.actor().administrator()) {
                engine(out, pending);
                out.single(
                        "vitrina_config_rejected",
                        "1 while the config file is refused and the last good one runs.",
                        rejected ? 1 : 0);
            }
            monitors.write(out);
        }
    }

    private void engine(Exposition out, long pendingDeliveries) {

        Counters counters = scheduler.counters();
        out.single("vitrina_checks_total", "Checks that ended in a result.", counters.checks.sum());
        out.single(
                "vitrina_slot_lag_seconds_total",
                "Time from slot to start, summed over those checks.",
                counters.lagMillis.sum() / 1000.0);
        out.single(
                "vitrina_slots_dropped_total",
                "Slots that could not start within a second.",
                counters.droppedSlots.sum());
        out.single(
                "vitrina_slots_without_robots_total",
                "Slots passed over while robots.txt was unread.",
                counters.slotsWithoutRobots.sum());
        out.single("vitrina_robots_readings_total", "Attempts to read a robots.txt.", counters.robotsReadings.sum());
        out.single("vitrina_results_lost_total", "Results that did not fit in the buffer.", counters.lostResults.sum());
        out.single("vitrina_results_waiting", "Results that are not stored yet.", scheduler.resultsWaiting());
        out.single(
                "vitrina_requests_under_way",
                "Checks and robots.txt readings that have not ended.",
                counters.underWay.get());
        out.single("vitrina_deliveries_pending", "Alerts that are not delivered yet.", pendingDeliveries);
        out.single("vitrina_database_statements_total", "Statements given to the database.", database.statements());
        out.single(
                "vitrina_seconds_claimed_total",
                "Seconds of the schedule that this server handed out.",
                counters.claimedSeconds.sum());
        out.histogram(
                "vitrina_lock_wait_seconds",
                "How long a write waited for the database's write lock.",
                database.lockWaits());
        out.histogram(
                "vitrina_flush_seconds",
                "How long a batch of results took to store, with that wait.",
                counters.flushes);
        out.single("vitrina_urls", "Distinct URLs on the schedule.", scheduler.urls());
        out.single("vitrina_probe_offline", "1 while the probe has lost its network.", scheduler.offline() ? 1 : 0);
        out.single(
                "vitrina_stalled", "1 while /healthz fails.", health.problem().isPresent() ? 1 : 0);
        out.single(
                "vitrina_heap_used_bytes",
                "Java heap in use.",
                Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
    }
}
