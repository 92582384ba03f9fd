package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import com.vitrinaengine.app.ServerFixture;
import java.time.Duration;

/** A heartbeat on the whole product, and the job that calls it. */
final class PingedJob {
    /** Its path in the API and among the pages. */
    final String monitor;

    final String pingPath;
    private final ServerFixture fixture;

    PingedJob(ServerFixture fixture, Object... settings) {
        this.fixture = fixture;
        fixture.watchesHeartbeats = true;
        Object[] keys =
                ObjectArrays.concat(new Object[] {"name", "Backup", "type", "heartbeat"}, settings, Object.class);
        monitor = "/monitors/" + fixture.client.create("/monitors", keys);
        pingPath = fixture.client.get(monitor).text("/ping_url").replace(ServerFixture.PUBLIC_URL, "");
        fixture.settle();
    }

    void ping(String ending) {
        assertThat(fixture.client.send("GET", pingPath + ending, null).status()).isEqualTo(200);
        fixture.settle();
    }

    void edit(Object... settings) {
        assertThat(fixture.client.patch(monitor, settings).status()).isEqualTo(200);
        fixture.settle();
    }

    /** Lets a long time pass cheaply, in steps just short of what Vitrina takes for time off. */
    void waitFor(Duration length) {
        for (long left = length.toSeconds(); left > 0; left -= 10) {
            fixture.time.pass(Duration.ofSeconds(Math.min(left, 10)).minusMillis(500));
            fixture.tick();
        }
        fixture.settle();
    }

    /** The state changes after this many seconds, give or take two. */
    void expectChangeIn(int seconds, String before, String after) {
        waitFor(Duration.ofSeconds(seconds - 2));
        assertThat(state()).as(message()).isEqualTo(before);
        waitFor(Duration.ofSeconds(4));
        assertThat(state()).as(message()).isEqualTo(after);
    }

    String state() {
        return fixture.state(monitor);
    }

    String message() {
        return fixture.client.get(monitor).text("/message");
    }
}
