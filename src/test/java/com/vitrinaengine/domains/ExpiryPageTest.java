package com.vitrinaengine.domains;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Pki;
import com.vitrinaengine.testing.Receivers;
import com.vitrinaengine.testing.Site;
import com.vitrinaengine.text.Units;
import java.net.URI;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@OnEachDatabase
class ExpiryPageTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private MockRegistry registry;
    private Person admin;

    @BeforeEach
    void startWithARegistry() {
        registry = new MockRegistry(fixture);
        fixture.start();
    }

    @ParameterizedTest
    @ValueSource(strings = {"America/Los_Angeles", "UTC", "Pacific/Auckland"})
    void aTypedDayIsShownAsTypedAndHasNotExpiredOnItsLastEvening(ZoneId zone) {
        fixture.client.patch("/preferences", "time_zone", zone.getId());
        Site hook = new Receivers(fixture).webhook("events", List.of("monitor.down", "domain.*"));
        LocalDate day = LocalDate.ofInstant(fixture.time.now(), zone).plusDays(1);
        fixture.restart(Duration.between(
                fixture.time.now(), day.atTime(23, 30).atZone(zone).toInstant()));
        String monitor = fixture.monitor("domain:example.de", "expires_on", day.toString());
        registry.await(monitor, "registered until");

        assertThat(page().select("#dated tbody").text()).contains(Units.day(day), "Under a day");
        assertThat(page().select("#dated time")).isEmpty();
        assertThat(admin.get("/").body()
                        + admin.get("/monitors").body()
                        + admin.get(monitor).body())
                .doesNotContain("Expired");
        assertThat(hook.events()).containsExactly("domain.expiring");
        assertThat(hook.requests.get(0).json().at("/result/domain/days_left").asInt())
                .isZero();
        fixture.restart(Duration.ofMinutes(31));
        registry.await(monitor, "expired on " + day);
        assertThat(page().select("#dated tbody").text()).contains(Units.day(day), "Expired");
    }

    @Test
    void aDomainThatNeedsADateIsListedAndTakesOneThere() {
        String monitor = fixture.monitor("domain:example.de");
        registry.await(monitor, "no RDAP");
        String action = page().select("#attention form").attr("action");

        admin.post(action, Map.of("expires_on", "2099-03-01"));

        assertThat(page().select("#attention")).isEmpty();
        assertThat(page().select("#dated").text()).contains("example.de", "2099");
    }

    @Test
    void thePageOfADomainThatNeedsADateLinksToItsField() {
        String monitor = fixture.monitor("domain:example.de");
        registry.await(monitor, "no RDAP");
        admin = Person.administrator(fixture);

        URI link = URI.create(
                Jsoup.parse(admin.get(monitor).body()).select("#registry a").attr("href"));

        assertThat(Jsoup.parse(admin.get(link.getPath()).body())
                        .select("#" + link.getFragment())
                        .attr("name"))
                .isEqualTo("expires_on");
    }

    @Test
    void aBadDateIsKeptAndGetsItsCause() {
        String monitor = fixture.monitor("domain:example.de");
        registry.await(monitor, "no RDAP");
        String action = page().select("#attention form").attr("action");

        Document refused = Jsoup.parse(
                admin.post(action, Map.of("expires_on", "03/01/2099")).body());

        assertThat(refused.select("#attention [name=expires_on]").val()).isEqualTo("03/01/2099");
        assertThat(refused.select("#attention [role=alert]").text()).contains("year first");
    }

    @Test
    void aDomainThatItsRegistryHasExtendedIsUnconfirmedRatherThanExpired() {
        registry.gives("auto renew period", "expiration", 362);
        String monitor = fixture.monitor("domain:example.com");
        registry.await(monitor, "not confirmed");

        assertThat(page().select("#dated").text()).contains("Unconfirmed").doesNotContain("Expired");
        assertThat(admin.get(monitor).body()).contains("Unconfirmed").doesNotContain("Expired");
    }

    @Test
    void aHoldIsShownFirstHoweverFarTheDateIs() {
        registry.gives("client hold", "expiration", 200);
        registry.await(fixture.monitor("domain:example.com"), "client hold");

        assertThat(page().select("#attention").text()).contains("Down", "client hold");
        assertThat(page().select("#attention form")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"paused", "blocked", "deleted", "http", "tcp"})
    void aCertificateThatIsNoLongerCheckedIsNotListed(String change) {
        Site site = fixture.secureSite();
        String monitor = fixture.monitor(site.url());
        fixture.minutes(2);
        assertThat(page().select("#dated tbody tr")).hasSize(1);

        switch (change) {
            case "paused" -> fixture.client.patch(monitor, "paused", true);
            case "blocked" -> fixture.client.create("/opt-outs", "url", site.url());
            case "deleted" -> fixture.client.api("DELETE", monitor, null);
            case "http" -> fixture.client.patch(monitor, "url", fixture.site().url());
            default -> fixture.client.patch(monitor, "url", "tcp://127.0.0.1:" + site.port());
        }
        fixture.minutes(2);

        assertThat(page().select("#dated")).isEmpty();
        assertThat(fixture.client.get("/certificates").each("/id")).isEmpty();
        assertThat(fixture.client
                        .send("GET", "/metrics?monitors=true", null, "Authorization", "Bearer " + Client.TOKEN)
                        .body())
                .doesNotContain("probe_ssl");
        assertThat(page().select("#unchecked a")).hasSize(change.matches("paused|blocked") ? 1 : 0);
    }

    @Test
    void turningStartTlsOffDropsTheCertificateAndClosesItsWarning() {
        Site hook = new Receivers(fixture).webhook("events", List.of("certificate.*", "monitor.closed"));
        SSLContext expiring = Pki.leaf().days(-80, 10).served();
        Site server = fixture.site();
        server.onConnect = (socket, request) -> {
            socket.getInputStream().readNBytes(8); // PostgreSQL's request for TLS
            socket.getOutputStream().write('S');
            Site.SILENCE.to(expiring.getSocketFactory().createSocket(socket, null, true), request);
        };
        String monitor = fixture.monitor("postgres://www.site.test:" + server.port());
        fixture.minutes(2);
        assertThat(page().select("#dated tbody tr")).hasSize(1);

        fixture.client.patch(monitor, "starttls", false);
        fixture.minutes(2);

        assertThat(page().select("#dated")).isEmpty();
        assertThat(hook.events()).containsExactly("certificate.expiring", "monitor.closed");
    }

    @Test
    void theCertificateOfASiteThatIsDownIsMarkedAsTheLastOneSeen() {
        Site site = fixture.secureSite();
        fixture.monitor(site.url());
        fixture.minutes(2);

        site.onConnect = Site.RESET;
        fixture.minutes(4);

        assertThat(page().select("#dated").text()).contains("Down", "last certificate seen");
    }

    private Document page() {
        if (admin == null) {
            admin = Person.administrator(fixture);
        }
        return Jsoup.parse(admin.get("/certificates").body());
    }
}
