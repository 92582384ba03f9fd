package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** A heartbeat's runs, on its page and in the API. */
@OnEachDatabase
class RunListTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private PingedJob job;
    private Person admin;

    @BeforeEach
    void start() {
        job = new PingedJob(fixture.start(), "period", "1d", "grace", "30s");
        admin = Person.administrator(fixture);
    }

    @Test
    void thePageListsEachRunWithItsLengthAndExitStatus() {
        run(2, "/0");
        run(4, "/0");
        run(3, "/7");
        job.ping("");
        job.ping("/start");

        assertThat(page("").select("#runs tbody tr"))
                .extracting(row -> List.of(
                        row.select(".state").text(),
                        row.child(3).text(),
                        row.child(4).text()))
                .containsExactly(
                        List.of("Running", "–", "–"),
                        List.of("Succeeded", "–", "–"),
                        List.of("Failed", "3,000 ms", "7"),
                        List.of("Succeeded", "4,000 ms", "0"),
                        List.of("Succeeded", "2,000 ms", "0"));
    }

    @Test
    void theApiGivesARunsTimesOutcomeAndCause() {
        String start = fixture.time.now().toString();
        run(3, "/7");

        assertThat(runs().json().at("/items/0"))
                .isEqualTo(Json.MAPPER.readTree("""
                {"outcome": "failed", "started_at": "%s", "ended_at": "%s", "run_time_ms": 3000.0, "exit_status": 7,
                 "message": "The job ended with exit status 7."}""".formatted(start, fixture.time.now())));
    }

    @Test
    void aRunThatHangsIsListedOnceAsUnfinished() {
        job.ping("/start?rid=a");
        job.waitFor(Duration.ofSeconds(31));
        assertThat(runs().each("/outcome")).containsExactly("unfinished");

        job.ping("?rid=b");
        assertThat(runs().each("/outcome")).containsExactly("succeeded", "unfinished");
    }

    @Test
    void runsDuringAPauseAreListed() {
        job.edit("paused", true);
        job.ping("/2");

        assertThat(runs().each("/exit_status")).containsExactly("2");
    }

    @Test
    void thePageShowsTwentyRunsAtATime() {
        IntStream.rangeClosed(1, 22).forEach(status -> job.ping("/" + status));

        Document first = page("");
        assertThat(first.select("#runs tbody tr")).hasSize(20);
        String next = first.select("#more-runs").attr("href");
        assertThat(page(next.substring(next.indexOf('?')))
                        .select("#runs td:last-child")
                        .eachText())
                .containsExactly("2", "1");
    }

    @Test
    void onlyTheLatestRunsAreKept() {
        ListMultimap<Long, Run> many = ArrayListMultimap.create();
        try (Database database = fixture.database()) {
            long serial = database.read(handle -> handle.select("SELECT monitor FROM heartbeats")
                    .mapTo(long.class)
                    .one());
            IntStream.rangeClosed(1, RunLog.RUNS_KEPT)
                    .forEach(status -> many.put(
                            serial, new Run(Run.Outcome.FAILED, null, fixture.time.now(), null, status, null)));
            database.update(handle -> RunLog.append(handle, many));
        }
        job.ping("/0");

        assertThat(runs().text("/total")).isEqualTo(String.valueOf(RunLog.RUNS_KEPT));
        assertThat(fixture.client.get(job.monitor + "/runs?cursor=4").each("/exit_status"))
                .containsExactly("3", "2");
    }

    @Test
    void aRunWithoutAStartHasNoLengthAnywhere() {
        job.ping("");
        expectNoLength();

        fixture.time.pass(Duration.ofHours(3));
        fixture.settle();
        fixture.tidy();
        expectNoLength();
    }

    @Test
    void aReportsOverallLatencyLeavesRunTimesOut() {
        run(3, "");
        fixture.seconds(1);

        assertThat(report().json().findValues("p50_ms").stream().filter(it -> !it.isNull()))
                .hasSize(1);
    }

    @Test
    void thePageSpeaksOfRunsAndNotOfChecks() {
        run(2, "/1");

        assertThat(page("").select("main").html()).doesNotContain("Latency", "failed check", "Latest results");
    }

    @Test
    void anotherKindHasNoRuns() {
        String site = fixture.monitor(fixture.site().url(), "paused", true);

        assertThat(fixture.client.get(site + "/runs").text("/detail")).isEqualTo("Only a heartbeat has runs.");
    }

    private void expectNoLength() {
        assertThat(page("").select("main").html()).doesNotContain("0.1 ms", "0.0 ms");
        assertThat(fixture.client
                        .get(job.monitor + "/latency")
                        .json()
                        .at("/overall/p50_ms")
                        .isNull())
                .isTrue();
        assertThat(report().json().findValues("p50_ms")).isNotEmpty().allMatch(JsonNode::isNull);
        assertThat(fixture.client
                        .send("GET", "/metrics?monitors=true", null, "Authorization", "Bearer " + Client.TOKEN)
                        .body())
                .contains("probe_success{")
                .doesNotContain("probe_duration_seconds{");
    }

    private void run(int seconds, String ending) {
        job.ping("/start");
        fixture.seconds(seconds);
        job.ping(ending);
    }

    private Client.Answer runs() {
        return fixture.client.get(job.monitor + "/runs");
    }

    private Client.Answer report() {
        return fixture.client.get("/reports?month=this");
    }

    private Document page(String query) {
        return Jsoup.parse(admin.get(job.monitor + query).body());
    }
}
