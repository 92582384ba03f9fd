package com.vitrinaengine.heartbeats;

import com.vitrinaengine.passive.PassiveService;
import com.vitrinaengine.runtime.Loop;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.server.Handler;

/** Receives the signals of heartbeats, and watches their deadlines. */
public final class HeartbeatService implements PassiveService {
    private static final long REST_MILLIS = 1000;

    private final Context context;
    private final SignalBuffer signals;
    private final Loop mainLoop;

    public HeartbeatService(Context context, PingTokens tokens) {
        this.context = context;
        Heartbeats heartbeats = new Heartbeats(context.database(), tokens, context.alertsQueued(), context.time());
        signals = new SignalBuffer(heartbeats);
        mainLoop = new Loop("watching heartbeats", () -> {
            // First, so that no job is taken to have missed a deadline while its signal waits in memory.
            signals.store();
            return heartbeats.evaluateDue() ? 0 : REST_MILLIS;
        });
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
    public Map<Long, Boolean> unstoredFailures() {
        return signals.unstoredFailures();
    }

    @Override
    public void close() {
        signals.close();
    }
}
