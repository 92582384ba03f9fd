package com.vitrinaengine.domains;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Receivers;
import com.vitrinaengine.testing.Site;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

@OnEachDatabase
class DomainTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Site list;
    private Site registry;

    @BeforeEach
    void serveAListAndARegistry() {
        list = fixture.site();
        registry = fixture.secureSite();
        list.reply = Site.body(
                200, "{\"services\": [[[\"COM\", \"uk\"], [\"http://127.0.0.1:1/\", \"" + registry.url() + "v1\"]]]}");
        fixture.environment.put("VITRINA_RDAP_BOOTSTRAP", list.url() + "dns.json");
    }

    @Test
    void itAsksOnceADayWarnsAtEachThresholdAndSaysWhenItIsRenewed() {
        Instant expiry = fixture.time.now().plus(Duration.ofDays(61)).minusSeconds(3600);
        registers(expiry, "active");
        Site hook = startWithWebhook();
        fixture.minutes(1);
        assertThat(list.requests).isEmpty();

        String monitor = fixture.monitor("domain:Example.com.");
        fixture.client
                .as("/workspaces/" + fixture.client.create("/workspaces", "name", "Bakery"), "editor")
                .create("/monitors", "name", "Twin", "url", "domain:example.com");
        await(monitor, "registered until");
        fixture.restart(Duration.ofHours(23));
        fixture.seconds(5);
        assertThat(registry.requests).singleElement().satisfies(request -> {
            assertThat(request.target()).isEqualTo("/v1/domain/example.com");
            assertThat(request.headers()).containsKey("signature");
            assertThat(request.head()).containsOnlyOnce("Accept: ").contains("rdap+json");
        });
        assertThat(fixture.client.get("/expiries").each("/domain_expires_at")).containsExactly(expiry.toString());
        assertThat(fixture.client.get("/certificates").each("/id")).isEmpty();
        assertThat(fixture.client
                        .send("GET", "/metrics?monitors=true", null, "Authorization", "Bearer " + Client.TOKEN)
                        .body())
                .contains("} " + expiry.getEpochSecond());

        for (int days : new int[] {30, 16, 7, 6}) {
            later(monitor, days);
        }
        assertThat(hook.requests)
                .extracting(it -> it.json().at("/result/domain/days_left").asInt())
                .containsExactly(59, 29, 13, 6, 0);
        later(monitor, 1);
        assertThat(fixture.client.get(monitor).text("/reason")).isEqualTo("domain_expired");
        registers(expiry.plus(Duration.ofDays(365)), "active");
        later(monitor, 1);
        assertThat(hook.events()).endsWith("monitor.down", "monitor.up", "domain.renewed");
    }

    @Test
    void aStepBackOfTheClockDoesNotKeepANewDomainFromBeingAsked() {
        registers(fixture.time.now().plus(Duration.ofDays(200)), "active");
        await(fixture.start().monitor("domain:first.com"), "registered until");
        String waiting = fixture.monitor("domain:second.com");

        fixture.time.step(Duration.ofHours(-2));

        await(waiting, "registered until");
    }

    @Test
    void aFailingRegistryIsUnknownItsDateStandsAndA429StopsAllQuestionsToIt() {
        registers(fixture.time.now().plus(Duration.ofDays(200)), "active");
        Site hook = startWithWebhook();
        String monitor = fixture.monitor("domain:example.com");
        await(monitor, "registered until");
        registry.reply = Site.status(429, "Retry-After: 7200");
        later(monitor, 1);
        assertThat(fixture.state(monitor)).isEqualTo("unknown");
        assertThat(fixture.client.get(monitor).text("/message")).contains("429", "last known date");
        assertThat(fixture.client.get(monitor).json().path("domain_expires_at").isString())
                .isTrue();

        String next = fixture.monitor("domain:example.co.uk");
        fixture.restart(Duration.ofMinutes(100));
        fixture.minutes(17);
        assertThat(registry.requests).hasSize(2);
        assertThat(fixture.state(next)).isEqualTo("pending");
        assertThat(hook.events()).isEmpty();
        fixture.client.api("DELETE", next, null);

        registry.reply = Site.status(500);
        later(monitor, 3);
        fixture.minutes(17);
        assertThat(hook.events()).containsExactly("monitor.unchecked");
    }

    @Test
    void oneClickAddsTheDomainsOfAllSitesAndARegistryIsAskedInTurn() {
        registers(fixture.time.now().plus(Duration.ofDays(200)), "active");
        fixture.start().client.create("/opt-outs", "host", "gone.com");
        fixture.client.post(
                "/monitors/batch",
                "urls",
                List.of(
                        "www.shop.com",
                        "smtp://mail.shop.com",
                        "dns://ns.host.net/blog.co.uk",
                        "gone.com",
                        "10.0.0.1",
                        "nas.local"),
                "paused",
                true,
                "tags",
                "acme");
        Person admin = Person.administrator(fixture);
        assertThat(admin.get(admin.post("/monitors/domains", Map.of()).header("Location"))
                        .body())
                .contains("3 domains were added");
        assertThat(fixture.client.post("/monitors/domains").body()).isEqualTo("{\"changed\":0,\"skipped\":3}");
        fixture.settle();
        ServerFixture.until(() -> {
            fixture.runLoops();
            return !fixture.client.get("/expiries").each("/id").isEmpty();
        });
        fixture.seconds(1);
        assertThat(registry.requests).hasSize(1);
        ServerFixture.until(() -> {
            fixture.seconds(1);
            return fixture.client.get("/expiries").each("/id").size() == 2;
        });
        assertThat(fixture.client.get("/monitors?q=domain:&tag=acme").each("/state"))
                .containsExactly("up", "blocked", "up");
        assertThat(registry.requests).hasSize(2);
        assertThat(admin.get("/certificates").body()).contains("blog.co.uk", "199 days");
    }

    @Test
    void everyAnswerAndEveryBadNameGetsItsCause() {
        Instant future = fixture.time.now().plus(Duration.ofDays(200));
        registers(future, "client transfer prohibited");
        expect(null, "registered until", "domain:bücher.com", "--expires-on=2001-01-01");
        assertThat(registry.requests.get(0).target()).endsWith("/xn--bcher-kva.com");
        registers(future, "clientHold");
        expect("domain_expired", "status client hold", "domain:example.com");
        registers(null, "active");
        expect("probe_fault", "does not publish dates", "domain:example.com");
        expect("probe_fault", "no RDAP service", "domain:example.de");
        expect(null, "until 2099-03-01, by expires_on", "domain:example.de", "--expires-on=2099/3/1");
        expect("domain_expired", "expired on 2020-03-01", "domain:example.de", "--expires-on=2020-03-01");
        registry.reply = Site.body(404, "");
        expect("probe_fault", "does not know", "domain:example.com");
        expect(null, "by expires_on", "domain:ox.ac.uk", "--expires-on=2099-03-01");
        registry.reply = Site.body(404, "<h1>Not Found</h1>");
        expect("probe_fault", "not RDAP", "domain:example.com");
        expect(null, "by expires_on", "domain:example.com", "--expires-on=2099-03-01");
        registry.reply = Site.status(200);
        expect("probe_fault", "malformed", "domain:example.com");
        registry.reply = Site.endless("HTTP/1.1 200 OK\r\n\r\n[", "1,".repeat(4000));
        expect("probe_fault", "larger than 1 MiB", "domain:example.com");
        list.reply = Site.status(503);
        expect("probe_fault", "list of registries", "domain:example.de");

        Map.of(
                        "domain:www.example.co.uk",
                        "Watch domain:example.co.uk",
                        "domain:co.uk",
                        "not a domain that can",
                        "domain:192.0.2.1",
                        "not a domain that can",
                        "domain:example.com/x",
                        "no port or path")
                .forEach((url, cause) ->
                        assertThat(fixture.run("check", url).err()).contains(cause));
        assertThat(fixture.run("check", "domain:example.de", "--expires-on=03/01/2027")
                        .err())
                .contains("year first");
    }

    @Test
    void aWorkspaceWithManyDomainsDoesNotKeepAnotherFromTheRegistry() {
        registers(fixture.time.now().plus(Duration.ofDays(200)), "active");
        fixture.start()
                .client
                .as("/workspaces/" + fixture.client.create("/workspaces", "name", "Bakery"), "editor")
                .post(
                        "/monitors/batch",
                        "urls",
                        IntStream.range(0, 30)
                                .mapToObj(i -> "domain:a" + i + ".com")
                                .toList());
        ServerFixture.until(() -> {
            fixture.runLoops();
            return registry.requests.size() == 1;
        });
        fixture.seconds(1);
        fixture.monitor("domain:zebra.co.uk");
        int asked = registry.requests.size();

        ServerFixture.until(() -> {
            fixture.seconds(1);
            return registry.requests.size() >= asked + 3;
        });

        assertThat(registry.requests).extracting(Site.Seen::target).contains("/v1/domain/zebra.co.uk");
    }

    @Test
    void aDamagedAnswerMakesOnlyItsOwnDomainUnknownUntilTheNextAnswer() {
        registers(fixture.time.now().plus(Duration.ofDays(200)), "active");
        Site hook = startWithWebhook();
        String damaged = fixture.monitor("domain:damaged.com");
        await(damaged, "registered until");
        try (Database database = fixture.database()) {
            database.update(handle -> handle.execute("UPDATE registrations SET state = '{\"answer\":'"));
        }
        fixture.restart(Duration.ofMinutes(20));
        await(fixture.monitor("domain:example.com"), "registered until");
        fixture.minutes(16);

        assertThat(fixture.client.get(damaged).text("/message")).contains("damaged in the database");
        assertThat(hook.events()).containsExactly("monitor.unchecked");
        later(damaged, 1);
        await(damaged, "registered until");
    }

    /** The webhook does not take the announcement of each long stop. */
    private Site startWithWebhook() {
        return new Receivers(fixture.start()).webhook("events", List.of("monitor.*", "domain.*"));
    }

    private void registers(Instant expiry, String status) {
        registry.reply = Site.body(
                200,
                Json.write(Map.of(
                        "objectClassName", "domain",
                        "status", List.of(status),
                        "events",
                                List.of(Map.of(
                                        "eventAction",
                                        expiry == null ? "registration" : "expiration",
                                        "eventDate",
                                        requireNonNullElse(expiry, Instant.EPOCH)
                                                .toString())))));
    }

    /** Lets days go by, and waits until the question that is then due has been answered. */
    private void later(String monitor, int days) {
        fixture.restart(Duration.ofDays(days));
        String soon = fixture.time.now().plus(Duration.ofMinutes(30)).toString();
        ServerFixture.until(() -> {
            fixture.runLoops();
            return fixture.client.get(monitor).text("/next_check_at").compareTo(soon) > 0;
        });
        fixture.settle();
    }

    private void await(String monitor, String inMessage) {
        ServerFixture.until(() -> {
            fixture.runLoops();
            return fixture.client.get(monitor).text("/message").contains(inMessage);
        });
    }

    private void expect(String reason, String inMessage, String... arguments) {
        JsonNode result = fixture.run(ObjectArrays.concat(new String[] {"check", "--json"}, arguments, String.class))
                .json();
        assertThat(result.path("reason").stringValue(null)).as("%s", result).isEqualTo(reason);
        assertThat(result.path("message").asString()).contains(inMessage);
    }
}
