package com.vitrinaengine.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.vitrinaengine.app.ServerFixture;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class LargeRequestsTest {
    private static final long LARGE = LargeRequests.SMALL_BYTES + 1;

    private final CompletableFuture<Boolean> release = new CompletableFuture<>();
    private final List<String> order = new CopyOnWriteArrayList<>();
    private final List<Thread> threads = new ArrayList<>();

    @Test
    void aWorkspaceWaitsForOnlyOneOfAnothersLargeRequests() throws InterruptedException {
        send(2, "B");
        send(2, "B");
        send(2, "B");
        send(1, "A");
        LargeRequests.inTurn(2, 100, () -> order.add("small"));
        release.complete(true);
        for (Thread thread : threads) {
            thread.join();
        }

        assertThat(order).containsExactly("B", "small", "A", "B", "B");
    }

    @Test
    void workThatRunsOutOfMemoryIsRefusedWithAdvice() {
        assertThatThrownBy(() -> LargeRequests.inTurn(1, LARGE, () -> new long[Integer.MAX_VALUE]))
                .hasMessageContaining("does not fit in Java's heap");
    }

    /** Returns once the request is waiting, for its turn or for the release. */
    private void send(long workspace, String name) {
        Thread thread =
                new Thread(() -> LargeRequests.inTurn(workspace, LARGE, () -> order.add(name) && release.join()));
        threads.add(thread);
        thread.start();
        ServerFixture.until(() -> !order.isEmpty() && thread.getState().name().endsWith("WAITING"));
    }
}
