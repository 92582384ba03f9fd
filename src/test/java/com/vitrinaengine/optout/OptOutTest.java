package com.vitrinaengine.optout;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.core.net.OptOutScope;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@OnEachDatabase
class OptOutTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void theCommandLineStopsARunningServerAndOnlyARecordedDecisionResumesIt() {
        Site receiver = fixture.start().webhook();
        Site site = fixture.site();
        String monitor = fixture.monitor(site.url(), "interval", "1h");
        fixture.seconds(5);

        assertThat(fixture.run("opt-out", "add", "WWW.site.test").out()).contains("active", "host www.site.test");
        fixture.minutes(1);
        String newcomer = fixture.monitor(site.url() + "other");
        fixture.minutes(2);
        assertThat(List.of(monitor, newcomer))
                .allSatisfy(each ->
                        assertThat(fixture.client.get(each).text("/reason")).isEqualTo("opted_out"));
        assertThat(List.of(site.requests, site.robotsRequests)).allMatch(requests -> requests.size() == 1);
        assertThat(receiver.events()).containsExactly("monitor.blocked", "monitor.blocked");

        assertThat(fixture.run("opt-out", "remove", "www.site.test").code())
                .as("without a reason")
                .isEqualTo(2);
        fixture.run("opt-out", "remove", "www.site.test", "--reason", "The owner agreed");
        fixture.minutes(1);
        assertThat(fixture.state(monitor)).isEqualTo("up");
        assertThat(fixture.run("opt-out", "list", "--all").out())
                .contains("removed", System.getProperty("user.name"), "The owner agreed");
    }

    @Test
    void anOptOutAlsoStopsWebhooksAndTheCheckCommand() {
        Site receiver = fixture.start().webhook();
        fixture.client.create("/opt-outs", "host", "hooks.site.test");
        fixture.monitor("http://127.0.0.1:" + Site.closedPort(), "confirm_after", 1);
        fixture.seconds(2);

        assertThat(fixture.client.get("/deliveries").text("/items/0/error"))
                .contains("asked for requests to this address to stop");
        assertThat(fixture.run("check", "--json", receiver.url("hooks.site.test"))
                        .json()
                        .path("reason")
                        .asString())
                .isEqualTo("opted_out");
        assertThat(List.of(receiver.requests, receiver.robotsRequests)).allMatch(List::isEmpty);
    }

    @Test
    void aRequestTellsTheOperatorOnceAndAppliesItselfAfterThreeDays() {
        Site receiver = fixture.start().webhook();
        ask("a.test/page");
        fixture.restart(Duration.ofHours(71));
        ask("https://a.test/page?again");
        fixture.settle();
        assertThat(fixture.client.get("/opt-outs").each("/state")).containsExactly("requested");

        fixture.restart(Duration.ofHours(1));
        fixture.seconds(1);
        assertThat(fixture.client.get("/opt-outs").each("/state")).containsExactly("active");
        assertThat(receiver.events())
                .containsExactly("opt_out.requested", "instance.restarted", "opt_out.closed", "instance.restarted");
        assertThat(fixture.client.get("/audit").json().at("/items/0").toString())
                .contains("opt_out.applied", "no answer in time", "a.test/page");
    }

    @Test
    void aBareNameStopsTheHostOnTimeAndOnlyTheOperatorsOwnAlertsWait() {
        Person admin = Person.administrator(fixture.start());
        Site site = fixture.site();
        Site own = fixture.site();
        Site clients = fixture.site();
        Client tenant = fixture.client.as(
                "/workspaces/" + fixture.client.create("/workspaces", "name", "Bakery", "networks", "127.0.0.0/8"),
                "editor");
        String theirs = "/channels/" + tenant.create("/channels", "name", "hook", "url", clients.url());
        String ours = "/channels/" + fixture.client.create("/channels", "name", "hook", "url", own.url());
        String monitor = fixture.monitor(site.url() + "basket");
        assertThat(fixture.client
                        .send("GET", ask("Site.test").header("Location"), null)
                        .body())
                .contains("every URL of this host, with and without www: <b>site.test</b>");
        assertThat(admin.get("/opt-outs").body()).containsSubsequence("It covers 1 monitor:", monitor);

        fixture.restart(Duration.ofDays(3));
        site.requests.clear();
        fixture.minutes(2);
        assertThat(site.requests).isEmpty();
        assertThat(own.events())
                .containsExactly("opt_out.requested", "opt_out.closed", "instance.restarted", "monitor.blocked");
        assertThat(tenant.post(theirs + "/test").text("/error")).contains("to stop");

        fixture.client.post("/opt-outs/" + fixture.client.get("/opt-outs").text("/items/0/id") + "/apply");
        assertThat(fixture.client.post(ours + "/test").text("/error")).contains("to stop");
    }

    @Test
    void aUrlsOptOutCoversItsOtherSpellingsAndNoOtherPage() {
        OptOutScope scope = OptOutScope.parse("shop.test/My/page");
        assertThat(List.of("shop.test/my/page/", "http://shop.test//MY//Page?x", "shop.test./my/%70age"))
                .allMatch(url -> scope.covers(WebUrl.parse(url)));
        assertThat(List.of("shop.test/my", "shop.test/my/pages", "shop.test/my/page/1", "shop.test:81/my/page"))
                .noneMatch(url -> scope.covers(WebUrl.parse(url)));
        assertThat(OptOutScope.parse("https://shop.test/").covers(WebUrl.parse("shop.test/my")))
                .isFalse();
        assertThat(OptOutScope.parse("https://www.shop.test").covers(WebUrl.parse("shop.test/my")))
                .isTrue();
    }

    @Test
    void aRequestThatWasDeclinedNeverAppliesItself() {
        fixture.start();
        ask("declined.test");
        String declined = "/opt-outs/" + fixture.client.get("/opt-outs").text("/items/0/id");
        assertThat(fixture.client.api("DELETE", declined, null).status()).isEqualTo(422);
        fixture.client.api("DELETE", declined, "{\"reason\": \"It is our own site\"}");
        fixture.restart(Duration.ofDays(10));

        assertThat(fixture.client
                        .get("/opt-outs?state=requested,active,declined")
                        .each("/state"))
                .containsExactly("declined");
        assertThat(fixture.client.get(declined).text("/ended_by")).isEqualTo("admin token");
    }

    @Test
    void theFormAnswersAlikeWhetherOrNotAUrlIsMonitored() {
        String url = fixture.start().site().url();
        Supplier<String> answer = () ->
                fixture.client.send("GET", ask(url).header("Location"), null).body();
        String unheardOf = answer.get();
        fixture.monitor(url);
        assertThat(answer.get()).isEqualTo(unheardOf).contains("this one URL");
    }

    @Test
    void theFormIsLimitedInSizeAndRateAndBelievesOnlyNamedProxies() {
        fixture.start();
        assertThat(fixture.client
                        .form("/bot", Map.of("url", "a.test", "note", "x".repeat(1001)))
                        .status())
                .isEqualTo(422);
        assertThat(fixture.client
                        .form("/bot", Map.of("url", "a.test", "note", "x".repeat(40_000)))
                        .status())
                .isEqualTo(413);
        assertThat(elevenRequestsFromDifferentForwardedAddresses())
                .containsOnlyOnce(429)
                .endsWith(429);

        fixture.stop();
        fixture.start("--trusted-proxy", "127.0.0.0/8");
        assertThat(elevenRequestsFromDifferentForwardedAddresses()).containsOnly(303);
    }

    private List<Integer> elevenRequestsFromDifferentForwardedAddresses() {
        return IntStream.range(0, 11)
                .mapToObj(i -> fixture.client
                        .form("/bot", Map.of("url", "a.test/" + i), "X-Forwarded-For", "192.0.2.1, 198.51.100." + i)
                        .status())
                .toList();
    }

    private Client.Answer ask(String url) {
        return fixture.client.form("/bot", Map.of("url", url));
    }
}
