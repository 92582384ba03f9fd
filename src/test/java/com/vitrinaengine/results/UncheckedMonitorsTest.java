package com.vitrinaengine.results;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Site;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class UncheckedMonitorsTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void aStepOfTheClockDoesNotAnnounceAHealthyMonitorAsUnchecked() {
        Site hook = fixture.start().webhook();
        String monitor = fixture.monitor(fixture.site().url());
        fixture.minutes(16);

        fixture.time.step(Duration.ofHours(1));
        fixture.minutes(2);

        assertThat(fixture.state(monitor)).isEqualTo("up");
        assertThat(hook.events()).isEmpty();
    }
}
