package com.vitrinaengine.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Site;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What on_rule_failure: warn turns into a warning, and what stays an outage. */
class RuleWarningsTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--contains | Basket | does not contain",
                "--not-contains | queue | the page contains",
                "--matches | Bask.t | does not match",
                "--not-matches | que+ue | the page matches",
                "--expect-json | $.queue < 5 | does not hold",
                "--expect-headers | X-Shop: open | the header X-Shop is missing"
            })
    void aFailedRuleIsAWarningAndTheCommandSucceeds(String flag, String rule, String message) {
        ServerFixture.Output output = check(Site.body(200, "{\"queue\": 7}"), flag, rule);

        assertThat(output.code()).isZero();
        assertThat(output.json().get("outcome").asString()).isEqualTo("up");
        assertThat(output.json().get("warnings")).singleElement().satisfies(warning -> {
            assertThat(warning.propertyNames()).containsExactly("code", "message");
            assertThat(warning.get("code").asString()).isEqualTo("rule_failed");
            assertThat(warning.get("message").asString()).contains(message);
        });
    }

    @Test
    void rulesThatHoldRaiseNothing() {
        assertThat(check(Site.body(200, "Basket"), "--contains", "Basket", "--matches", "B.s")
                        .json()
                        .get("warnings")
                        .toString())
                .isEqualTo("[]");
    }

    @Test
    void oneWarningNamesEveryFailedRule() {
        JsonNode result = check(
                        Site.body(200, "{}"),
                        "--expect-headers",
                        "X-Shop",
                        "--contains",
                        "Basket",
                        "--matches",
                        "Till",
                        "--expect-json",
                        "$.open")
                .json();

        assertThat(result.get("warnings")).hasSize(1);
        assertThat(result.at("/warnings/0/message").asString()).contains("X-Shop", "Basket", "Till", "$.open");
    }

    @ParameterizedTest
    @CsvSource({"500, unexpected_status", "403, refused"})
    void aWrongStatusIsStillAnOutage(int status, String reason) {
        JsonNode result = check(Site.status(status), "--contains", "Basket").json();

        assertThat(result.get("reason").asString()).isEqualTo(reason);
        assertThat(result.get("warnings")).isEmpty();
    }

    @Test
    void aFailedHeaderRuleDoesNotHideABodyThatWasCutOff() {
        ServerFixture.Output output =
                check(Site.raw("HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nshort"), "--expect-headers", "X-Shop");

        assertThat(output.code()).isEqualTo(1);
        assertThat(output.json().get("reason").asString()).isEqualTo("incomplete_response");
    }

    @Test
    void anIgnoredCodeIsLeftOut() {
        assertThat(check(Site.status(200), "--contains", "Basket", "--ignore-warnings", "rule_failed")
                        .json()
                        .get("warnings"))
                .isEmpty();
    }

    @Test
    void anUnknownCodeIsRefusedWithTheKnownOnes() {
        assertThat(check(Site.status(200), "--ignore-warnings", "rules").err())
                .contains("--ignore-warnings", "rule_failed");
    }

    @Test
    void theSummaryShowsTheWarning() {
        assertThat(fixture.run("check", fixture.site().url(), "--on-rule-failure", "warn", "--contains", "Basket")
                        .ok()
                        .out())
                .startsWith("UP")
                .contains("WARNING  rule_failed: The site answered 200, but");
    }

    @Test
    void aGreetingThatLacksItsTextIsAWarning() {
        Site site = fixture.site();
        site.onConnect = (socket, request) -> {
            Site.raw("220 ready\r\n").to(socket, request);
            socket.close();
        };

        JsonNode result = fixture.run(
                        "check",
                        "--json",
                        "tcp://127.0.0.1:" + site.port(),
                        "--on-rule-failure",
                        "warn",
                        "--contains",
                        "SSH")
                .ok()
                .json();

        assertThat(result.at("/warnings/0/message").asString()).contains("its greeting does not contain");
    }

    @Test
    void theSettingsAndTheDefaultComeBackFromAnExport() {
        fixture.start()
                .monitor(
                        fixture.site().url(),
                        "on_rule_failure",
                        "warn",
                        "ignore_warnings",
                        List.of("renewal_unconfirmed"));
        fixture.client
                .patch("/defaults", "ignore_warnings", List.of("rule_failed"))
                .ok();
        String exported = fixture.run("export").ok().out();
        fixture.client.patch("/defaults", "ignore_warnings", null).ok();
        fixture.client.post("/monitors/bulk", "delete", true).ok();

        fixture.run("apply", fixture.file("exported.yaml", exported).toString()).ok();

        assertThat(fixture.run("export").ok().out())
                .isEqualTo(exported)
                .contains(
                        "on_rule_failure: warn",
                        "ignore_warnings: [renewal_unconfirmed]",
                        "ignore_warnings: [rule_failed]");
    }

    private ServerFixture.Output check(Site.Reply reply, String... flags) {
        Site site = fixture.site();
        site.reply = reply;
        String[] command = {"check", "--json", site.url(), "--on-rule-failure", "warn"};
        return fixture.run(ObjectArrays.concat(command, flags, String.class));
    }
}
