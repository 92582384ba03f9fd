package com.vitrinaengine.bench;

import static com.vitrinaengine.bench.Benchmarks.report;

import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.app.demo.ExampleSites;
import com.vitrinaengine.app.demo.GeneratedHistory;
import com.vitrinaengine.history.Compactor;
import com.vitrinaengine.history.Eraser;
import com.vitrinaengine.history.Retention;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.results.ResultRecorder;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.testing.Person;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import picocli.CommandLine.Command;

@Command(name = "pages", description = "Every page at 10,000 monitors with 90 days of history. Needs 5 GB of disk.")
final class PagesBenchmark implements Callable<Integer> {
    private static final int MONITORS = 10_000;

    @Override
    public Integer call() throws Exception {
        ServerFixture fixture = new ServerFixture();
        fixture.beforeEach(null);
        try {
            Person admin = Person.administrator(fixture.start());
            String id = fill(fixture);
            List<String> pages = fixture.routes().stream()
                    .filter(route -> route.matches("GET /([a-z-]*|monitors/.*|docs/api)")
                            && !route.matches("GET /(healthz|metrics|language|setup|join|reset|monthly-reports)"))
                    .map(route -> route.substring(4))
                    .collect(Collectors.toList());
            pages.addAll(List.of(
                    "/monitors?q=client-99",
                    "/monitors?state=down",
                    "/monitors?tag=odd",
                    "/monitors?unstable=true",
                    "/monitors/{id}?range=7d",
                    "/monitors/{id}?range=90d"));
            for (String page : pages) {
                List<Double> times = IntStream.range(0, 30)
                        .mapToObj(i -> Benchmarks.millis(() -> {
                            int status = admin.get(page.replace("{id}", id)).status();
                            if (status != 200) {
                                throw new IllegalStateException(page + " gave " + status);
                            }
                        }))
                        .toList();
                report(
                        page,
                        "p90 %.0f ms (slowest of 30: %.0f ms)",
                        Benchmarks.percentile(times, 90),
                        Collections.max(times));
            }
        } finally {
            fixture.afterEach(null);
        }
        return 0;
    }

    /** Gives two monitors a past through the product's own code, and copies it: the one that is down to every fiftieth. */
    private static String fill(ServerFixture fixture) {
        for (String tag : List.of("odd", "even")) {
            fixture.client.post(
                    "/monitors/batch",
                    "tags",
                    tag,
                    "urls",
                    IntStream.range(0, MONITORS / 2)
                            .mapToObj(i -> "client-" + i + "-" + tag + ".site.test")
                            .toList());
        }
        List<String> ids = fixture.client.get("/monitors").each("/id");
        try (Database database = fixture.database()) {
            for (int i = 0; i < 2; i++) {
                Monitor monitor = new MonitorQueries(database, fixture.time)
                        .get(Workspaces.FIRST, ids.get(i))
                        .monitor();
                int status = i == 0 ? 200 : 502;
                ExampleSites.Example example = ExampleSites.ALL.stream()
                        .filter(it -> it.status() == status)
                        .findFirst()
                        .orElseThrow();
                database.write(handle -> ResultRecorder.record(
                        handle, GeneratedHistory.of(monitor, example, fixture.time.now()), fixture.time.now()));
            }
            Compactor compactor = new Compactor(database, fixture.time);
            ServerFixture.until(() -> !compactor.step());
            Eraser eraser = new Eraser(database, Retention.DEFAULT, fixture.time);
            ServerFixture.until(() -> !eraser.expire());
            database.update(handle -> handle.execute(
                    "UPDATE monitor_states SET not_after = ? WHERE monitor <= 2",
                    fixture.time.now().plusSeconds(86_400 * 60).toEpochMilli()));
            List.of(
                            "monitor_states",
                            "latest_checks",
                            "results",
                            "findings",
                            "result_blocks",
                            "hourly_summaries",
                            "daily_summaries",
                            "spans",
                            "incidents")
                    .forEach(table -> database.update(handle -> copy(handle, table)));
        }
        return ids.get(1);
    }

    private static void copy(Handle handle, String table) {
        String columns =
                handle.select("SELECT name FROM pragma_table_info(?)", table).mapTo(String.class).list().stream()
                        .map(name -> switch (name) {
                            case "monitor" -> "m.serial";
                            case "serial" -> "NULL";
                            case "id" -> "t.id || m.serial";
                            default -> "t." + name;
                        })
                        .collect(Collectors.joining(", "));
        int rows = handle.execute(
                "INSERT OR REPLACE INTO %s SELECT %s FROM %1$s t CROSS JOIN (SELECT serial FROM monitors WHERE serial > 2) m WHERE t.monitor <= 2 AND t.monitor = 1 + (m.serial %% 50 = 0)"
                        .formatted(table, columns));
        report("Rows copied in " + table, "%,d", rows);
    }
}
