package com.vitrinaengine.alerting;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Receivers;
import com.vitrinaengine.testing.Site;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** A warning is announced once, not as urgent, and whoever heard of it hears its end. */
@OnEachDatabase
class WarningAlertsTest {
    private static final String MESSAGE = "The site answered 200, but the page does not contain \"Basket\".";
    private static final String RAISED = "Warning for Shop: Rule failed";
    private static final String ENDED = "Warning ended for Shop: Rule failed";

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Receivers receivers;
    private Site pager;
    private Site team;
    private Site hook;
    private Site site;

    @BeforeEach
    void start() {
        receivers = new Receivers(fixture.start());
        pager = receivers.pager();
        team = receivers.people("team", "remind_every", "1m");
        hook = fixture.webhook();
        site = fixture.site();
        site.reply = Site.body(200, "Welcome");
    }

    @Test
    void itIsAnnouncedOnceAcrossARestartAndItsEndIsTold() {
        String monitor = warned();
        fixture.restart(Duration.ofSeconds(20));
        fixture.minutes(3);
        assertThat(fixture.state(monitor)).isEqualTo("up");
        assertThat(fixture.client.get(monitor).text("/warnings/0/message")).isEqualTo(MESSAGE);

        mend();

        assertThat(hook.events()).containsExactly("monitor.warning", "monitor.warning_cleared");
        assertThat(hook.requests)
                .extracting(it -> it.json().at("/warning/code").asString())
                .containsOnly("rule_failed");
        assertThat(hook.requests)
                .extracting(it -> it.json().at("/warning/message").asString())
                .containsOnly(MESSAGE);
        assertThat(Receivers.titles(team)).containsExactly(RAISED, ENDED);
        assertThat(Receivers.openPages(pager)).isEmpty();
        assertThat(fixture.client.get(monitor).json().get("warnings")).isEmpty();
        assertThat(fixture.client.get(monitor + "/uptime").text("/percent")).isEqualTo("100.0");
        assertThat(fixture.client.get("/incidents").text("/total")).isEqualTo("0");
    }

    @Test
    void itIsNeitherCriticalNorEscalated() {
        Site boss = receivers.people("boss", "escalate_after", "1m");
        warned();
        fixture.minutes(2);

        assertThat(pager.requests)
                .extracting(it -> it.json().at("/payload/severity").asString())
                .containsExactly("warning");
        assertThat(boss.requests).isEmpty();
    }

    @Test
    void anOutageIsAnotherThreadAndLeavesItOpen() {
        warned();
        site.reply = Site.status(500);
        fixture.minutes(2);
        assertThat(Receivers.openPages(pager)).hasSize(2);
        site.reply = Site.body(200, "Welcome");
        fixture.minutes(2);

        assertThat(hook.events()).containsExactly("monitor.warning", "monitor.down", "monitor.up");
        assertThat(Receivers.openPages(pager)).singleElement().asString().endsWith("/rule_failed");
    }

    @Test
    void acceptingClosesTheAlertIsAuditedAndLastsAcrossARestart() {
        String monitor = warned();

        JsonNode accepted = accept(monitor).ok().json();
        fixture.seconds(15);
        fixture.restart(Duration.ZERO);
        fixture.minutes(3);

        assertThat(accepted.get("warnings")).isEmpty();
        assertThat(accepted.at("/accepted_warnings/0/code").asString()).isEqualTo("rule_failed");
        assertThat(Receivers.titles(team)).containsExactly(RAISED, "Warning accepted for Shop: Rule failed");
        assertThat(hook.requests)
                .extracting(it -> it.json().path("reason").asString(""))
                .containsExactly("", "accepted");
        assertThat(Receivers.openPages(pager)).isEmpty();
        assertThat(fixture.client.get("/audit").text("/items/0/detail")).isEqualTo("rule_failed: " + MESSAGE);
    }

    @Test
    void acceptingTwiceHasOneEffect() {
        String monitor = warned();

        accept(monitor).ok();
        accept(monitor).ok();
        fixture.seconds(15);

        assertThat(hook.events()).containsExactly("monitor.warning", "monitor.warning_cleared");
        assertThat(fixture.client.get("/audit").each("/action")).containsOnlyOnce("warning.accepted");
    }

    @Test
    void aWarningThatSaysSomethingElseNowIsNotAccepted() {
        String monitor = warned();

        Client.Answer refusal =
                fixture.client.post(monitor + "/accept-warning", "code", "rule_failed", "message", "Something else.");

        assertThat(refusal.text("/detail")).startsWith("Nothing was accepted");
        assertThat(fixture.client.get(monitor).json().get("warnings")).hasSize(1);
    }

    @Test
    void aMonitorOfTheConfigFileCanAcceptItsWarning() {
        Path config = fixture.file(
                "vitrina.yaml",
                "monitors: [{name: Shop, contains: Basket, on_rule_failure: warn, url: '" + site.url() + "'}]");
        fixture.stop();
        fixture.start("--config", config.toString()).seconds(80);
        String monitor = "/monitors/" + fixture.client.get("/monitors").text("/items/0/id");

        accept(monitor).ok();
        fixture.restart(Duration.ZERO);
        fixture.minutes(2);

        assertThat(hook.events()).containsExactly("monitor.warning", "monitor.warning_cleared");
    }

    @Test
    void aPauseAMoveAndADeletionCloseItAndItIsRaisedAnewAfterEach() {
        String monitor = warned();
        fixture.client.patch(monitor, "paused", true);
        fixture.seconds(15);
        assertThat(fixture.client.get(monitor).json().get("warnings")).isEmpty();
        fixture.client.patch(monitor, "paused", false);
        fixture.seconds(135);
        fixture.client.patch(monitor, "url", site.url() + "other");
        fixture.seconds(135);
        fixture.client.api("DELETE", monitor, null);
        fixture.seconds(15);
        assertThat(Receivers.openPages(pager)).isEmpty();
        fixture.client.post(monitor + "/restore").ok();
        fixture.seconds(135);

        assertThat(Receivers.titles(team))
                .containsExactly(
                        RAISED,
                        "Shop was paused",
                        RAISED,
                        "Shop now watches another address",
                        RAISED,
                        "Shop was deleted",
                        RAISED);
        assertThat(hook.requests.get(1).json().get("topic").asString()).isEqualTo("rule_failed");
    }

    @Test
    void anUnrelatedEditAnnouncesNothing() {
        String monitor = warned();
        fixture.client
                .patch(monitor, "timeout", "20s", "tags", List.of("eu"), "not_contains", "Fatal")
                .ok();
        fixture.minutes(3);

        assertThat(Receivers.titles(team)).containsExactly(RAISED);
    }

    @Test
    void ignoringItsCodeEndsItAtOnceAndKeepsItOutOfResults() {
        String monitor = warned();

        assertThat(fixture.client
                        .patch(monitor, "ignore_warnings", List.of("rule_failed"))
                        .json()
                        .get("warnings"))
                .isEmpty();
        fixture.minutes(3);

        assertThat(Receivers.titles(team)).containsExactly(RAISED, "Warning turned off for Shop: Rule failed");
        assertThat(fixture.client
                        .get(monitor + "/results")
                        .json()
                        .at("/items/0/warnings")
                        .toString())
                .isEqualTo("[]");
    }

    @Test
    void soDoesTheWorkspacesDefaultUntilItIsRemoved() {
        String monitor = warned();

        fixture.client
                .patch("/defaults", "ignore_warnings", List.of("rule_failed"))
                .ok();
        assertThat(fixture.client.get(monitor).json().get("warnings")).isEmpty();
        fixture.minutes(3);
        assertThat(hook.events()).containsExactly("monitor.warning", "monitor.warning_cleared");

        fixture.client.patch("/defaults", "ignore_warnings", null).ok();
        fixture.seconds(135);
        assertThat(hook.events()).hasSize(3).endsWith("monitor.warning");
    }

    @Test
    void makingItsRulesAnOutageAgainEndsIt() {
        String monitor = warned();
        fixture.client.patch(monitor, "on_rule_failure", "down");
        fixture.seconds(135);

        assertThat(hook.events()).containsExactly("monitor.warning", "monitor.warning_cleared", "monitor.down");
    }

    @Test
    void aChannelThatIsAddedOrNewlyRoutedToHearsOfItOnceAndOfItsEnd() {
        Site tagged = receivers.people("tagged", "tags", List.of("eu"));
        String monitor = warned();
        Site late = receivers.people("late");
        fixture.client.patch(monitor, "tags", List.of("eu"));
        fixture.seconds(20);
        fixture.client.patch(receivers.path(late), "name", "later").ok();
        fixture.seconds(20);
        mend();

        assertThat(List.of(team, late, tagged))
                .allSatisfy(it -> assertThat(Receivers.titles(it)).containsExactly(RAISED, ENDED));
        assertThat(fixture.client.get("/events").each("/type"))
                .containsExactly("monitor.warning", "monitor.warning_cleared");
    }

    @Test
    void aChannelThatIsAddedDuringMaintenanceHearsOfItAfterwards() {
        warned();
        fixture.client.create("/maintenance", "duration", "2m");
        fixture.seconds(2);
        Site late = receivers.people("late");
        fixture.seconds(100);
        assertThat(late.requests).isEmpty();

        fixture.seconds(100);
        assertThat(Receivers.titles(late)).containsExactly(RAISED);
    }

    @Test
    void itWaitsWhileItsParentIsDown() {
        Site gateway = fixture.site();
        gateway.reply = Site.status(500);
        fixture.monitor(gateway.url(), "name", "Gateway", "confirm_after", 1);
        fixture.seconds(15);
        warned("depends_on", List.of("Gateway"));
        assertThat(hook.events()).containsExactly("monitor.down");

        gateway.reply = Site.status(200);
        fixture.seconds(135);
        assertThat(hook.events()).containsExactly("monitor.down", "monitor.up", "monitor.warning");
    }

    @Test
    void aRemoteProbeRaisesIt() {
        fixture.probe("paris");
        warned("locations", "paris");
        fixture.minutes(1);

        assertThat(hook.requests).singleElement().satisfies(it -> {
            assertThat(it.json().at("/result/probe").asString()).isEqualTo("paris");
            assertThat(it.json().at("/warning/message").asString()).isEqualTo(MESSAGE);
        });
    }

    @Test
    void itStillEndsAfterItsStoredRecordWasDamaged() {
        warned();
        try (Database database = fixture.database()) {
            database.update(handle -> handle.execute("UPDATE monitor_states SET document = '{'"));
        }
        mend();

        assertThat(Receivers.titles(team)).containsExactly(RAISED, ENDED);
    }

    @Test
    void manyAreOneDigestInTheWorkspacesLanguage() {
        fixture.client.patch("/preferences", "language", "fr");
        site.reply = Site.body(200, "Basket");
        fixture.monitor(site.url(), "name", "Blog", "contains", "Basket", "on_rule_failure", "warn");
        warned();
        site.reply = Site.body(200, "Welcome");
        fixture.seconds(135);

        assertThat(Receivers.titles(team)).containsExactly("2 avertissements ont été émis");
        assertThat(team.requests.get(0).body()).contains("Règle en échec", "la page ne contient pas");
    }

    private String warned(Object... further) {
        Object[] rules = {"contains", "Basket", "on_rule_failure", "warn"};
        String monitor = fixture.monitor(site.url(), ObjectArrays.concat(rules, further, Object.class));
        fixture.seconds(80);
        return monitor;
    }

    private Client.Answer accept(String monitor) {
        return fixture.client.post(monitor + "/accept-warning", "code", "rule_failed", "message", MESSAGE);
    }

    private void mend() {
        site.reply = Site.body(200, "Basket");
        fixture.seconds(135);
    }
}
