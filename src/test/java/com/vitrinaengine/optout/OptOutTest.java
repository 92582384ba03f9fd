package com.vitrinaengine.optout;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.cli.Rig;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Site;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("store")
class OptOutTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void theCommandLineStopsARunningServerAndOnlyARecordedDecisionResumesIt() {
        Site receiver = rig.start().webhook();
        Site site = rig.site();
        String monitor = rig.monitor(site.url(), "interval", "1h");
        rig.seconds(5);

        assertThat(rig.run("opt-out", "add", "WWW.site.test").out()).contains("active", "host www.site.test");
        rig.minutes(1);
        String newcomer = rig.monitor(site.url() + "other");
        rig.minutes(2);
        assertThat(List.of(monitor, newcomer))
                .allSatisfy(
                        each -> assertThat(rig.client.get(each).text("/reason")).isEqualTo("opted_out"));
        assertThat(List.of(site.requests, site.robotsRequests)).allMatch(requests -> requests.size() == 1);
        assertThat(receiver.events()).containsExactly("monitor.blocked", "monitor.blocked");

        assertThat(rig.run("opt-out", "remove", "www.site.test").code())
                .as("without a reason")
                .isEqualTo(2);
        rig.run("opt-out", "remove", "www.site.test", "--reason", "The owner agreed");
        rig.minutes(1);
        assertThat(rig.state(monitor)).isEqualTo("up");
        assertThat(rig.run("opt-out", "list", "--all").out())
                .contains("removed", System.getProperty("user.name"), "The owner agreed");
    }

    @Test
    void anOptOutAlsoStopsWebhooksAndTheCheckCommand() {
        Site receiver = rig.start().webhook();
        rig.client.create("/opt-outs", "host", "hooks.site.test");
        rig.monitor("http://127.0.0.1:" + Site.closedPort(), "confirm_after", 1);
        rig.seconds(2);

        assertThat(rig.client.get("/deliveries").text("/items/0/error"))
                .contains("asked for requests to this address to stop");
        assertThat(rig.run("check", "--json", receiver.url("hooks.site.test"))
                        .json()
                        .path("reason")
                        .asString())
                .isEqualTo("opted_out");
        assertThat(List.of(receiver.requests, receiver.robotsRequests)).allMatch(List::isEmpty);
    }

    @Test
    void aRequestTellsTheOperatorOnceAndAppliesItselfAfterThreeDays() {
        Site receiver = rig.start().webhook();
        ask("a.test/page");
        rig.restart(Duration.ofHours(71));
        ask("https://a.test/page?again");
        rig.settle();
        assertThat(rig.client.get("/opt-outs").each("/state")).containsExactly("requested");

        rig.restart(Duration.ofHours(1));
        assertThat(rig.client.get("/opt-outs").each("/state")).containsExactly("active");
        assertThat(receiver.events()).containsExactly("opt_out.requested");
    }

    @Test
    void aRequestThatWouldSilenceAChannelOrWasDeclinedNeverAppliesItself() {
        rig.start();
        rig.client.form("/bot", Map.of("url", "hooks.site.test", "scope", "host"));
        rig.webhook(); // even one that is added after the request
        ask("declined.test");
        String declined = "/opt-outs/" + rig.client.get("/opt-outs").text("/items/0/id");
        assertThat(rig.client.api("DELETE", declined, null).status()).isEqualTo(422);
        rig.client.api("DELETE", declined, "{\"reason\": \"It is our own site\"}");
        rig.restart(Duration.ofDays(10));

        assertThat(rig.client.get("/opt-outs?state=requested,active,declined").each("/state"))
                .containsExactly("declined", "requested");
        assertThat(rig.client.get(declined).text("/ended_by")).isEqualTo("admin token");
    }

    @Test
    void theFormAnswersAlikeWhetherOrNotAUrlIsMonitored() {
        String url = rig.start().site().url();
        rig.monitor(url);

        assertThat(Stream.of(url, url, "https://unheard.test/")
                        .map(this::ask)
                        .map(answer -> answer.status() + answer.header("Location") + answer.body())
                        .distinct())
                .hasSize(1);
    }

    @Test
    void theFormIsLimitedInSizeAndRateAndBelievesOnlyNamedProxies() {
        rig.start();
        assertThat(rig.client
                        .form("/bot", Map.of("url", "a.test", "note", "x".repeat(1001)))
                        .status())
                .isEqualTo(422);
        assertThat(rig.client
                        .form("/bot", Map.of("url", "a.test", "note", "x".repeat(40_000)))
                        .status())
                .isEqualTo(413);
        assertThat(elevenRequestsFromDifferentForwardedAddresses())
                .containsOnlyOnce(429)
                .endsWith(429);

        rig.stop();
        rig.start("--trusted-proxy", "127.0.0.0/8");
        assertThat(elevenRequestsFromDifferentForwardedAddresses()).containsOnly(303);
    }

    private List<Integer> elevenRequestsFromDifferentForwardedAddresses() {
        return IntStream.range(0, 11)
                .mapToObj(i -> rig.client
                        .form("/bot", Map.of("url", "a.test/" + i), "X-Forwarded-For", "192.0.2.1, 198.51.100." + i)
                        .status())
                .toList();
    }

    private Client.Answer ask(String url) {
        return rig.client.form("/bot", Map.of("url", url));
    }
}
