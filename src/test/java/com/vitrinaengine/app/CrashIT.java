package com.vitrinaengine.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.vitrinaengine.store.DataDirectory;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Sqlite;
import com.vitrinaengine.testing.Site;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import tools.jackson.databind.JsonNode;

/** The built product, killed again and again. */
@DisabledOnOs(OS.WINDOWS)
class CrashIT extends ProcessTestBase {
    @Test
    void killsAtRandomMomentsLoseNoEventAndDamageNothing() throws Exception {
        Random random = new Random(12);
        site.reply = Site.status(500);
        Process server = serve("");
        client.create("/channels", "name", "ops", "url", receiver.url("127.0.0.1"), "events", "monitor.*");
        for (int round = 0; round < 8; round++) {
            int seen = site.requests.size();
            int told = receiver.requests.size();
            for (int i = 0; i < 40; i++) {
                client.create(
                        "/monitors",
                        "name",
                        round + "-" + i,
                        "url",
                        site.url("h" + round + "-" + i + ".localhost"),
                        "confirm_after",
                        1);
            }
            // Amid the checks, or amid the deliveries.
            int count = 1 + random.nextInt(20);
            boolean late = round % 2 == 0;
            ServerFixture.until(
                    () -> late ? receiver.requests.size() >= told + count : site.requests.size() >= seen + count);
            server.destroyForcibly().waitFor();
            server = serve("");
        }
        stop(server);

        try (Database database = Sqlite.open(DataDirectory.open(directory.resolve("data")))) {
            assertThat(column(database, "PRAGMA integrity_check")).containsExactly("ok");
            assertThat(column(database, "SELECT body FROM events WHERE type = 'instance.restarted'"))
                    .hasSize(8)
                    .allMatch(body -> body.contains("crashed"));
            List<String> down = column(
                    database,
                    "SELECT m.id FROM monitors m JOIN monitor_states s ON s.monitor = m.serial WHERE s.state = 'down'");
            List<String> waiting = column(
                    database,
                    "SELECT e.body FROM events e JOIN deliveries d ON d.event = e.serial WHERE d.state = 'pending'");
            // A delivery that a kill cut off is sent again with the same id. A webhook has up to eight under way.
            List<JsonNode> received = Lists.transform(receiver.requests, Site.Seen::json);
            Map<JsonNode, String> monitors = Stream.concat(
                            received.stream(), waiting.stream().map(Json.MAPPER::readTree))
                    .collect(Collectors.toMap(
                            it -> it.path("id"), it -> it.at("/monitor/id").asString(), (first, repeat) -> first));
            assertThat(monitors.values()).isNotEmpty().containsExactlyInAnyOrderElementsOf(down);
            assertThat(received.size()
                            - received.stream()
                                    .map(it -> it.path("id"))
                                    .distinct()
                                    .count())
                    .as("repeats")
                    .isLessThanOrEqualTo(8 * 8);
        }
    }

    private static List<String> column(Database database, String query) {
        return database.read(handle -> handle.select(query).mapTo(String.class).list());
    }
}
