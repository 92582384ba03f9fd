package com.vitrinaengine.scheduling.remote;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.net.OriginKey;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.net.exchange.Request;
import com.vitrinaengine.probes.Location;
import com.vitrinaengine.probes.Probes;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.testing.OnEachDatabase;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@OnEachDatabase(always = true)
class AssignmentQueueTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void aBacklogIsHandedOutInPartsWithWhatCanStillBeOnTimeFirst() {
        fixture.start().client.post("/probes", "name", "paris");
        try (Database database = fixture.database()) {
            Location paris = new Probes(database, new Audit(database, fixture.time), fixture.time)
                    .all()
                    .get(0)
                    .location();
            Instant now = fixture.time.now();
            database.update(handle -> Stream.of(-1, 1, 11, 10, 9, 8, 7, 6, 5, 4, 3)
                    .forEach(seconds -> AssignmentQueue.add(
                            handle,
                            paris,
                            now.plusSeconds(seconds).toEpochMilli(),
                            List.of(assignment(seconds.toString())))));

            assertThat(take(database, paris, now)).containsExactlyInAnyOrder("3", "4", "5", "6", "7", "8", "9", "10");
            assertThat(take(database, paris, now)).containsExactlyInAnyOrder("11", "1");
            assertThat(take(database, paris, now)).isEmpty();
        }
    }

    private static Stream<String> take(Database database, Location location, Instant now) {
        return AssignmentQueue.take(database, location, now).values().stream()
                .map(batch -> batch.get(0).origin().toString());
    }

    private static StoredAssignment assignment(String origin) {
        Request request = Request.get(WebUrl.parse("site.test"), Duration.ofSeconds(1), AddressPolicy.PUBLIC);
        return StoredAssignment.forRobots(
                OriginKey.parse(origin), request, new StoredAssignment.RobotsFetch(0, 0, null));
    }
}
