package com.vitrinaengine.simulation;

import com.google.common.collect.Iterables;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.app.ServerParts;
import com.vitrinaengine.core.Durations;
import com.vitrinaengine.runtime.Loop;
import com.vitrinaengine.store.Database;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Runs Vitrina's loops on the virtual clock, and restarts it, steps its clock and fills its disk. */
final class Machine {
    /** Checks start at their exact slots. The other loops run once a round at most, which is what makes a run cheap. */
    static final int ROUND_SECONDS = 5;

    /** In real time. Less than Vitrina would wait for a silent server, so that work which is stuck behind one fails the run. */
    private static final Duration PATIENCE = Duration.ofSeconds(25);

    private static final String DELIVERING = "delivering alerts";
    private static final List<String> SCHEDULING =
            List.of("matching robots.txt", "scheduling monitors", "starting checks", "claiming slots");
    private static final List<String> EVERY_ROUND =
            List.of("storing results", "watching heartbeats", "watching domains", DELIVERING);

    private final ServerFixture fixture;
    private final Model model;
    private final World world;
    private final Timeline timeline;
    private final Map<Loop, Long> restingUntil = new HashMap<>();
    private ServerParts server;
    private FullDisk fullDisk;

    Machine(ServerFixture fixture, Model model, World world, Timeline timeline) {
        this.fixture = fixture;
        this.model = model;
        this.world = world;
        this.timeline = timeline;
    }

    /** With the shortest retention, so that history expires when days pass. */
    void start() {
        fixture.start("--keep-results", "1h", "--keep-hourly", "1d", "--keep-daily", "1d");
        server = new ServerParts(fixture);
    }

    Database database() {
        return server.database();
    }

    /** Lets time pass, with only the loops that a result needs on its way to a channel. */
    void run(int seconds) {
        for (int i = 0; i < seconds; i += ROUND_SECONDS) {
            passARound();
            EVERY_ROUND.forEach(name -> runToRest(loop(name)));
        }
    }

    /** Lets time pass, and in its last round runs all the loops. */
    void runWithUpkeep(int seconds) {
        run(seconds - ROUND_SECONDS);
        passARound();
        server.loops().stream()
                .filter(it -> !EVERY_ROUND.contains(it.toString())
                        && !SCHEDULING.contains(it.toString())
                        && !it.toString().equals("tidying history"))
                .forEach(this::runToRest);
        settle();
    }

    /** Lets Vitrina take in a change: runs the schedule's loops and those of a round, until nothing more happens. */
    void settle() {
        long readings;
        do {
            readings = fixture.scheduler().counters().robotsReadings.sum();
            SCHEDULING.forEach(name -> runToRest(loop(name)));
        } while (readings != fixture.scheduler().counters().robotsReadings.sum());
        EVERY_ROUND.forEach(name -> runToRest(loop(name)));
    }

    /** Runs one loop, with the clock standing still, until its work is done. */
    void runUntil(String name, BooleanSupplier done) {
        await(name, () -> {
            loop(name).runOnce();
            return done.getAsBoolean();
        });
    }

    void restart(int secondsOff) {
        timeline.note("Vitrina stops");
        fixture.stop();
        for (int i = 0; i < secondsOff; i += ROUND_SECONDS) {
            fixture.time.pass(Duration.ofSeconds(ROUND_SECONDS));
            world.runJobs(false);
        }
        timeline.note("Vitrina starts");
        model.restarted(secondsOff);
        fixture.restart(Duration.ZERO);
        server = new ServerParts(fixture);
        restingUntil.clear();
    }

    /** As a process that is frozen does. Unlike after a step of the clock, retention trusts that this time has passed. */
    void standStill(Duration length) {
        timeline.note("Vitrina stands still for %s", Durations.format(length));
        fixture.time.pass(length);
        world.runJobs(false);
        model.wasOff(length.toSeconds());
    }

    void stepClock(int seconds) {
        timeline.note("the clock steps by %+d s", seconds);
        fixture.time.step(Duration.ofSeconds(seconds));
        model.clockStepped(seconds);
    }

    void expireHistory() {
        timeline.note("history is compacted and expired");
        fixture.tidy();
    }

    void fillDisk() {
        timeline.note("the database can no longer be written");
        fullDisk = new FullDisk(database());
        model.diskFilled();
    }

    void freeDisk() {
        timeline.note("the database can be written again");
        fullDisk.free();
        model.diskFreed();
    }

    private void passARound() {
        startChecksUntil(fixture.time.steadyMillis() + ROUND_SECONDS * 1000L);
        model.pass(ROUND_SECONDS);
        world.runJobs(true);
    }

    /** Moves the clock from one slot to the next, and lets each check end before it moves on. */
    private void startChecksUntil(long endMillis) {
        Loop checking = loop("starting checks");
        Loop claiming = loop("claiming slots");
        while (true) {
            long rest = checking.runOnce();
            claiming.runOnce();
            awaitChecks();
            long left = endMillis - fixture.time.steadyMillis();
            if (left == 0) {
                return;
            }
            fixture.time.pass(Duration.ofMillis(Math.max(1, Math.min(rest, left))));
        }
    }

    /** Runs a loop until it has taken in the answers to its own requests, and asks for a rest. A long rest is kept. */
    private void runToRest(Loop loop) {
        long now = fixture.time.steadyMillis();
        if (now < restingUntil.getOrDefault(loop, now)) {
            return;
        }
        long patienceEnds = System.nanoTime() + PATIENCE.toNanos();
        long rest;
        int questions;
        do {
            questions = world.registry.questions();
            rest = loop.runOnce();
            awaitChecks();
            if (!server.deliveriesAreIdle()) {
                runUntil(DELIVERING, server::deliveriesAreIdle);
            }
            Property.require(System.nanoTime() - patienceEnds < 0, "Vitrina is held up while %s", loop);
        } while (rest == 0 || questions != world.registry.questions());
        world.endOutagesOfMendedDomains();
        if (rest >= Duration.ofMinutes(1).toMillis()) {
            restingUntil.put(loop, now + rest);
        }
    }

    private void awaitChecks() {
        if (!server.checksAreIdle()) {
            await("checking", server::checksAreIdle);
        }
    }

    /** Looks ever less often, so that on a busy machine the waiting does not cost more than the work. */
    private static void await(String activity, BooleanSupplier done) {
        long began = System.nanoTime();
        do {
            long waited = System.nanoTime() - began;
            Property.require(waited < PATIENCE.toNanos(), "Vitrina is held up while %s", activity);
            LockSupport.parkNanos(Math.max(700_000, Math.min(waited / 2, 10_000_000)));
        } while (!done.getAsBoolean());
    }

    private Loop loop(String name) {
        return Iterables.find(server.loops(), it -> it.toString().equals(name));
    }
}
