package com.vitrinaengine.domains;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@OnEachDatabase
class SiteDomainsTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @BeforeEach
    void monitorSomeSites() {
        new MockRegistry(fixture).gives("active", "expiration", 200);
        List<String> urls = List.of("www.shop.com", "www.shop.uk.com", "shop.github.io");
        fixture.start().client.post("/monitors/batch", "urls", urls, "paused", true);
    }

    @Test
    void aPlatformsDomainIsNeitherListedNorAdded() {
        assertThat(fixture.client.get("/domains/unwatched").each("/name")).containsExactly("shop.com", "shop.uk.com");

        fixture.client.post("/monitors/domains");

        assertThat(domainMonitors("/url")).containsExactly("domain:shop.com", "domain:shop.uk.com");
    }

    @Test
    void theFormAddsOnlyWhatWasTickedThoughOtherSitesHaveComeSince() {
        Person admin = Person.administrator(fixture);
        assertThat(admin.get("/domains/unwatched").body()).contains("add:shop.com", "add:shop.uk.com");
        fixture.monitor("late.com", "paused", true);

        admin.post("/monitors/domains", Map.of("listed", "true", "add:shop.com", "true"));

        assertThat(domainMonitors("/url")).containsExactly("domain:shop.com");
    }

    @Test
    void aFormWithoutTicksAddsNothing() {
        Person.administrator(fixture).post("/monitors/domains", Map.of("listed", "true"));

        assertThat(domainMonitors("/url")).isEmpty();
    }

    @Test
    void aDomainThatWasDeletedAndErasedIsAddedAgainOnlyByName() {
        fixture.client.post("/monitors/domains");
        String id = domainMonitors("/id").get(0);
        fixture.client.api("DELETE", "/monitors/" + id, null);
        assertThat(fixture.client.post("/monitors/domains").text("/changed")).isEqualTo("0");
        fixture.client.api("DELETE", "/monitors/deleted/" + id, null);
        fixture.restart(Duration.ofMinutes(1));
        fixture.minutes(1);

        assertThat(fixture.client.post("/monitors/domains").text("/changed")).isEqualTo("0");
        assertThat(fixture.client.get("/domains/unwatched").each("/watched_before"))
                .containsExactly("true");
        assertThat(fixture.client
                        .post("/monitors/domains", "domains", List.of("shop.com"))
                        .text("/changed"))
                .isEqualTo("1");
    }

    private List<String> domainMonitors(String pointer) {
        return fixture.client.get("/monitors?q=domain:").each(pointer);
    }
}
