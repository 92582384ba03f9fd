package com.vitrinaengine.check.http;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks on one core's worth of time, which workspaces take in turns of a few milliseconds. A workspace has a thread
 * while it has tasks, so that a long task can be paused for the next workspace's turn.
 */
final class RuleLane {
    private static final long TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    private final Semaphore core = new Semaphore(1, true);
    private final Map<Long, Worker> workers = new HashMap<>();
    private final Executor threads;

    /** Lets a running task give way to other workspaces. */
    interface Turn {
        /** Lets other workspaces go first if this one's turn is over. A long task calls it often. */
        void yieldIfDue();

        /** Since the task was submitted, counting only its own workspace's turns. */
        Duration elapsed();
    }

    RuleLane(String name) {
        threads = Executors.newCachedThreadPool(
                new ThreadFactoryBuilder().setNameFormat(name).setDaemon(true).build());
    }

    /** @param task must not throw */
    synchronized void submit(long workspace, Consumer<Turn> task) {
        Worker worker = workers.get(workspace);
        if (worker == null) {
            worker = new Worker(workspace);
            threads.execute(worker);
            workers.put(workspace, worker);
        }
        worker.tasks.add(new Task(task, worker.used));
    }

    private synchronized @Nullable Task next(Worker worker) {
        Task task = worker.tasks.poll();
        if (task == null) {
            workers.remove(worker.workspace);
        }
        return task;
    }

    /** @param submittedAt by its worker's clock */
    private record Task(Consumer<Turn> work, long submittedAt) {}

    private final class Worker implements Runnable, Turn {
        private final long workspace;
        private final Queue<Task> tasks = new ArrayDeque<>();

        /** The nanoseconds of its finished turns. */
        private volatile long used;

        private long turnBegan;
        private long submittedAt;

        Worker(long workspace) {
            this.workspace = workspace;
        }

        @Override
        public void run() {
            beginTurn();
            try {
                for (Task task = next(this); task != null; task = next(this)) {
                    yieldIfDue();
                    submittedAt = task.submittedAt();
                    task.work().accept(this);
                }
            } finally {
                core.release();
            }
        }

        @Override
        public void yieldIfDue() {
            if (System.nanoTime() - turnBegan > TURN_NANOS) {
                used = clock();
                core.release();
                beginTurn();
            }
        }

        @Override
        public Duration elapsed() {
            return Duration.ofNanos(clock() - submittedAt);
        }

        private long clock() {
            return used + System.nanoTime() - turnBegan;
        }

        private void beginTurn() {
            core.acquireUninterruptibly();
            turnBegan = System.nanoTime();
        }
    }
}
