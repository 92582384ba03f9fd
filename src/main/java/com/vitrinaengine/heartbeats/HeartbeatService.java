package com.vitrinaengine.heartbeats;

import static com.vitrinaengine.accounts.Role.EDITOR;
import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.api.ApiRouter;
import com.vitrinaengine.api.MonitorRoutes;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.monitors.PingUrls.PingUrl;
import com.vitrinaengine.passive.PassiveService;
import com.vitrinaengine.runtime.Loop;
import com.vitrinaengine.text.Units;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import com.vitrinaengine.web.monitors.KindPanel;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.server.Handler;
import org.jspecify.annotations.Nullable;

/** Receives the signals of heartbeats, watches their deadlines, and shows their ping URLs. */
public final class HeartbeatService implements PassiveService {
    private static final long REST_MILLIS = 1000;

    private final Context context;
    private final SignalBuffer signals;
    private final Loop mainLoop;
    private final PingTokens tokens;
    private final RunPages runs;

    public HeartbeatService(Context context, PingTokens tokens) {
        this.context = context;
        this.tokens = tokens;
        runs = new RunPages(new RunLog(context.database()));
        Heartbeats heartbeats = new Heartbeats(context.database(), tokens, context.alertsQueued(), context.time());
        signals = new SignalBuffer(heartbeats, tokens);
        mainLoop = new Loop("watching heartbeats", () -> {
            // Signals are stored first, so that no job is taken to have missed a deadline while its signal waits in
            // memory.
            signals.store();
            return heartbeats.evaluateDue() ? 0 : REST_MILLIS;
        });
    }

    @Override
    public String kindId() {
        return HeartbeatCheck.ID;
    }

    @Override
    public Loop mainLoop() {
        return mainLoop;
    }

    @Override
    public List<Handler.Wrapper> handlers() {
        return List.of(new PingHandler(signals, context.time()));
    }

    @Override
    public void register(PageRouter pages, ApiRouter api, MonitorRoutes monitorRoutes) {
        MonitorQueries queries = context.queries();
        new PingUrlPages(tokens, queries).register(pages);
        api.forRole(Role.VIEWER)
                .get(
                        "/monitors/{id}/runs",
                        call -> runs.documents(
                                call,
                                queries.get(call.workspace(), call.id()).monitor(),
                                context.time().now()));
        api.forRole(EDITOR).post("/monitors/{id}/ping-url", call -> {
            MonitorWithStatus found = queries.get(call.workspace(), call.id());
            tokens.replace(call.actor(), found.monitor(), call.body());
            return monitorRoutes.document(call, found);
        });
    }

    @Override
    public KindPanel panel(PageRequest request, MonitorWithStatus shown) {
        Monitor monitor = shown.monitor();
        Instant now = request.now();
        // Absent if the monitor has become another kind since it was read.
        PingUrl ping = tokens.of(List.of(monitor)).getOrDefault(monitor.serial(), new PingUrl("", null, null));
        return new KindPanel(
                        PingUrlPages.card(request, monitor, ping),
                        new KindPanel.Figure(
                                t("Last signal"),
                                ping.lastSignal() == null ? "–" : t("{0} ago", Units.between(ping.lastSignal(), now)),
                                describeRun(
                                        ping.runningSince(),
                                        shown.status().latest().latency(),
                                        now)),
                        false,
                        t("Deadline in"),
                        new KindPanel.TimeLabels(t("Run time"), t("Run time")),
                        "7d")
                .withResults(runs.table(request, monitor));
    }

    @Override
    public Map<Long, Boolean> unstoredFailures() {
        return signals.unstoredFailures();
    }

    @Override
    public void close() {
        signals.close();
    }

    private static String describeRun(@Nullable Instant runningSince, @Nullable Double lastRunMillis, Instant now) {
        if (runningSince != null) {
            return t("Running for {0}", Units.between(runningSince, now));
        }
        return lastRunMillis == null ? "" : t("It ran for {0}", Units.millis(lastRunMillis));
    }
}
