package com.vitrinaengine.bench;

import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Evaluation;
import com.vitrinaengine.core.check.HostAddresses;
import com.vitrinaengine.core.check.Observation;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.SiteCertificate;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.core.robots.RobotsReading;
import com.vitrinaengine.core.schedule.Lateness;
import com.vitrinaengine.core.schedule.SlotPhase;
import com.vitrinaengine.probes.RemoteProbe;
import com.vitrinaengine.probes.agent.ServerClient;
import com.vitrinaengine.probes.protocol.ProbeProtocol;
import com.vitrinaengine.probes.protocol.WireObservation;
import java.net.InetAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Speaks the real protocol, and answers each assignment once its slot has come, without asking any site. */
final class SimulatedProbe {
    private static final InetAddress ADDRESS = InetAddress.getLoopbackAddress();
    private static final SiteCertificate CERTIFICATE = new SiteCertificate(
            "site.test",
            "Test Issuer",
            Instant.EPOCH,
            Instant.parse("2100-01-01T00:00:00Z"),
            "0".repeat(32),
            null,
            List.of());
    private static final int BATCH = 2000;

    private final ServerClient server;
    private final Predicate<ProbeProtocol.ProbeRequest> fails;
    private final Queue<ProbeProtocol.Assignment> due = new PriorityBlockingQueue<>(
            BATCH, Comparator.comparingLong(it -> it.request().slot()));
    private final BlockingQueue<ProbeProtocol.Report> dropped = new LinkedBlockingQueue<>();
    private final List<ProbeProtocol.Report> spool = new ArrayList<>();

    SimulatedProbe(ServerClient server, Predicate<ProbeProtocol.ProbeRequest> fails) {
        this.server = server;
        this.fails = fails;
    }

    void start(ScheduledExecutorService threads) {
        repeat(threads, this::pull);
        repeat(threads, this::upload);
    }

    /** What arrives too late for its slot is reported as dropped, as by a real probe. */
    private Void pull() throws ServerClient.Away {
        ProbeProtocol.Work work;
        do {
            work = server.pull(RemoteProbe.Condition.WORKING);
            for (ProbeProtocol.Assignment it : work.assignments()) {
                if (it.request().forRobots()
                        || System.currentTimeMillis() <= it.request().slot() + SlotPhase.TOLERANCE) {
                    due.add(it);
                } else {
                    dropped.add(new ProbeProtocol.Report(it.batch(), it.index(), null, null, null));
                }
            }
        } while (work.mayHaveMore());
        return null;
    }

    private Void upload() throws ServerClient.Away {
        for (boolean full = true; full; spool.clear()) {
            dropped.drainTo(spool, BATCH - spool.size());
            while (spool.size() < BATCH
                    && !due.isEmpty()
                    && due.element().request().slot() <= System.currentTimeMillis()) {
                spool.add(answer(due.remove()));
            }
            full = spool.size() == BATCH;
            if (!spool.isEmpty()) {
                server.upload(spool);
            }
        }
        return null;
    }

    private ProbeProtocol.Report answer(ProbeProtocol.Assignment it) {
        if (it.request().forRobots()) {
            return new ProbeProtocol.Report(
                    it.batch(),
                    it.index(),
                    null,
                    null,
                    new ProbeProtocol.WireRobotsHop(
                            "", RobotsReading.Attempt.READ, null, ADDRESS.getHostAddress(), false, 1));
        }
        int wait = ThreadLocalRandom.current().nextInt(3000);
        int status = fails.test(it.request()) ? 500 : 200;
        Evaluation evaluation = new Evaluation(
                status == 200 ? null : Reason.UNEXPECTED_STATUS,
                Phrase.of("The site answered {0}.", status),
                status,
                null,
                null);
        return new ProbeProtocol.Report(
                it.batch(),
                it.index(),
                WireObservation.of(new Observation(
                        Instant.ofEpochMilli(it.request().slot()),
                        ADDRESS,
                        HostAddresses.UNKNOWN,
                        new Timings(0, 200, 450, wait, wait + 700),
                        CERTIFICATE,
                        null,
                        List.of(evaluation),
                        null)),
                Lateness.NONE,
                null);
    }

    private static void repeat(ScheduledExecutorService threads, Callable<Void> step) {
        var unused = threads.scheduleWithFixedDelay(
                () -> {
                    try {
                        step.call();
                    } catch (Exception e) {
                        System.err.println("A probe: " + e.getMessage());
                    }
                },
                0,
                400,
                TimeUnit.MILLISECONDS);
    }
}
