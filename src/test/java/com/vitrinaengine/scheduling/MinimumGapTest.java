package com.vitrinaengine.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.FakeRemoteProbe;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Site;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A request that was sent late is not followed early, wherever the next is made, and no check is dropped for it. */
class MinimumGapTest {
    private static final Duration LEAST_GAP = Duration.ofMillis(58_500);

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void onALoneServerAndAcrossARestart() {
        Site site = slowEveryOtherTime(fixture.start().secureSite());
        String monitor = fixture.monitor(site.url(), "slow_after", "400ms", "confirm_after", 1);
        fixture.passDuringRequests(Duration.ofSeconds(30));
        fixture.restart(Duration.ZERO);
        fixture.passDuringRequests(Duration.ofSeconds(45));

        assertPaced(site, 2);
        assertThat(fixture.client.get(monitor).text("/slow"))
                .as("the hold is no latency")
                .isEqualTo("false");
    }

    @Test
    void betweenReplicasAndAProbe() {
        fixture.onPostgresql().start().replica();
        fixture.probe("paris", "networks", "127.0.0.0/8");
        Site site = slowEveryOtherTime(fixture.secureSite());
        fixture.client.create("/monitors", "name", "Shop", "url", site.url());
        fixture.settle();
        fixture.passDuringRequests(Duration.ofSeconds(200));

        assertPaced(site, 4);
    }

    @Test
    void afterACheckThatAProbeHasNotReported() {
        FakeRemoteProbe paris = fixture.start().probe("paris");
        Site site = slowEveryOtherTime(fixture.secureSite());
        fixture.client.create("/monitors", "name", "Shop", "url", site.url(), "locations", "paris", "timeout", "5s");
        fixture.settle();
        fixture.pass(Duration.ofSeconds(3));
        paris.uploads = false;
        fixture.passDuringRequests(Duration.ofSeconds(80));

        assertPaced(site, 2);
    }

    /** The first handshake is for robots.txt. Those of the odd checks take four seconds of the test's clock. */
    private Site slowEveryOtherTime(Site site) {
        site.tlsSettings = socket -> {
            if (!site.robotsRequests.isEmpty() && site.requests.size() % 2 == 0) {
                long until = fixture.time.steadyMillis() + 4000;
                ServerFixture.until(() -> fixture.time.steadyMillis() >= until);
            }
        };
        return site;
    }

    private static void assertPaced(Site site, int checks) {
        assertThat(site.requests).hasSize(checks);
        for (int i = 1; i < checks; i++) {
            assertThat(Duration.between(
                            site.requests.get(i - 1).at(), site.requests.get(i).at()))
                    .isBetween(LEAST_GAP, Duration.ofSeconds(65));
        }
    }
}
