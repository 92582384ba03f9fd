package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ascii;
import com.google.common.collect.ObjectArrays;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@OnEachDatabase
class HeartbeatTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Site hook;
    private String monitor;
    private String url;

    @Test
    void aMissedSignalIsAnnouncedAtItsDeadlineAndAFailureAtOnce() {
        start("period", "20s", "grace", "5s");
        assertThat(fixture.client.get(monitor).text("/message")).startsWith("No signal has arrived yet");
        assertThat(fixture.client.get(monitor).json().path("url").isNull()).isTrue();
        fixture.seconds(24);
        assertThat(fixture.state(monitor)).isEqualTo("pending");
        fixture.seconds(1);
        expect("heartbeat_missed", "No signal has ever arrived");

        assertThat(ping("").body()).isEqualTo("OK");
        fixture.seconds(24);
        assertThat(fixture.state(monitor)).isEqualTo("up");
        fixture.seconds(1);
        expect("heartbeat_missed", "the last one came at");
        fixture.client.patch(monitor, "period", "1h");
        fixture.seconds(1);
        assertThat(fixture.state(monitor)).as("a miss outlives an edit").isEqualTo("down");
        ping("");

        ping("/3");
        expect("heartbeat_failed", "exit status 3");
        assertThat(hook.events())
                .containsExactly("monitor.down", "monitor.up", "monitor.down", "monitor.up", "monitor.down");
        Person admin = Person.administrator(fixture);
        assertThat(admin.get(monitor + "?lang=fr").body()).contains("code de sortie 3");
        ping("/start");
        ping("/log");
        fixture.seconds(30);
        expect("heartbeat_failed", "exit status 3");
        ping("/0");
        assertThat(fixture.state(monitor)).isEqualTo("up");
    }

    @Test
    void runsAreTimedByTheirIdsAndOneThatNeverEndsIsDown() {
        start("period", "1d", "grace", "30s");
        ping("/start?rid=a");
        fixture.seconds(4);
        ping("/start?rid=b");
        fixture.seconds(6);
        ping("/0?rid=a");
        assertThat(fixture.client.get(monitor).text("/latency_ms")).isEqualTo("10000.0");
        fixture.seconds(24);
        expect("heartbeat_missed", "had not ended");
        ping("/start?rid=b");
        fixture.seconds(1);
        expect("heartbeat_missed", "had not ended");
        ping("");

        String push = url.replace("/ping/", "/api/push/");
        assertThat(fixture.client
                        .send("PUT", push + "?status=up&msg=OK&ping=7200000", null)
                        .body())
                .isEqualTo("{\"ok\":true}");
        fixture.minutes(2);
        assertThat(fixture.client.get(monitor + "/results").each("/outcome"))
                .containsExactlyInAnyOrder("up", "up", "down", "up");
        fixture.client.send("GET", push + "?status=down&msg=disk%20%FF%3Cfull%3E", null);
        expect("heartbeat_failed", "<full>");
        fixture.time.pass(Duration.ofHours(3));
        fixture.tidy();
        assertThat(fixture.client
                        .get(monitor + "/latency")
                        .json()
                        .at("/overall/p99_ms")
                        .asDouble())
                .isBetween(7_050_000.0, 7_350_000.0);
    }

    @Test
    void timeOffWhileASignalIsExpectedLeadsToUnknownAndThenToDown() {
        start("period", "60s", "grace", "5s");
        ping("");
        fixture.seconds(50);
        fixture.restart(Duration.ofMinutes(30));
        fixture.seconds(9);
        assertThat(fixture.state(monitor)).isEqualTo("up");
        fixture.seconds(60);
        assertThat(fixture.state(monitor)).isEqualTo("unknown");
        assertThat(hook.events()).containsExactly("instance.restarted");

        fixture.seconds(2);
        expect("heartbeat_missed", "Vitrina was off for part of the wait");
    }

    @Test
    void timeOffBeforeASignalIsExpectedHidesNoDeadJob() {
        start("period", "60s", "grace", "5s");
        ping("");
        fixture.seconds(10);
        fixture.restart(Duration.ofSeconds(12));
        fixture.seconds(42);
        assertThat(fixture.state(monitor)).isEqualTo("up");

        fixture.seconds(2);
        expect("heartbeat_missed", "No signal arrived by");
    }

    @Test
    void aStepBackOfTheClockDoesNotLengthenTheWait() {
        start("period", "20s", "grace", "5s");
        ping("");
        fixture.seconds(10);
        fixture.time.step(Duration.ofMinutes(-10));
        fixture.seconds(14);
        assertThat(fixture.state(monitor)).isEqualTo("up");

        fixture.seconds(2);
        expect("heartbeat_missed", "No signal arrived by");
    }

    @Test
    void aMissOutlivesAPause() {
        start("period", "10s", "grace", "1s");
        ping("");
        fixture.seconds(12);
        fixture.client.patch(monitor, "paused", true);
        fixture.client.patch(monitor, "paused", false);

        expect("heartbeat_missed", "No signal arrived by");
    }

    @Test
    void aRunWhoseEndMayHaveBeenLostDuringAPauseIsUnknown() {
        start("period", "1d", "grace", "10s");
        ping("/start");
        fixture.client.patch(monitor, "paused", true);
        fixture.seconds(2);
        fixture.restart(Duration.ofSeconds(9));
        fixture.seconds(15);
        fixture.client.patch(monitor, "paused", false);
        fixture.settle();

        assertThat(fixture.state(monitor)).isEqualTo("unknown");
    }

    @Test
    void aRunWhoseEndWasRefusedWhileTheMonitorWasDeletedIsUnknown() {
        start("period", "1d", "grace", "10s");
        ping("/start");
        fixture.client.api("DELETE", monitor, null);
        fixture.seconds(15);
        fixture.client.post(monitor + "/restore");
        fixture.seconds(11);

        assertThat(fixture.state(monitor)).isEqualTo("unknown");
        assertThat(hook.events()).isEmpty();
    }

    @Test
    void aScheduleWaitsForItsNextRunIfOneFellInDowntime() {
        start("schedule", "* * * * *", "time_zone", "asia/kolkata", "grace", "5s");
        fixture.seconds(61 - (int) (fixture.time.now().getEpochSecond() % 60));
        ping("");
        fixture.seconds(50);
        fixture.restart(Duration.ofSeconds(20));
        fixture.seconds(52);
        assertThat(fixture.client.get(monitor).text("/message")).contains("may have been lost");
        fixture.seconds(3);
        // Releases of Java name that zone differently.
        expect(
                "heartbeat_missed",
                ":05 "
                        + DateTimeFormatter.ofPattern("z", Locale.ROOT)
                                .format(fixture.time.now().atZone(ZoneId.of("Asia/Kolkata"))));
    }

    @Test
    void theUrlIsSecretCanBeReplacedAndEndsWithItsMonitor() throws IOException {
        start("period", "1d");
        String token = url.substring("/ping/".length());
        assertThat(fixture.client
                        .send("HEAD", "/" + Ascii.toUpperCase(token), null)
                        .status())
                .isEqualTo(200);
        assertThat(fixture.client.send("POST", url, Site.MARKER.repeat(20_000)).status())
                .isEqualTo(200);
        assertThat(ping("/nonsense").status()).isEqualTo(400);
        assertThat(Person.administrator(fixture).get(monitor).body())
                .contains(token, "ExecStopPost", "Invoke-RestMethod");
        Client viewer = fixture.client.as("", "viewer");
        assertThat(viewer.get("/monitors").body()
                        + viewer.get(monitor).body()
                        + Person.invited(fixture.client, "", "v@site.test", "viewer")
                                .get(monitor)
                                .body())
                .contains("Backup")
                .doesNotContain(token);

        fixture.client.post(monitor + "/ping-url", "token", "KumaToken1");
        assertThat(ping("").status()).isEqualTo(404);
        url = "/api/push/KumaToken1";
        assertThat(ping("").status()).isEqualTo(200);
        String other =
                "/monitors/" + fixture.client.create("/monitors", "name", "Other", "type", "heartbeat", "period", "1d");
        assertThat(fixture.client
                        .post(other + "/ping-url", "token", "KumaToken1")
                        .text("/detail"))
                .contains("Another heartbeat");
        fixture.client.api("DELETE", monitor, null);
        assertThat(ping("").status()).isEqualTo(404);
        fixture.client.post(monitor + "/restore");
        assertThat(ping("").status()).isEqualTo(200);
        assertThat(fixture.everythingStored()).doesNotContain(token, "KumaToken1", Site.MARKER);
    }

    @Test
    void aPauseOrMaintenanceIsNotHeldAgainstIt() {
        start("period", "10s", "grace", "1s");
        ping("");
        fixture.client.patch(monitor, "paused", true);
        fixture.seconds(30);
        fixture.client.patch(monitor, "paused", false);
        fixture.seconds(5);
        assertThat(fixture.state(monitor)).isEqualTo("pending");
        fixture.client.create("/maintenance", "name", "Move", "duration", "1m");
        fixture.settle();
        fixture.seconds(30);
        assertThat(fixture.state(monitor)).isEqualTo("down");
        assertThat(hook.events()).isEmpty();
        fixture.seconds(45);
        assertThat(hook.events()).containsExactly("monitor.down");
    }

    @Test
    void aFloodIsThrottledWithoutHidingAFailureOrHarmingAnotherUrl() {
        start("period", "1d");
        assertThat(IntStream.range(0, 110)
                        .parallel()
                        .filter(i -> fixture.client.send("GET", url, null).status() == 429)
                        .count())
                .isEqualTo(10);
        assertThat(ping("/fail").status()).isEqualTo(200);
        add("period", "1h");
        assertThat(ping("").status()).isEqualTo(200);
    }

    @Test
    void badSettingsNameTheirCauseAndTheFileAndTheFormMakeOneToo() throws IOException {
        Path config = fixture.file("vitrina.yaml", "monitors:\n  - {name: Backup, type: heartbeat, period: 1d}\n");
        Client client = fixture.start("--config", config.toString()).client;
        Map.<List<Object>, String>of(
                        List.of(), "either a period",
                        List.of("period", "1d", "schedule", "@daily"), "not both",
                        List.of("period", "1d", "url", "example.com"), "has no URL",
                        List.of("period", "1d", "interval", "1h"),
                                "interval: A check of the type heartbeat has no such",
                        List.of("schedule", "@daily", "time_zone", "Mars"), "not a time zone")
                .forEach((keys, cause) -> assertThat(client.post(
                                        "/monitors",
                                        ObjectArrays.concat(
                                                new Object[] {"name", "x", "type", "heartbeat"},
                                                keys.toArray(),
                                                Object.class))
                                .text("/detail"))
                        .contains(cause));
        Person admin = Person.administrator(fixture);
        String page = admin.post(
                        "/monitors/new",
                        Map.of(
                                "type",
                                "heartbeat",
                                "name",
                                "Nightly",
                                "period",
                                "",
                                "schedule",
                                "30 2 * * *",
                                "time_zone",
                                "UTC"))
                .header("Location");
        assertThat(admin.post(
                                page + "/settings",
                                Map.of("name", "Nightly", "period", "2h", "schedule", "", "time_zone", "UTC"))
                        .status())
                .isEqualTo(303);
        String exported = fixture.run("export").out();
        assertThat(exported).contains("- name: Nightly\n    type: heartbeat\n    period: 2h\n");
        assertThat(fixture.run("validate", fixture.file("again.yaml", exported).toString())
                        .err())
                .isEmpty();
    }

    private void start(Object... settings) {
        fixture.watchesHeartbeats = true;
        hook = fixture.start().webhook();
        add(settings);
    }

    private void add(Object... settings) {
        monitor = "/monitors/"
                + fixture.client.create(
                        "/monitors",
                        ObjectArrays.concat(
                                new Object[] {"name", "Backup", "type", "heartbeat"}, settings, Object.class));
        url = fixture.client.get(monitor).text("/ping_url").replace(ServerFixture.PUBLIC_URL, "");
        fixture.settle();
    }

    private Client.Answer ping(String ending) {
        Client.Answer answer = fixture.client.send("GET", url + ending, null);
        fixture.settle();
        return answer;
    }

    private void expect(String reason, String inMessage) {
        fixture.settle();
        Client.Answer answer = fixture.client.get(monitor);
        assertThat(answer.text("/state") + " " + answer.text("/reason")).isEqualTo("down " + reason);
        assertThat(answer.text("/message")).contains(inMessage);
    }
}
