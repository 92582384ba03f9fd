package com.vitrinaengine.domains;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@OnEachDatabase
class AskAgainTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private MockRegistry registry;
    private String monitor;

    @BeforeEach
    void watchAnExpiredDomain() {
        registry = new MockRegistry(fixture);
        registry.gives("active", "expiration", -1);
        monitor = fixture.start().monitor("domain:example.com");
        registry.await(monitor, "expired on");
        registry.gives("active", "expiration", 364);
    }

    @Test
    void theButtonSaysWhenTheRegistryWillBeAskedAndThenWhatItAnswered() {
        Person admin = Person.administrator(fixture);
        fixture.seconds(20);

        admin.post(monitor + "/ask-registry", Map.of());
        admin.get(monitor);

        assertThat(admin.get(monitor).body())
                .contains("will be asked again in 40 s")
                .doesNotContain("Ask the registry again");
        fixture.seconds(40);
        registry.await(monitor, "registered until");
        assertThat(admin.get(monitor).body()).contains("last answered", "Its date is", "Ask the registry again");
    }

    @Test
    void promise2_requestsFromAllWorkspacesShareOneQuestionAMinuteAcrossARestart() {
        Client bakery = bakery();
        String twin = "/monitors/" + bakery.create("/monitors", "name", "Twin", "url", "domain:example.com");
        Instant asked = registry.site.requests.get(0).at();

        String nextCheck = fixture.client.post(monitor + "/ask-registry").text("/next_check_at");
        bakery.post(twin + "/ask-registry");
        fixture.restart(Duration.ofSeconds(5));
        fixture.client.post(monitor + "/ask-registry");
        fixture.seconds(50);

        assertThat(Instant.parse(nextCheck)).isBetween(asked.plusSeconds(59), asked.plusSeconds(60));
        assertThat(registry.site.requests).hasSize(1);
        fixture.seconds(5);
        registry.await(monitor, "registered until");
        fixture.minutes(3);
        assertThat(registry.site.requests).hasSize(2);
    }

    @Test
    void aRequestWaitsForThePauseThatTheRegistryAskedFor() {
        Site.Reply renewed = registry.site.reply;
        registry.site.reply = Site.status(429, "Retry-After: 600");
        registry.askAgain(monitor, "429");
        registry.site.reply = renewed;

        String nextCheck = fixture.client.post(monitor + "/ask-registry").text("/next_check_at");
        fixture.minutes(9);

        assertThat(Instant.parse(nextCheck)).isAfter(fixture.time.now());
        assertThat(registry.site.requests).hasSize(2);
        fixture.minutes(1);
        registry.await(monitor, "registered until");
    }

    @Test
    void aRequestGoesBeforeItsOwnWorkspacesDomainsAndTakesTurnsWithOthers() {
        fixture.minutes(1);
        bakery().post("/monitors/batch", "urls", domains("theirs"));
        fixture.client.post("/monitors/batch", "urls", domains("ours"));
        fixture.client.post(monitor + "/ask-registry");
        int before = registry.site.requests.size();

        ServerFixture.until(() -> {
            fixture.seconds(1);
            return registry.site.requests.size() >= before + 2;
        });

        assertThat(registry.site.requests.subList(before, before + 2))
                .extracting(Site.Seen::target)
                .containsExactlyInAnyOrder("/domain/example.com", "/domain/theirs0.com");
    }

    @Test
    void aStepBackOfTheClockDoesNotHoldARequest() {
        fixture.time.step(Duration.ofHours(-2));

        fixture.client.post(monitor + "/ask-registry");

        registry.await(monitor, "registered until");
        assertThat(registry.site.requests).hasSize(2);
    }

    @Test
    void aPauseStopsARequest() {
        fixture.client.post(monitor + "/ask-registry");
        fixture.monitor("domain:other.de");
        fixture.client.patch(monitor, "paused", true);
        fixture.minutes(2);

        assertThat(fixture.client.post(monitor + "/ask-registry").body()).contains("paused");
        assertThat(registry.site.requests).hasSize(1);
    }

    @Test
    void promise7_anOptOutStopsARequest() {
        fixture.client.post(monitor + "/ask-registry");
        fixture.client.create("/opt-outs", "host", "example.com");
        fixture.minutes(2);

        assertThat(fixture.client.post(monitor + "/ask-registry").status()).isEqualTo(422);
        assertThat(registry.site.requests).hasSize(1);
    }

    @Test
    void otherKindsHaveNoRegistry() {
        String site = fixture.monitor(fixture.site().url());

        assertThat(fixture.client.post(site + "/ask-registry").body()).contains("Only the monitor of a domain");
    }

    private Client bakery() {
        return fixture.client.as("/workspaces/" + fixture.client.create("/workspaces", "name", "Bakery"), "editor");
    }

    private static List<String> domains(String prefix) {
        return IntStream.range(0, 10)
                .mapToObj(i -> "domain:" + prefix + i + ".com")
                .toList();
    }
}
