package com.vitrinaengine.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.vitrinaengine.core.Phrase;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.jdbi.v3.core.ConnectionException;
import org.junit.jupiter.api.Test;

class LoopTest {
    @Test
    void aLoopOutlivesItsFailuresAndReportsThemAsAStall() {
        AtomicBoolean failing = new AtomicBoolean(true);
        AtomicInteger successes = new AtomicInteger();
        Loop loop = Loop.every(Duration.ofMillis(1), "testing", () -> {
            if (failing.get()) {
                throw new ConnectionException(new SQLException("on purpose"));
            }
            successes.incrementAndGet();
        });
        loop.start();
        await().untilAsserted(() -> assertThat(loop.stalledFor(Duration.ofMillis(200)))
                .map(Phrase::toString)
                .hasValue("An error keeps recurring, and the server's log has it. Vitrina has stopped testing."));

        failing.set(false);
        loop.wake();
        await().until(() -> successes.get() > 1);
        loop.stop();
        assertThat(loop.stalledFor(Duration.ofSeconds(20))).isEmpty();
    }

    @Test
    void longRestsEndTogetherAndShortOnesAreKept() {
        assertThat(LongStream.of(-1400, 4600, 5000, 5499).map(now -> now + Loop.aligned(1000, now)))
                .containsExactly(0L, 6000L, 6000L, 6000L);
        assertThat(Loop.aligned(0, 5400)).isZero();
        assertThat(Loop.aligned(250, 5400)).isEqualTo(250);
    }
}
