package com.vitrinaengine.check.http;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.vitrinaengine.core.check.Evaluation;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.net.WebUrl;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/**
 * One run of a monitor's rules over a body, away from the network threads. Rules that do not end quickly are started again
 * in a lane for costly rules, and go straight there for a while, so that they delay only their workspace's other costly rules.
 */
record RuleRun(
        RulesOfPage rules,
        BodyBuffer body,
        HttpVerdict verdict,
        Function<CharSequence, Evaluation> judge,
        CompletableFuture<Evaluation> result) {
    private static final Duration QUICK = Duration.ofMillis(100);
    private static final Duration DEADLINE = Duration.ofSeconds(5);

    private static final Fault NO_MEMORY = new Fault(
            Reason.PROBE_FAULT, "Vitrina had no memory to spare for so large a body, and its rules were not checked.");
    private static final Fault TOO_COSTLY = new Fault(
            Reason.PROBE_FAULT,
            "its patterns and JSON rules could not be checked within 5 s. Simplify them, or watch a smaller page.");
    private static final Fault BUG =
            new Fault(Reason.PROBE_FAULT, "its rules met an internal error, which is in Vitrina's log.");

    private static final RuleLane QUICK_LANE = new RuleLane("quick rules");
    private static final RuleLane COSTLY_LANE = new RuleLane("costly rules");
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private static final Cache<RulesOfPage, Boolean> COSTLY = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(10_000)
            .expireAfterWrite(Duration.ofHours(1))
            .build();

    /** Whose rules are judged, and on which page. */
    record RulesOfPage(long workspace, WebUrl url, HttpRules rules) {}

    /** @param verdict words the failure if the rules could not be checked */
    static CompletableFuture<Evaluation> judge(
            long workspace,
            HttpRules ofMonitor,
            BodyBuffer body,
            HttpVerdict verdict,
            Function<CharSequence, Evaluation> judge) {
        RulesOfPage rules = new RulesOfPage(workspace, verdict.url(), ofMonitor);
        RuleRun work = new RuleRun(rules, body, verdict, judge, new CompletableFuture<>());
        if (COSTLY.getIfPresent(rules) != null) {
            COSTLY_LANE.submit(rules.workspace(), turn -> work.runCostly(turn, DEADLINE));
        } else {
            QUICK_LANE.submit(rules.workspace(), work::runQuick);
        }
        return work.result;
    }

    private void runQuick(RuleLane.Turn turn) {
        if (!attempt(turn, QUICK, DEADLINE)) {
            COSTLY.put(rules, true);
            Duration left = DEADLINE.minus(turn.elapsed());
            COSTLY_LANE.submit(rules.workspace(), later -> runCostly(later, left));
        }
    }

    private void runCostly(RuleLane.Turn turn, Duration deadline) {
        long before = THREADS.getCurrentThreadCpuTime();
        if (!attempt(turn, DEADLINE, deadline)) {
            result.complete(verdict.failing(TOO_COSTLY));
        } else if (THREADS.getCurrentThreadCpuTime() - before < QUICK.toNanos() / 2) {
            COSTLY.invalidate(rules); // They were slow only by chance, as just after the JVM started.
        }
    }

    /** Returns false if it ran out of time. */
    private boolean attempt(RuleLane.Turn turn, Duration cpu, Duration deadline) {
        long cpuUntil = THREADS.getCurrentThreadCpuTime() + cpu.toNanos();
        Runnable checkpoint = () -> {
            turn.yieldIfDue();
            Duration elapsed = turn.elapsed();
            if (elapsed.compareTo(deadline) > 0
                    || (elapsed.compareTo(cpu) > 0 && THREADS.getCurrentThreadCpuTime() > cpuUntil)) {
                throw new CancellationException();
            }
        };
        try {
            checkpoint.run();
            result.complete(body.text()
                    .map(text -> judge.apply(new PausableText(text, checkpoint)))
                    .orElseGet(() -> verdict.failing(NO_MEMORY)));
        } catch (CancellationException outOfTime) {
            return false;
        } catch (RuntimeException | Error e) {
            // Only its class is logged, since a message may quote the body.
            LoggerFactory.getLogger(RuleRun.class)
                    .error("Rules for {} failed inside Vitrina: {}", rules.url().origin(), e.getClass());
            result.complete(verdict.failing(BUG));
        }
        return true;
    }

    /** A text that runs a checkpoint as it is read, which is the only way to pause or stop a library's search. */
    private static final class PausableText implements CharSequence {
        private static final int READS_PER_CHECKPOINT = 256;

        private final StringBuilder text;
        private final Runnable checkpoint;
        private int reads;

        PausableText(StringBuilder text, Runnable checkpoint) {
            this.text = text;
            this.checkpoint = checkpoint;
        }

        @Override
        public char charAt(int index) {
            if (++reads % READS_PER_CHECKPOINT == 0) {
                checkpoint.run();
            }
            return text.charAt(index);
        }

        /** Each search begins by asking for the length, so there is a checkpoint between two patterns however short the text. */
        @Override
        public int length() {
            checkpoint.run();
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            checkpoint.run();
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text.toString();
        }
    }
}
