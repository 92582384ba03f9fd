package com.vitrinaengine.domains;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Receivers;
import com.vitrinaengine.testing.Site;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What channels hear of a domain that has been warned of, and whose date has passed since. */
@OnEachDatabase
class RenewalTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private MockRegistry registry;
    private Site hook;
    private String monitor;

    @BeforeEach
    void watchADomainUntilAfterItsDate() {
        registry = new MockRegistry(fixture);
        registry.gives("active", "expiration", 2);
        hook = new Receivers(fixture.start()).webhook("events", List.of("monitor.down", "monitor.up", "domain.*"));
        monitor = fixture.monitor("domain:example.com");
        registry.await(monitor, "registered until");
    }

    @Test
    void anAddedYearIsAnnouncedAsARenewalOnlyOnceTheGracePeriodEnds() {
        registryAddsAYear();
        fixture.restart(Duration.ofMinutes(20));
        fixture.seconds(10);

        assertThat(hook.events()).containsExactly("domain.expiring");
        assertThat(fixture.client.get(monitor).text("/warnings/0/code")).isEqualTo("renewal_unconfirmed");
        // On the test's clock two results share a moment, so either may be listed first.
        assertThat(fixture.client.get(monitor + "/results").body()).contains("renewal_unconfirmed");
        registry.gives("active", "expiration", 364);
        registry.askAgain(monitor, "registered until");
        assertThat(hook.events()).containsExactly("domain.expiring", "domain.renewed");
    }

    @Test
    void acceptingTheWarningKeepsTheDateAndAnnouncesNoRenewal() {
        registryAddsAYear();
        String date = fixture.client.get(monitor).text("/domain_expires_at");

        fixture.client.post(monitor + "/accept-warning", "code", "renewal_unconfirmed");
        fixture.restart(Duration.ofMinutes(20));
        fixture.seconds(10);

        assertThat(fixture.client.get(monitor).json().path("warnings")).isEmpty();
        assertThat(fixture.client.get(monitor).text("/domain_expires_at")).isEqualTo(date);
        assertThat(Person.administrator(fixture).get(monitor).body())
                .contains("Accepted as normal", "Confirm that it is paid until");
        registry.gives("redemption period", "expiration", 364);
        registry.askAgain(monitor, "redemption period");
        assertThat(hook.events()).containsExactly("domain.expiring", "monitor.down");
    }

    @Test
    void aStrangersRegistrationIsDownUntilAPersonConfirmsIt() {
        registry.gives("active", "expiration", 365, "registration", 0);
        registry.askAgain(monitor, "registered anew");
        assertThat(hook.events()).containsExactly("domain.expiring", "monitor.down");

        fixture.client.post(monitor + "/confirm-renewal");
        registry.await(monitor, "registered until");

        assertThat(hook.events()).containsExactly("domain.expiring", "monitor.down", "monitor.up", "domain.renewed");
    }

    @Test
    void aPageThatWasLeftOpenDoesNotConfirmAStrangersRegistration() {
        registryAddsAYear();
        Person admin = Person.administrator(fixture);
        String shown = admin.get(monitor).body().replaceAll("(?s).*(/confirm-renewal[^\"]*).*", "$1");
        registry.gives("active", "expiration", 400, "registration", 0);
        registry.askAgain(monitor, "registered anew");

        admin.post(monitor + shown, Map.of());

        assertThat(fixture.state(monitor)).isEqualTo("down");
    }

    @Test
    void aRestoredMonitorIsWarnedOfAnew() {
        fixture.client.api("DELETE", monitor, null);
        fixture.client.post(monitor + "/restore");
        fixture.seconds(5);
        fixture.restart(Duration.ofMinutes(20));
        fixture.seconds(5);

        assertThat(hook.events()).containsExactly("domain.expiring", "domain.expiring");
    }

    @Test
    void aDateIsNoticedAsItPasses() {
        fixture.restart(Duration.ofDays(2).minusMinutes(2));
        ServerFixture.until(() -> {
            fixture.seconds(1);
            return registry.site.requests.size() == 2;
        });
        registry.await(monitor, "registered until");

        fixture.minutes(3);

        assertThat(fixture.client.get(monitor).text("/message")).contains("was due to expire");
    }

    @Test
    void aTypedDateDoesNotFollowTheMonitorToAnotherDomain() {
        fixture.client.patch(monitor, "expires_on", "2099-01-01");

        assertThat(fixture.client.patch(monitor, "url", "domain:EXAMPLE.com").text("/expires_on"))
                .isEqualTo("2099-01-01");
        assertThat(fixture.client
                        .patch(monitor, "url", "domain:other.de")
                        .json()
                        .path("expires_on")
                        .isNull())
                .isTrue();
        assertThat(fixture.client
                        .patch(monitor, "url", "domain:third.de", "expires_on", "2098-01-01")
                        .text("/expires_on"))
                .isEqualTo("2098-01-01");
    }

    @Test
    void aConfirmationHoldsForThisYearsRenewalOnly() {
        registryAddsAYear();

        fixture.client.post(monitor + "/confirm-renewal");
        registry.await(monitor, "registered until");

        assertThat(hook.events()).containsExactly("domain.expiring", "domain.renewed");
        registry.gives("auto renew period", "expiration", 729);
        fixture.restart(Duration.ofDays(365));
        registry.await(monitor, "not confirmed");
        assertThat(fixture.client.get(monitor).text("/warnings/0/code")).isEqualTo("renewal_unconfirmed");
    }

    @Test
    void aPauseInTheGracePeriodConfirmsNothing() {
        registryAddsAYear();
        fixture.client.patch(monitor, "paused", true);
        fixture.restart(Duration.ofDays(10));

        fixture.client.patch(monitor, "paused", false);
        ServerFixture.until(() -> {
            fixture.seconds(1);
            return fixture.state(monitor).equals("up");
        });

        assertThat(fixture.client.get(monitor).text("/warnings/0/code")).isEqualTo("renewal_unconfirmed");
        assertThat(fixture.client.get("/events").each("/type")).doesNotContain("domain.renewed");
    }

    @Test
    void redemptionIsNoRenewalThoughTheAddedYearStays() {
        registryAddsAYear();

        registry.gives("redemption period", "expiration", 364);
        registry.askAgain(monitor, "redemption period");

        assertThat(hook.events()).containsExactly("domain.expiring", "monitor.down");
    }

    @Test
    void aPersonCanConfirmARenewalThatTheRegistrarDoesNotShow() {
        registry.gives("auto renew period", "expiration", 364, "registrar expiration", -1);
        fixture.restart(Duration.ofDays(3));
        registry.await(monitor, "expired on");
        Person admin = Person.administrator(fixture);
        assertThat(admin.get(monitor).body()).contains("Confirm that it is paid until");

        admin.post(monitor + "/confirm-renewal", Map.of());
        fixture.restart(Duration.ofMinutes(20));
        fixture.seconds(10);

        assertThat(hook.events()).containsExactly("domain.expiring", "monitor.down", "monitor.up", "domain.renewed");
        assertThat(admin.get(monitor).body()).doesNotContain("Confirm that it is paid until");
    }

    @Test
    void anotherWorkspacesConfirmationCountsOnlyThere() {
        registryAddsAYear();
        var bakery =
                fixture.client.as("/workspaces/" + fixture.client.create("/workspaces", "name", "Bakery"), "editor");
        String twin = "/monitors/" + bakery.create("/monitors", "name", "Twin", "url", "domain:example.com");

        assertThat(bakery.post(twin + "/confirm-renewal").text("/message")).contains("registered until");
        assertThat(fixture.client.get(monitor).text("/message")).contains("not confirmed");
    }

    @Test
    void thereIsNothingToConfirmBeforeTheRegistrysDateMoves() {
        assertThat(fixture.client.post(monitor + "/confirm-renewal").body()).contains("shows no renewal");
    }

    @Test
    void aDomainThatIsGoneIsDownAcrossARestartWhateverIsTyped() {
        registry.site.reply = Site.body(404, "{\"errorCode\": 404}");
        registry.askAgain(monitor, "no longer knows");
        fixture.client.patch(monitor, "expires_on", "2099-01-01");
        fixture.restart(Duration.ofDays(2));
        ServerFixture.until(() -> {
            fixture.seconds(1);
            return registry.site.requests.size() == 3;
        });
        registry.await(monitor, "no longer knows");

        assertThat(hook.events()).containsExactly("domain.expiring", "monitor.down");
    }

    @Test
    void aProxysErrorPageDoesNotMeanThatADomainIsGone() {
        registry.site.reply = Site.body(404, "<h1>Not Found</h1>");

        registry.askAgain(monitor, "not RDAP");

        assertThat(fixture.state(monitor)).isEqualTo("unknown");
        assertThat(hook.events()).containsExactly("domain.expiring");
    }

    private void registryAddsAYear() {
        registry.gives("auto renew period", "expiration", 367);
        fixture.restart(Duration.ofDays(3));
        registry.await(monitor, "not confirmed");
    }
}
