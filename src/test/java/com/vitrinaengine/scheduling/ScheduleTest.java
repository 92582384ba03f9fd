package com.vitrinaengine.scheduling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Pki;
import com.vitrinaengine.testing.Site;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ScheduleTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void tenNewUrlsOfOneOriginStartAtOnceAndAHundredAreSpreadOnOneReadingOfRobots() {
        Site site = fixture.site();
        fixture.start("--config", config(site, 100));

        fixture.seconds(10);
        assertThat(site.requests).hasSizeBetween(10, 15);
        fixture.seconds(110);

        assertThat(site.requests).hasSizeBetween(199, 201);
        assertThat(site.requests)
                .extracting(Site.Seen::at)
                .as("one in any half second")
                .doesNotHaveDuplicates();
        assertThat(site.robotsRequests).hasSize(1);
    }

    @Test
    void aHundredNewOriginsAreCheckedWithinTenSeconds() {
        Site site = fixture.start().site();
        fixture.client.post(
                "/monitors/batch",
                "urls",
                IntStream.range(0, 100)
                        .mapToObj(i -> site.url("h" + i + ".site.test"))
                        .toList());
        fixture.settle();

        fixture.seconds(10);

        assertThat(site.requests).hasSize(100);
    }

    @Test
    void aLargerBatchIsSpreadEvenlyOverTheMinute() {
        Site site = fixture.site();
        fixture.start("--config", config(site, 300));
        fixture.seconds(71);

        assertThat(site.requests).hasSize(300);
        assertThat(site.requests.stream()
                        .collect(Collectors.groupingBy(request -> request.at().getEpochSecond(), Collectors.counting()))
                        .values())
                .allMatch(count -> count <= 6);
    }

    @Test
    void twinsWithDifferentIntervalsShareRequests() {
        Site site = fixture.start().site();
        String often = fixture.monitor(site.url(), "interval", "2m");
        String seldom = fixture.monitor(site.url(), "interval", "4m", "contains", "absent", "confirm_after", 1);
        fixture.seconds(8 * 60 + 30);

        assertThat(site.requests).hasSize(5);
        assertThat(fixture.client.get(often + "/results").each("/outcome"))
                .hasSize(5)
                .containsOnly("up");
        assertThat(fixture.client.get(seldom + "/results").each("/reason"))
                .hasSize(3)
                .containsOnly("text_missing");
    }

    @Test
    void aSlotMissedInARestartIsMadeUpInTheNextMinuteAndTheGridStays() {
        Site site = fixture.start().site();
        fixture.monitor(site.url(), "interval", "5m");
        fixture.seconds(297);

        fixture.restart(Duration.ofSeconds(6));
        fixture.minutes(6);

        Instant first = site.requests.get(0).at();
        assertThat(site.requests)
                .extracting(it -> Duration.between(first, it.at()).toSeconds())
                .containsExactly(0L, 360L, 600L);
    }

    @Test
    void aMonitorThatIsResumedJustBeforeItsSlotWithAnOldRobotsTxtKeepsThatSlot() {
        Site site = fixture.start().site();
        String monitor = fixture.monitor(site.url());
        fixture.seconds(5);
        fixture.client.patch(monitor, "paused", true);
        fixture.restart(Duration.ofHours(2).plusSeconds(50));

        fixture.client.patch(monitor, "paused", false);
        fixture.settle();
        fixture.seconds(10);

        assertThat(site.requests).hasSize(2);
    }

    @Test
    void nothingIsCaughtUpAfterDowntimeAndTheGapIsShown() {
        Site site = fixture.start().site();
        String monitor = fixture.monitor(site.url());
        fixture.seconds(30);
        fixture.restart(Duration.ofHours(5));
        assertThat(fixture.state(monitor)).as("overdue").isEqualTo("unknown");
        fixture.seconds(60);

        assertThat(site.requests).hasSize(2);
        JsonNode uptime = fixture.client.get(monitor + "/uptime?last=5h").json();
        assertThat(uptime.path("percent").asDouble()).isEqualTo(100);
        assertThat(uptime.at("/seconds/not_observed").asDouble()).isCloseTo(5 * 3600 - 30, within(2.0));
    }

    @ParameterizedTest
    @ValueSource(ints = {-3610, -20, 20, 3610})
    void aClockStepCausesNeitherABurstNorAStall(int seconds) {
        Site site = fixture.start().site();
        String monitor = fixture.monitor(site.url(), "confirm_after", 1);
        fixture.seconds(5);
        fixture.time.step(Duration.ofSeconds(seconds));
        site.reply = Site.status(500);

        fixture.seconds(54);
        assertThat(site.requests).hasSize(1);
        fixture.seconds(62);
        assertThat(site.requests).hasSize(2);
        assertThat(fixture.state(monitor)).isEqualTo("down");
    }

    @Test
    void norDoesAClockStepWhileTheServerIsRestarting() {
        Site site = fixture.start().site();
        fixture.monitor(site.url());
        fixture.seconds(10);

        fixture.stop();
        fixture.time.step(Duration.ofSeconds(40));
        fixture.restart(Duration.ofSeconds(2));
        fixture.seconds(46);

        assertThat(site.requests).hasSize(1);
        fixture.seconds(90);
        assertThat(site.requests).hasSizeBetween(2, 3);
    }

    @Test
    void slotsMissedInAStallAreDroppedVisiblyAndAreNotDowntime() {
        Site site = fixture.start().site();
        String monitor = fixture.monitor(site.url());
        fixture.seconds(30);
        fixture.time.pass(Duration.ofMinutes(3));
        fixture.seconds(60);

        assertThat(site.requests).hasSize(2);
        assertThat(fixture.client
                        .send("GET", "/metrics", null, "Authorization", "Bearer " + Client.TOKEN)
                        .body())
                .contains("\nvitrina_slots_dropped_total 3\n");
        assertThat(fixture.client
                        .get(monitor + "/uptime")
                        .json()
                        .at("/seconds/down")
                        .asDouble())
                .isZero();
    }

    @Test
    void aLargeRobotsFileIsMatchedApartFromTheScheduleAndOnlyOnce() {
        Site heavy = fixture.start().site();
        Site light = fixture.site();
        heavy.robots = Site.body(
                200,
                IntStream.range(0, 15_000)
                        .mapToObj(i -> "Disallow: /*a*a*a*" + i + "x$\n")
                        .collect(Collectors.joining("", "User-agent: VitrinaEngine\nDisallow: /private\n", "")));
        fixture.stalledLoop = "matching robots.txt";
        fixture.monitor(heavy.url() + "aaa");
        String forbidden = fixture.monitor(heavy.url() + "private");
        fixture.monitor(light.url());
        fixture.seconds(61);
        assertThat(light.requests).hasSize(2);
        assertThat(heavy.requests).isEmpty();

        fixture.stalledLoop = "";
        fixture.seconds(15);
        fixture.stalledLoop = "matching robots.txt";
        fixture.minutes(55);

        assertThat(heavy.robotsRequests).hasSize(2);
        assertThat(heavy.requests).hasSize(56).allMatch(it -> it.target().equals("/aaa"));
        assertThat(fixture.client.get(forbidden).text("/reason")).isEqualTo("robots_disallowed");
    }

    @Test
    void turningVerificationOffReadsRobotsBeforeAnyCheckGetsThrough() {
        Site site = fixture.start().site();
        site.tls = Pki.leaf().signedBy(null).with();
        site.robots = Site.body(200, "User-agent: VitrinaEngine\nDisallow: /\n");
        String monitor = fixture.monitor(site.url());
        fixture.seconds(30);
        fixture.client.patch(monitor, "verify_tls", false);
        fixture.minutes(1);

        assertThat(site.requests).isEmpty();
        assertThat(fixture.client.get(monitor).text("/reason")).isEqualTo("robots_disallowed");
    }

    private String config(Site site, int monitors) {
        return fixture.file(
                        "vitrina.yaml",
                        Json.write(Map.of(
                                "monitors",
                                IntStream.range(0, monitors)
                                        .mapToObj(i -> Map.of("name", "m" + i, "url", site.url() + i))
                                        .toList())))
                .toString();
    }
}
