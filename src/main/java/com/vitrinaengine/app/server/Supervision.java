package com.vitrinaengine.app.server;

import com.vitrinaengine.alerting.delivery.DirectAlerts;
import com.vitrinaengine.alerting.delivery.Sender;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.passive.PassiveService;
import com.vitrinaengine.runtime.HealthCheck;
import com.vitrinaengine.runtime.Loop;
import com.vitrinaengine.scheduling.Scheduler;
import com.vitrinaengine.supervisor.FirstWorkspace;
import com.vitrinaengine.supervisor.Restarts;
import com.vitrinaengine.supervisor.Sensor;
import com.vitrinaengine.supervisor.Supervisor;
import com.vitrinaengine.supervisor.Watchdog;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Wires the supervisor, the watchdog and the notice of restarts to what they watch. */
public final class Supervision {
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final Duration FIVE_SECONDS = Duration.ofSeconds(5);

    final Restarts restarts;
    final Supervisor supervisor;
    final @Nullable Watchdog watchdog;
    private final DirectAlerts alerts;
    private final List<Loop> loops;

    /** @param health notices a stall sooner than the sensors announce it */
    record Supervised(
            Scheduler scheduler, List<PassiveService> passiveServices, HealthCheck health, List<Sensor> sensors) {
        Map<Long, Boolean> unstoredFailures() {
            Map<Long, Boolean> all = new HashMap<>();
            passiveServices.forEach(service -> all.putAll(service.unstoredFailures()));
            return all;
        }
    }

    Supervision(UseCases app, Sender sender, Supervised supervised, Path data, @Nullable WebUrl watchdogUrl) {
        Scheduler scheduler = supervised.scheduler();
        restarts = new Restarts(app.database, app.time);
        alerts = new DirectAlerts(app.database, sender);
        supervisor = new Supervisor(
                supervised.sensors(),
                new FirstWorkspace(app.database, app.channels, supervised::unstoredFailures),
                scheduler::unstoredVerdictsOfFirstWorkspace,
                alerts,
                data,
                app.time);
        watchdog = watchdogUrl == null
                ? null
                : new Watchdog(
                        watchdogUrl,
                        sender.egress(),
                        () -> supervisor.isAllWell()
                                && supervised.health().problem().isEmpty()
                                && !scheduler.offline(),
                        app.time);
        loops = List.of(
                Loop.every(FIVE_SECONDS, "reading the operator's channels", supervisor::readAhead),
                Loop.every(SECOND, "supervising", this::supervise),
                Loop.every(FIVE_SECONDS, "recording its own state", () -> {
                    supervisor.record();
                    restarts.follow();
                }));
    }

    List<Loop> loops() {
        return loops;
    }

    /** Whether no request of the supervisor or to the watchdog is under way. */
    public boolean idle() {
        return alerts.idle() && (watchdog == null || watchdog.idle());
    }

    private void supervise() {
        supervisor.readSensors();
        if (watchdog != null) {
            watchdog.callIfDue();
        }
    }
}
