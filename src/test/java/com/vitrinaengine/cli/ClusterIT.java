package com.vitrinaengine.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.vitrinaengine.testing.Drill;
import com.vitrinaengine.testing.Site;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The short form of {@code bench/run chaos}: each blow falls while first checks and their alerts are under way. */
class ClusterIT {
    @Test
    void theFleetOutlivesAKilledReplicaAKilledProbeAndACrashedDatabase() throws Exception {
        try (Drill drill = new Drill()) {
            drill.troubled.reply = Site.status(500);
            amidWork(drill, () -> drill.killReplica(1));
            amidWork(drill, () -> {
                drill.cluster().stop();
                drill.cluster().start();
            });
            await().atMost(Duration.ofSeconds(30))
                    .ignoreExceptions()
                    .until(() -> drill.api().patch("/channels/none").status() == 404);
            amidWork(drill, () -> drill.killProbe("tokyo"));

            // All that Paris saw arrives, whichever server it had the work from.
            await().atMost(Duration.ofSeconds(90))
                    .untilAsserted(() -> assertThat(drill.receiver.requests.stream()
                                    .map(Site.Seen::body)
                                    .distinct())
                            .hasSameSizeAs(drill.troubled.requests));
            drill.assertPromisesKept();
        }
    }

    private static void amidWork(Drill drill, Runnable blow) {
        int before = drill.troubled.requests.size();
        for (int i = 0; i < 15; i++) {
            drill.monitor(drill.healthy);
            drill.monitor(drill.troubled, "confirm_after", 1, "locations", "paris");
        }
        await().atMost(Duration.ofSeconds(90))
                .pollInterval(Duration.ofMillis(10))
                .until(() -> drill.troubled.requests.size() > before + 3);
        blow.run();
    }
}
