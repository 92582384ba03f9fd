package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Site;
import com.vitrinaengine.testing.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Signals that arrive while the database cannot be written. */
class KeptSignalsTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Site hook;
    private String job;

    @BeforeEach
    void aJobThatHasSucceeded() {
        hook = fixture.start().webhook();
        job = "/monitors/" + fixture.client.create("/monitors", "name", "Job", "type", "heartbeat", "period", "1d");
        assertThat(ping("")).isEqualTo(200);
    }

    @Test
    void aFailureIsAnswered503WhileTheDatabaseIsLockedAndIsStoredAfterwards() {
        try (Handle unused = Sql.lock(fixture)) {
            assertThat(ping("/fail")).isEqualTo(503);
        }
        fixture.seconds(6);
        assertThat(hook.events()).containsExactly("monitor.down");
    }

    @Test
    void keptSignalsKeepTheirOrderAndTheirTimesAndRepeatsTakeNoRoom() {
        Instant failedAt = fixture.time.now();
        Runnable mend = Sql.refuseUpdates(fixture, "heartbeats");
        assertThat(List.of(ping("/fail"), ping("/fail"), ping("/fail"), ping("/start")))
                .containsOnly(503);
        fixture.time.pass(Duration.ofSeconds(7));
        assertThat(ping("")).isEqualTo(503);
        assertThat(fixture.client
                        .send("GET", "/ping/" + UUID.randomUUID(), null)
                        .status())
                .isEqualTo(404);
        fixture.time.pass(Duration.ofSeconds(2));
        mend.run();
        fixture.seconds(6);
        assertThat(hook.events()).containsExactly("monitor.down", "monitor.up");
        assertThat(fixture.client.get(job).text("/latency_ms")).isEqualTo("7000.0");
        assertThat(fixture.client.get(job + "/results").each("/outcome")).containsOnlyOnce("down");
        assertThat(fixture.client.get("/incidents").text("/items/0/started_at")).isEqualTo(failedAt.toString());
    }

    private int ping(String ending) {
        String path = fixture.client.get(job).text("/ping_url").replace(ServerFixture.PUBLIC_URL, "");
        return fixture.client.send("GET", path + ending, null).status();
    }
}
