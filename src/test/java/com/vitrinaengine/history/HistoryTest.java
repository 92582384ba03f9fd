package com.vitrinaengine.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.check.Result;
import com.vitrinaengine.core.check.Timings;
import com.vitrinaengine.results.ResultRecorder;
import com.vitrinaengine.results.UnstoredResult;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Site;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@OnEachDatabase(always = true)
class HistoryTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private final Random random = new Random(11);
    private long sequence;
    private String monitor;
    private Instant start;

    @BeforeEach
    void recordThreeHours() {
        monitor = fixture.start().monitor("http://127.0.0.1:" + Site.closedPort(), "confirm_after", 1);
        start = fixture.time.now();
        record(IntStream.range(0, 180)
                .mapToObj(minute -> result(start.plusSeconds(60L * minute), minute >= 100 && minute < 118))
                .toList());
        fixture.time.pass(Duration.ofHours(3));
    }

    @Test
    void compactionChangesNothingThatCanBeSeen() {
        List<String> before = everything();
        assertThat(fixture.client.get(monitor + "/uptime" + range()).text("/percent"))
                .isEqualTo("90.0");
        fixture.time.pass(Duration.ofHours(2));
        fixture.tidy();

        assertThat(rows("results")).isZero();
        assertThat(rows("result_blocks")).isBetween(3L, 4L);
        assertThat(everything()).isEqualTo(before);
    }

    @Test
    void aLateResultJoinsAnHourThatWasAlreadyCompacted() {
        fixture.tidy();
        sequence = 0;
        record(List.of(result(start.plusSeconds(30), false)));
        fixture.tidy();

        assertThat(fixture.client.get(monitor + "/results").text("/total")).isEqualTo("181");
        assertThat(fixture.client
                        .get(monitor + "/latency" + range() + "&step=day")
                        .text("/overall/checks/up"))
                .isEqualTo("163");
    }

    @Test
    void eachTierExpiresInItsTurnAndUptimeOutlastsThem() {
        String uptime = fixture.client.get(monitor + "/uptime" + range()).body();
        List<List<Boolean>> kept = new ArrayList<>();
        for (int days : new int[] {6, 3, 87}) {
            fixture.time.pass(Duration.ofDays(days));
            fixture.tidy();
            kept.add(Stream.of("result_blocks", "findings", "hourly_summaries", "daily_summaries")
                    .map(table -> rows(table) > 0)
                    .toList());
        }
        assertThat(kept)
                .containsExactly(
                        List.of(true, true, true, true),
                        List.of(false, false, true, true),
                        List.of(false, false, false, true));
        assertThat(fixture.client.get(monitor + "/uptime" + range()).body()).isEqualTo(uptime);
        assertThat(fixture.client.get(monitor + "/latency" + range()).text("/overall/checks/down"))
                .isEqualTo("18");

        fixture.time.pass(Duration.ofDays(330));
        fixture.tidy();
        assertThat(Stream.of("daily_summaries", "spans", "incidents").map(this::rows))
                .containsOnly(0L);
    }

    @Test
    void erasingADeletedMonitorTakesAllOfItsHistory() {
        fixture.tidy();
        fixture.client.api("DELETE", monitor, null);
        fixture.client.api("DELETE", monitor.replace("monitors", "monitors/deleted"), null);
        fixture.settle();
        fixture.tidy();

        assertThat(Stream.of(
                                "monitors WHERE url LIKE '%127%'",
                                "results",
                                "findings",
                                "result_blocks",
                                "hourly_summaries",
                                "daily_summaries",
                                "spans",
                                "incidents")
                        .map(this::rows))
                .containsOnly(0L);
    }

    private List<String> everything() {
        Client.Answer first = fixture.client.get(monitor + "/results");
        Client.Answer second = fixture.client.get(monitor + "/results?cursor=" + first.text("/next"));
        assertThat(second.each("/at")).hasSize(80);
        return Stream.concat(
                        Stream.of(first, second, fixture.client.get(monitor + "/uptime" + range())),
                        Stream.of("minute", "hour", "day")
                                .map(step -> fixture.client.get(monitor + "/latency" + range() + "&step=" + step)))
                .map(Client.Answer::body)
                .toList();
    }

    private String range() {
        return "?from=" + start + "&to=" + start.plus(Duration.ofHours(3));
    }

    private Result result(Instant at, boolean down) {
        int wait = 200 + random.nextInt(3000);
        return new Result(
                at,
                InetAddresses.forString("192.0.2." + random.nextInt(2)),
                new Timings(3, 90, Timings.NONE, wait, wait + 120),
                new Result.Finding(
                        fixture.client.get(monitor).text("/url"),
                        "local",
                        down ? Reason.UNEXPECTED_STATUS : null,
                        Phrase.of("Answered."),
                        down ? 500 : 200,
                        null,
                        null));
    }

    private void record(List<Result> results) {
        try (Database database = fixture.database()) {
            database.update(handle -> ResultRecorder.record(
                    handle,
                    results.stream()
                            .map(result -> new UnstoredResult(
                                    1, ++sequence, result, Duration.ofSeconds(10), 0, 1, Duration.ofMinutes(1)))
                            .toList(),
                    fixture.time.now()));
        }
    }

    private long rows(String table) {
        try (Database database = fixture.database()) {
            return database.read(handle -> handle.select("SELECT COUNT(*) FROM " + table)
                    .mapTo(long.class)
                    .one());
        }
    }
}
