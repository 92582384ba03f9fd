package com.vitrinaengine.probes.agent;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.check.Job;
import com.vitrinaengine.check.robots.RobotsFetcher;
import com.vitrinaengine.core.Clocks;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Observation;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.net.HostTarget;
import com.vitrinaengine.core.schedule.Lateness;
import com.vitrinaengine.core.schedule.NetworkWatch;
import com.vitrinaengine.core.schedule.SlotPhase;
import com.vitrinaengine.core.schedule.SlotWheel;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.net.exchange.MinimumGap;
import com.vitrinaengine.net.exchange.Request;
import com.vitrinaengine.probes.RemoteProbe;
import com.vitrinaengine.probes.protocol.ProbeProtocol;
import com.vitrinaengine.probes.protocol.ProbeProtocol.Assignment;
import com.vitrinaengine.probes.protocol.ProbeProtocol.Report;
import com.vitrinaengine.probes.protocol.ProbeProtocol.WireRobotsHop;
import com.vitrinaengine.probes.protocol.ProbeProtocol.Work;
import com.vitrinaengine.probes.protocol.WireObservation;
import com.vitrinaengine.store.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A remote probe: it pulls signed assignments, makes each in its slot or not at all, and uploads its observations. */
public final class ProbeAgent implements NetworkWatch.Listener<Report> {
    private static final Logger LOG = LoggerFactory.getLogger(ProbeAgent.class);
    private static final int MAX_BATCH = 2000;
    private static final int MAX_BATCH_BYTES = 2 << 20;
    private static final long MAX_REST_MILLIS = 250;

    /** The most results that may wait for upload, which is as many as fit in this heap. */
    public static final int MAX_SPOOLED =
            (int) Math.min(200_000, Runtime.getRuntime().maxMemory() / 8000);

    private static final Fault UNKNOWN_SETTING = new Fault(
            Reason.PROBE_FAULT,
            "The probe does not know one of this monitor's settings. Upgrade it to the server's release.");

    private final ServerClient serverClient;
    private final Egress egress;
    private final RelayedOptOuts optOuts;
    private final RobotsFetcher robots;
    private final Time time;
    private final int maxSpooled;
    private final NetworkWatch<Report> networkWatch = new NetworkWatch<>(false, this);
    private final Queue<DueAssignment> due =
            new PriorityBlockingQueue<>(100, Comparator.comparingLong(DueAssignment::steady));
    private final AtomicInteger underWay = new AtomicInteger();

    private final Queue<Report> spool = new LinkedBlockingQueue<>();

    private volatile boolean offline;
    private volatile boolean clockOff;
    private String lastLoggedSubject = "";

    /** @param steady its slot by the steady clock, so that a step of this machine's wall clock cannot move it */
    private record DueAssignment(long steady, Assignment assignment) {}

    /**
     * @param optOuts the list that {@code egress} obeys
     * @param maxSpooled with this many results waiting, the probe stops asking for work, so the server gives its checks to other locations
     */
    public ProbeAgent(ServerClient serverClient, Egress egress, RelayedOptOuts optOuts, Time time, int maxSpooled) {
        this.maxSpooled = maxSpooled;
        this.serverClient = serverClient;
        this.time = time;
        this.egress = egress;
        this.optOuts = optOuts;
        robots = new RobotsFetcher(egress);
    }

    /** Asks for work, and returns whether more may be waiting. Throws {@link InvalidInput} if the server refuses this probe for good. */
    @CanIgnoreReturnValue
    public boolean pull() {
        if (spool.size() >= maxSpooled) {
            logOnChange("full", "The server is not taking results, so no more checks are made until it does.");
            return false;
        }
        Instant before = time.now();
        Work work;
        try {
            work = serverClient.pull(
                    clockOff
                            ? RemoteProbe.Condition.CLOCK_OFF
                            : offline ? RemoteProbe.Condition.NO_NETWORK : RemoteProbe.Condition.WORKING);
        } catch (ServerClient.Away e) {
            logOnChange("away", e.getMessage() + ". Results are kept until a server answers.");
            return false;
        }
        SlotWheel.Moment now = SlotWheel.Moment.of(time);
        Duration error = Clocks.error(before, Instant.ofEpochMilli(work.now()), Instant.ofEpochMilli(now.wall()));
        clockOff = Clocks.isOff(error);
        if (clockOff) {
            logOnChange(
                    "clock",
                    "This machine's clock is " + Clocks.describe(error)
                            + " the server's, so the probe stands down. Turn on time synchronisation.");
            return false;
        }
        logOnChange("working", "Connected, and taking turns.");
        if (!work.assignments().isEmpty()) {
            optOuts.relay(requireNonNullElse(work.optedOut(), Set.of()));
        }
        for (Assignment assignment : work.assignments()) {
            long wait =
                    assignment.request().forRobots() ? 0 : assignment.request().slot() - now.wall();
            due.add(new DueAssignment(now.steady() + wait, assignment));
        }
        return work.mayHaveMore();
    }

    /** Starts the assignments that are due, and returns the milliseconds until the next. */
    public long start() {
        while (!due.isEmpty() && due.element().steady() <= time.steadyMillis()) {
            DueAssignment next = due.remove();
            execute(next.assignment(), next.steady());
        }
        return due.isEmpty()
                ? MAX_REST_MILLIS
                : Math.min(MAX_REST_MILLIS, due.element().steady() - time.steadyMillis());
    }

    /** Reports stay in the spool until the server has confirmed them. The server counts a repeated report once. */
    public void upload() {
        synchronized (networkWatch) {
            networkWatch.tick(time.steadyMillis());
        }
        boolean more = !spool.isEmpty();
        while (more) {
            List<Report> batch = nextBatch();
            try {
                serverClient.upload(batch);
            } catch (ServerClient.Away e) {
                return;
            } catch (ServerClient.Rejected e) {
                LOG.error("The server will not take {}: {}", Phrase.count(batch.size(), "result"), e.getMessage());
            }
            batch.forEach(report -> spool.remove());
            more = spool.size() >= batch.size();
        }
    }

    public int underWay() {
        return underWay.get();
    }

    /** Whether every assignment has been done and uploaded. */
    public boolean idle() {
        return due.isEmpty() && underWay.get() == 0 && spool.isEmpty();
    }

    @Override
    public void release(Report report, boolean probeWasOffline) {
        if (probeWasOffline) {
            Instant at = Instant.ofEpochMilli(requireNonNull(report.seen()).at());
            WireObservation unknown = WireObservation.of(Observation.nothingSent(at, Fault.PROBE_OFFLINE));
            spool.add(new Report(report.batch(), report.index(), unknown, report.lateness(), null));
        } else {
            spool.add(report);
        }
    }

    @Override
    public void changed(boolean nowOffline) {
        offline = nowOffline;
        LOG.warn("The probe {}.", nowOffline ? "has lost its network" : "has its network again");
    }

    /** @param slot by the steady clock */
    private void execute(Assignment assignment, long slot) {
        ProbeProtocol.ProbeRequest asked = assignment.request();
        Duration startWithin = Duration.ofMillis(slot + SlotPhase.TOLERANCE - time.steadyMillis());
        Report dropped = new Report(assignment.batch(), assignment.index(), null, null, null);
        if (startWithin.isNegative()) {
            spool.add(dropped);
            return;
        }
        Job job = asked.job();
        Request request = job.request().plusHeaders(assignment.identity());
        // Ignoring a setting that this release does not know could report a broken site as up.
        if (!asked.twins().stream()
                .flatMap(given -> given.keySet().stream())
                .allMatch(CheckKinds.of(job.target())::has)) {
            Observation refused = Observation.impossible(time.now(), job.twins().size(), UNKNOWN_SETTING);
            report(assignment, job.target(), refused, null);
            return;
        }
        AtomicReference<Lateness> lateness = new AtomicReference<>();
        underWay.incrementAndGet();
        CompletableFuture<Void> done = asked.forRobots()
                ? robots.hop(request.paced(startWithin, null))
                        .thenApply(hop -> hop.map(WireRobotsHop::of).orElse(null))
                        .thenAccept(
                                hop -> spool.add(new Report(assignment.batch(), assignment.index(), null, null, hop)))
                : job.with(request.paced(startWithin, new MinimumGap(slot, asked.hold(), lateness::set)))
                        .run(egress)
                        .thenAccept(seen -> seen.ifPresentOrElse(
                                observation -> report(assignment, job.target(), observation, lateness.get()),
                                () -> spool.add(dropped)));
        var unused = done.whenComplete((nothing, error) -> underWay.decrementAndGet());
    }

    /** The report goes through the network watch, which holds back failures that a lost network could explain. */
    private void report(Assignment assignment, HostTarget url, Observation seen, @Nullable Lateness lateness) {
        synchronized (networkWatch) {
            networkWatch.observe(
                    new Report(assignment.batch(), assignment.index(), WireObservation.of(seen), lateness, null),
                    url.origin(),
                    seen.address() == null ? assignment.network() : NetworkWatch.networkOf(seen.address()),
                    NetworkWatch.Contact.in(seen),
                    time.steadyMillis());
        }
    }

    private List<Report> nextBatch() {
        List<Report> batch = new ArrayList<>();
        long size = 0;
        for (Report report : spool) {
            if (batch.size() == MAX_BATCH || size > MAX_BATCH_BYTES) {
                break;
            }
            batch.add(report);
            size += Json.MAPPER.writeValueAsBytes(report).length;
        }
        return batch;
    }

    private void logOnChange(String subject, String message) {
        if (!subject.equals(lastLoggedSubject)) {
            lastLoggedSubject = subject;
            LOG.info("{}", message);
        }
    }
}
