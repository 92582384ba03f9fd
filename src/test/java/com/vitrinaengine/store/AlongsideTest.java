package com.vitrinaengine.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Facts;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.results.ResultRecorder;
import com.vitrinaengine.results.UnstoredResult;
import com.vitrinaengine.testing.Client;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What lets several servers store results at once, on PostgreSQL. */
class AlongsideTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void resultsAreStoredBesideAnotherServersBatchAndOnlyAnEventWaitsForItsEvents() {
        fixture.onPostgresql().start().webhook();
        String url = fixture.site().url();
        List<String> monitors = Stream.of("a", "b", "c")
                .map(path -> fixture.monitor(url + path, "confirm_after", 1))
                .toList();
        try (Database one = fixture.database();
                Database other = fixture.database()) {
            List<Long> serials = one.read(handle -> handle.select("SELECT serial FROM monitors ORDER BY serial")
                    .mapTo(long.class)
                    .list());
            // The first results of an hour make its partitions, in turn.
            other.writeAlongside(handle -> record(handle, serials.get(1), url + "b", 1, null));
            CompletableFuture<Boolean> second = one.writeAlongside(handle -> {
                record(handle, serials.get(0), url + "a", 1, Reason.TIMEOUT);
                int before = fixture.client
                        .get(monitors.get(1) + "/results")
                        .json()
                        .path("total")
                        .asInt();
                other.writeAlongside(beside -> record(beside, serials.get(1), url + "b", 2, null));
                assertThat(fixture.client
                                .get(monitors.get(1) + "/results")
                                .json()
                                .path("total")
                                .asInt())
                        .isEqualTo(before + 1);

                CompletableFuture<Boolean> waiting = CompletableFuture.supplyAsync(() ->
                        other.writeAlongside(beside -> record(beside, serials.get(2), url + "c", 1, Reason.TIMEOUT)));
                ServerFixture.until(() -> handle.select(
                                        "SELECT COUNT(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted AND database = (SELECT oid FROM pg_database WHERE datname = current_database())")
                                .mapTo(int.class)
                                .one()
                        > 0);
                assertThat(fixture.client.get("/events").each("/type")).isEmpty();
                return waiting;
            });
            assertThat(second.join()).isTrue();
        }
        assertThat(fixture.client.get("/events").each("/monitor/url")).containsExactly(url + "a", url + "c");

        fixture.minutes(1);
        assertThat(fixture.client
                        .send("GET", "/metrics", null, "Authorization", "Bearer " + Client.TOKEN)
                        .body())
                .containsPattern("(?m)^vitrina_flush_seconds_count [1-9]")
                .containsPattern("vitrina_lock_wait_seconds_bucket\\{le=\"\\+Inf\"} [1-9]");
    }

    @Test
    void aPartitionThatABackupIsReadingIsDroppedAfterIt() {
        fixture.onPostgresql().start();
        String exists = "SELECT to_regclass('result_blocks_0') IS NOT NULL";
        try (Database other = fixture.database()) {
            other.update(handle -> handle.execute(
                    "CREATE TABLE result_blocks_0 PARTITION OF result_blocks FOR VALUES FROM (0) TO (24)"));
            assertThat(other.<Boolean>read(handle -> {
                        handle.execute("LOCK TABLE result_blocks IN ACCESS SHARE MODE");
                        // It never comes to rest if it fails and tries again.
                        fixture.tidy();
                        return handle.select(exists).mapTo(boolean.class).one();
                    }))
                    .isTrue();
            fixture.tidy();
            assertThat(other.<Boolean>read(
                            handle -> handle.select(exists).mapTo(boolean.class).one()))
                    .isFalse();
        }
    }

    private boolean record(Handle handle, long monitor, String url, long sequence, Reason reason) {
        Result result = new Result(
                fixture.time.now().plusMillis(sequence),
                null,
                Timings.NOTHING_SENT,
                new Result.Finding(url, "local", reason, Phrase.verbatim("Seen."), null, null, null, Facts.NONE));
        return ResultRecorder.record(
                handle,
                List.of(new UnstoredResult(
                        monitor,
                        Long.MAX_VALUE / 2 + sequence,
                        result,
                        Duration.ofSeconds(10),
                        0,
                        1,
                        Duration.ofMinutes(1))),
                fixture.time.now());
    }
}
