package com.vitrinaengine.statuspage;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Neither the public nor a client learns anything of a warning. */
class WarningsStayPrivateTest {
    private static final String[] TELLTALES = {"Basket", "rule_failed", "Rule failed", "warning"};

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private String page;

    @BeforeEach
    void publishAMonitorWithAWarning() {
        String monitor = fixture.start().monitor(fixture.site().url(), "contains", "Basket", "on_rule_failure", "warn");
        page = "/status-pages/"
                + fixture.client.create(
                        "/status-pages", "slug", "acme", "monitors", List.of("Shop"), "published", true);
        fixture.minutes(3);
        assertThat(fixture.client.get(monitor).json().get("warnings")).hasSize(1);
    }

    @Test
    void aStatusPageItsFeedAndItsBadgesSayNothingOfIt() {
        List<String> paths = new ArrayList<>();
        for (String rest : List.of(
                "", "/history", "/summary.json", "/api/v2/summary.json", "/api/v2/incidents.json", "/feed.atom")) {
            paths.add("/status/acme" + rest);
        }
        fixture.client
                .get(page)
                .json()
                .path("badges")
                .forEach(badges ->
                        badges.forEach(url -> paths.add(url.asString().replace(ServerFixture.PUBLIC_URL, ""))));

        assertThat(paths)
                .anyMatch(path -> path.endsWith("state.svg"))
                .allSatisfy(path -> assertThat(open(path).body()).doesNotContainIgnoringCase(TELLTALES));
        assertThat(open("/status/acme/api/v2/summary.json").text("/status/description"))
                .isEqualTo("All systems operational");
    }

    @Test
    void norDoesAClientsReport() {
        for (String format : List.of("json", "csv")) {
            assertThat(fixture.client
                            .get("/reports?month=this&version=client&format=" + format)
                            .ok()
                            .body())
                    .contains("Shop")
                    .doesNotContainIgnoringCase(TELLTALES);
        }
    }

    private Client.Answer open(String path) {
        return fixture.client.send("GET", path, null).ok();
    }
}
