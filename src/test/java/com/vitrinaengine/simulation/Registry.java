package com.vitrinaengine.simulation;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.testing.Site;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The registry of .com. Each domain starts 20 days from its expiry, so it is warned of, and a false renewal would show. */
final class Registry {
    /** A requested lookup waits a minute after the last one. */
    static final int REQUEST_WAIT_SECONDS = 65;

    private static final List<Site.Reply> FAULTS = List.of(
            Site.status(503),
            Site.body(200, "<h1>Maintenance</h1>"),
            Site.body(200, "{\"objectClassName\": \"domain\"}"));

    private enum Condition {
        ACTIVE,
        /** The registry has added a year by itself, and the registrar gives no date. */
        EXTENDED,
        ON_HOLD,
        /** Extended, with a registrar's date that has passed. */
        UNPAID,
        /** The added year is still shown. */
        IN_REDEMPTION,
        /** The registry answers 404. */
        DELETED
    }

    private static final class Domain {
        volatile Condition condition = Condition.ACTIVE;
        volatile boolean paid;
        volatile boolean everAnswered;
        volatile boolean conditionWasTold;

        /** The reply to every question after the one that was told of an outage. It must not end that outage. */
        volatile Site.@Nullable Reply faultAfterTelling;

        boolean wasExtended;
        boolean hasLapsed;
    }

    private final Site site;
    private final Site list;
    private final Timeline timeline;
    private final Instant start;
    private final Map<String, Domain> domains = new ConcurrentHashMap<>();

    Registry(ServerFixture fixture, Timeline timeline) {
        this.timeline = timeline;
        start = fixture.time.now();
        site = fixture.site();
        list = fixture.site();
        site.reply = (socket, request) ->
                answer(domain(request.target().replaceAll(".*/|\\.com$", ""))).to(socket, request);
        list.reply = Site.body(200, "{\"services\": [[[\"com\"], [\"" + site.url("rdap.site.test") + "\"]]]}");
        fixture.environment.put("VITRINA_RDAP_BOOTSTRAP", list.url("list.site.test") + "dns.json");
    }

    /** Counts those for the list of registries too. */
    int questions() {
        return list.requests.size() + site.requests.size();
    }

    List<Instant> timesAskedAbout(Watched monitor) {
        return site.requests.stream()
                .filter(it -> it.target().endsWith("/" + monitor.name + ".com"))
                .map(Site.Seen::at)
                .toList();
    }

    /** Gives the domain a condition in which it is down, or one in which it is up. */
    void change(Watched monitor, boolean broken, Random random) {
        Domain domain = domain(monitor.name);
        Condition next = Scenario.pick(
                broken
                        ? List.of(Condition.ON_HOLD, Condition.UNPAID, Condition.IN_REDEMPTION, Condition.DELETED)
                        : List.of(Condition.ACTIVE, Condition.EXTENDED, Condition.EXTENDED),
                random);
        // A 404 is down only for a name that was seen registered, and an added year does not end an outage.
        if (next == Condition.DELETED && !domain.everAnswered) {
            next = Condition.ON_HOLD;
        } else if (next == Condition.EXTENDED && domain.hasLapsed) {
            next = Condition.ACTIVE;
        }
        domain.paid |= next == Condition.ACTIVE;
        domain.wasExtended |= next == Condition.EXTENDED;
        domain.hasLapsed |= next == Condition.UNPAID || next == Condition.DELETED;
        domain.condition = next;
        domain.conditionWasTold = false;
        domain.faultAfterTelling = broken ? Scenario.pick(FAULTS, random) : null;
        timeline.note("the registration of %s is now %s", monitor, next);
    }

    boolean hasToldItsCondition(Watched monitor) {
        return domain(monitor.name).conditionWasTold;
    }

    boolean showsAnUnpaidYear(Watched monitor) {
        Domain domain = domain(monitor.name);
        return domain.condition == Condition.EXTENDED && !domain.paid;
    }

    boolean wasPaidFor(Watched monitor) {
        return domain(monitor.name).paid;
    }

    boolean wasExtended(Watched monitor) {
        return domain(monitor.name).wasExtended;
    }

    private Domain domain(String name) {
        return domains.computeIfAbsent(name, any -> new Domain());
    }

    private Site.Reply answer(Domain domain) {
        Site.Reply fault = domain.faultAfterTelling;
        if (fault != null && domain.conditionWasTold) {
            return fault;
        }
        Condition condition = domain.condition;
        domain.everAnswered = true;
        domain.conditionWasTold = true;
        String status = switch (condition) {
            case ACTIVE, DELETED -> "active";
            case EXTENDED, UNPAID -> "auto renew period";
            case ON_HOLD -> "client hold";
            case IN_REDEMPTION -> "redemption period";
        };
        int years = (domain.paid ? 1 : 0) + (condition == Condition.ACTIVE || condition == Condition.ON_HOLD ? 0 : 1);
        List<Object> events = new ArrayList<>();
        events.add(event(
                "expiration",
                start.atOffset(ZoneOffset.UTC).plusDays(20).plusYears(years).toInstant()));
        if (condition == Condition.UNPAID) {
            events.add(event("registrar expiration", start.minus(1, ChronoUnit.DAYS)));
        }
        return condition == Condition.DELETED
                ? Site.body(404, "{\"errorCode\": 404}")
                : Site.body(
                        200,
                        Json.write(Map.of("objectClassName", "domain", "status", List.of(status), "events", events)));
    }

    private static Map<String, String> event(String action, Instant at) {
        return Map.of("eventAction", action, "eventDate", at.toString());
    }
}
