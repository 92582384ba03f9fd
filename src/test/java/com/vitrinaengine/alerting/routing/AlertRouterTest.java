package com.vitrinaengine.alerting.routing;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.alerting.event.Event;
import com.vitrinaengine.alerting.event.EventDetails;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.core.state.EventType;
import com.vitrinaengine.store.Database;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AlertRouterTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void aStormOfEventsTakesAsManyStatementsAsOneEvent() {
        fixture.start().webhook();

        long forOne = statementsToRoute("lone", 1);

        assertThat(statementsToRoute("storm", 3000)).isEqualTo(forOne);
        assertThat(fixture.client.get("/deliveries?state=pending").text("/total"))
                .isEqualTo("3001");
    }

    private long statementsToRoute(String prefix, int count) {
        List<Event> events = IntStream.range(0, count)
                .mapToObj(i -> Event.of(
                        Workspaces.FIRST,
                        EventType.PROBE_DOWN,
                        fixture.time.now(),
                        prefix + i,
                        new EventDetails.OfProbe(new EventDetails.ProbeRef(prefix + i), null, null)))
                .toList();
        try (Database database = fixture.database()) {
            return database.write(handle -> {
                long before = database.statements();
                AlertRouter.route(handle, events, fixture.time.now());
                return database.statements() - before;
            });
        }
    }
}
