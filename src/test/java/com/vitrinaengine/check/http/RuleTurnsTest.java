package com.vitrinaengine.check.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Workspaces share the time for rules, and the memory for bodies. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RuleTurnsTest {
    private static final long A = 1;
    private static final long B = 2;

    private final RuleLane lane = new RuleLane("rules under test");
    private final List<String> evicted = new ArrayList<>();
    private final BodyMemory memory = new BodyMemory(100);

    @Test
    void aTaskRunsWhileAnotherWorkspacesTasksNeverEnd() {
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<Boolean> busy = new CompletableFuture<>();
        for (int i = 0; i < 1000; i++) {
            lane.submit(B, turn -> {
                busy.complete(true);
                while (!done.get()) {
                    turn.yieldIfDue();
                }
            });
        }
        busy.join();
        CompletableFuture<Boolean> ranFirst = new CompletableFuture<>();
        lane.submit(A, turn -> ranFirst.complete(!done.getAndSet(true)));

        assertThat(ranFirst.join()).isTrue();
    }

    @Test
    void theWaitForAnotherWorkspacesTurnDoesNotCountTowardsADeadline() {
        CompletableFuture<Boolean> busy = new CompletableFuture<>();
        CompletableFuture<Boolean> release = new CompletableFuture<>();
        lane.submit(B, turn -> {
            busy.complete(true);
            release.join();
        });
        busy.join();
        CompletableFuture<Boolean> countedFromItsTurn = new CompletableFuture<>();
        CompletableFuture<Long> releasedAt = new CompletableFuture<>();
        lane.submit(A, turn -> {
            Duration elapsed = turn.elapsed();
            countedFromItsTurn.complete(elapsed.toNanos() <= System.nanoTime() - releasedAt.join());
        });
        CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS).execute(() -> {
            releasedAt.complete(System.nanoTime());
            release.complete(true);
        });

        assertThat(countedFromItsTurn.join()).isTrue();
    }

    @Test
    void theWorkspaceThatHoldsTheMostLosesItsLargestBody() {
        reserve(B, "B small").grow(25);
        reserve(B, "B middling").grow(30);
        reserve(B, "B large").grow(35);

        assertThat(reserve(A, "A").grow(40)).isTrue();
        assertThat(evicted).containsExactly("B large");
    }

    @Test
    void aWorkspaceCannotTakeTheRoomOfOneThatHoldsLess() {
        reserve(A, "A").grow(45);
        reserve(B, "B first").grow(20);

        assertThat(reserve(B, "B second").grow(40)).isFalse();
        assertThat(evicted).containsExactly("B second");
    }

    @Test
    void aClosedBodyGivesItsRoomBackOnce() {
        BodyMemory.Reservation first = reserve(A, "first");
        first.grow(100);
        first.close();
        first.close();

        assertThat(reserve(A, "second").grow(100)).isTrue();
        assertThat(reserve(B, "third").grow(1)).isTrue();
        assertThat(evicted).containsExactly("second");
    }

    private BodyMemory.Reservation reserve(long workspace, String name) {
        return memory.reserve(workspace, () -> evicted.add(name));
    }
}
