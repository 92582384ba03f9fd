package com.vitrinaengine.heartbeats;

import com.vitrinaengine.api.ApiRouter;
import com.vitrinaengine.api.MonitorRoutes;
import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.passive.PassiveService;
import com.vitrinaengine.runtime.Loop;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import com.vitrinaengine.web.monitors.KindPanel;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.server.Handler;

/** Receives the signals of heartbeats, and watches their deadlines. */
public final class HeartbeatService implements PassiveService {
    private static final long REST_MILLIS = 1000;

    private final Context context;
    private final SignalBuffer signals;
    private final Loop mainLoop;
    private final HeartbeatPages heartbeatPages;

    public HeartbeatService(Context context, PingTokens tokens) {
        this.context = context;
        heartbeatPages = new HeartbeatPages(tokens, context.queries());
        Heartbeats heartbeats = new Heartbeats(context.database(), tokens, context.alertsQueued(), context.time());
        signals = new SignalBuffer(heartbeats);
        mainLoop = new Loop("watching heartbeats", () -> {
            // First, so that no job is taken to have missed a deadline while its signal waits in memory.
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
        heartbeatPages.register(pages, api, monitorRoutes);
    }

    @Override
    public KindPanel panel(PageRequest request, MonitorWithStatus monitor) {
        return heartbeatPages.panel(request, monitor);
    }

    @Override
    public Map<Long, Boolean> unstoredFailures() {
        return signals.unstoredFailures();
    }

    @Override
    public void close() {
        signals.close();
    }
}
