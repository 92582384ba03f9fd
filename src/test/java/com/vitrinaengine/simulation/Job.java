package com.vitrinaengine.simulation;

import com.vitrinaengine.core.Time;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;

/** A job that calls its ping URL. It runs whether or not Vitrina does, and tells the model which of its signals arrived. */
final class Job {
    enum Fault {
        NEVER_RUNS,
        HANGS,
        FAILS
    }

    final JobModel model;

    private final Time time;
    private final int period;
    private final boolean byCron;
    private final boolean signalsStart;
    private long nextRunMillis;
    private boolean running;
    /** Stands for the job's clock at the start of its run. */
    private int started;
    /** The last result that arrived. The job sends it again at each run, which must change nothing. */
    private String lastResult;

    final boolean postOnly;

    String pingPath;

    /** Null while it works. */
    Fault fault;

    Job(Time time, Random random) {
        this.time = time;
        byCron = random.nextInt(3) == 0;
        period = byCron || random.nextBoolean() ? 60 : 120;
        signalsStart = random.nextBoolean();
        postOnly = random.nextBoolean();
        nextRunMillis = time.steadyMillis() + 1000L * random.nextInt(period - Machine.ROUND_SECONDS);
        model = new JobModel(period, byCron);
    }

    Map<String, Object> settings() {
        return Map.of(
                "type",
                "heartbeat",
                "post_only",
                postOnly,
                "grace",
                JobModel.GRACE_SECONDS + "s",
                byCron ? "schedule" : "period",
                byCron ? "* * * * *" : period + "s");
    }

    /**
     * Called once a round. A run begins in one round and ends in the next.
     *
     * @param send calls a path, and returns whether Vitrina took the signal
     */
    void work(Predicate<String> send) {
        if (running) {
            running = false;
            String result = (fault == null ? "" : "/fail") + "?started=" + started;
            if (fault == Fault.NEVER_RUNS || fault == Fault.HANGS) {
                model.runIsSkipped();
            } else if (send.test(pingPath + result)) {
                lastResult = result;
                model.endArrived(fault == null, true);
            } else {
                model.endWasLost();
            }
        }
        if (runIsDue()) {
            running = true;
            started++;
            if (lastResult != null) {
                var unused = send.test(pingPath + lastResult);
            }
            if (signalsStart && fault != Fault.NEVER_RUNS && send.test(pingPath + "/start")) {
                model.startArrived();
            }
        }
    }

    /** An extra run starts now and hangs, with a lock that keeps later runs from starting. */
    void hang(Predicate<String> send) {
        fault = Fault.NEVER_RUNS;
        model.runIsSkipped();
        if (send.test(pingPath + "/start")) {
            model.startArrived();
        }
    }

    /** Someone tries the ping URL twice, and the job never runs again. */
    void dieAfterTwoPings(Predicate<String> send) {
        fault = Fault.NEVER_RUNS;
        for (int ping = 0; ping < 2; ping++) {
            if (send.test(pingPath)) {
                model.endArrived(true, false);
            }
        }
    }

    private boolean runIsDue() {
        if (byCron) {
            return time.now().getEpochSecond() % 60 < Machine.ROUND_SECONDS;
        }
        boolean due = time.steadyMillis() >= nextRunMillis;
        if (due) {
            nextRunMillis = time.steadyMillis() + period * 1000L;
        }
        return due;
    }

    @Override
    public String toString() {
        return (byCron ? "by cron" : "every " + period + " s") + (signalsStart ? ", with /start" : "");
    }
}
