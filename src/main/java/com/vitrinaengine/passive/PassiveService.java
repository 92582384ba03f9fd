package com.vitrinaengine.passive;

import com.vitrinaengine.api.ApiRouter;
import com.vitrinaengine.api.MonitorRoutes;
import com.vitrinaengine.check.PassiveKind;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.Monitors;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.runtime.Loop;
import com.vitrinaengine.scheduling.Scheduler;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.web.PageRouter;
import com.vitrinaengine.web.monitors.KindPanel;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.server.Handler;

/** Runs the monitors of one {@link PassiveKind} in a server. CONTRIBUTING.md says how to add one. */
public interface PassiveService extends KindPanel.Source, AutoCloseable {
    /** @param alertsQueued to be called after results have been committed, so that their alerts are sent at once */
    record Context(
            Database database,
            Egress egress,
            Scheduler scheduler,
            Monitors monitors,
            MonitorQueries queries,
            Runnable alertsQueued,
            Time time) {}

    /** The {@link PassiveKind#id} of the kind that it runs. */
    String kindId();

    /** The loop that evaluates the monitors. The server starts it, supervises it, and stops it before the web server. */
    Loop mainLoop();

    /** {@code /healthz} fails when the main loop has ended no step for this long. */
    default Duration stalledAfter() {
        return Scheduler.STALLED_AFTER;
    }

    /** Loops that may rest for long. The supervisor announces only their failures. */
    default List<Loop> upkeepLoops() {
        return List.of();
    }

    /** Handlers that see each request before the routes do, for requests that have no session or API token. */
    default List<Handler.Wrapper> handlers() {
        return List.of();
    }

    /** Adds the kind's pages and API routes. {@code api/operations.yaml} must list the API routes. */
    default void register(PageRouter pages, ApiRouter api, MonitorRoutes monitorRoutes) {}

    /** For each monitor with a verdict that waits in memory, whether it is a failure. The supervisor reports these while the database cannot be written. */
    default Map<Long, Boolean> unstoredFailures() {
        return Map.of();
    }

    /** Whether no outgoing request is under way. */
    default boolean idle() {
        return true;
    }

    /** Called after the main loop and the web server have stopped, while the database is still open. */
    @Override
    default void close() {}
}
