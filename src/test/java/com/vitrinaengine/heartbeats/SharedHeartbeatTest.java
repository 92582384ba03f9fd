package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Site;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A heartbeat of two servers that share PostgreSQL. */
class SharedHeartbeatTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Site hook;
    private PingedJob job;

    @BeforeEach
    void aJobThatHasSucceeded() {
        hook = fixture.onPostgresql().start().webhook();
        job = new PingedJob(fixture, "period", "30s", "grace", "10s");
        job.ping("");
    }

    @Test
    void aServerThatStartsWhileASignalIsExpectedIsNoTimeOff() {
        fixture.seconds(30);
        fixture.replica();

        job.expectChangeIn(10, "up", "down");
        assertThat(job.message()).doesNotContain("was off");
        assertThat(hook.events()).containsExactly("monitor.down");
    }

    @Test
    void aRunMayStartAtOneServerAndEndAtAnother() {
        Client other = fixture.replica();
        job.ping("/start?rid=a");
        fixture.seconds(3);
        other.send("GET", job.pingPath + "/0?rid=a", null);

        assertThat(fixture.client.get(job.monitor + "/runs").text("/items/0/run_time_ms"))
                .isEqualTo("3000.0");
    }

    /** The fixture's servers take turns at coming first, every seven seconds. */
    @ParameterizedTest
    @CsvSource({"3, 12", "10, 7", "3, -600", "10, -600"})
    void aStepOfBothClocksIsAppliedOnce(int secondsBefore, int step) {
        fixture.replica();
        fixture.seconds(secondsBefore);
        fixture.time.step(Duration.ofSeconds(step));
        fixture.seconds(37 - secondsBefore);
        assertThat(job.state()).isEqualTo("up");

        fixture.seconds(6);
        assertThat(job.state()).isEqualTo("down");
    }
}
