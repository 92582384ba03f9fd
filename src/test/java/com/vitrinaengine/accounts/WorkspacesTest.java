package com.vitrinaengine.accounts;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@OnEachDatabase(always = true)
class WorkspacesTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void aClientsWorkspaceReachesOnlyTheNetworksThatItWasGivenAndAlertsOnlyItsOwnChannels() {
        Site ours = fixture.start().webhook();
        String workspace = workspace();
        Client client = fixture.client.as(workspace, "editor");
        Site site = fixture.site();
        site.reply = Site.status(500);
        String monitor = "/monitors/" + client.create("/monitors", "name", "Shop", "url", site.url());
        fixture.seconds(10);
        assertThat(client.get(monitor).text("/reason")).isEqualTo("address_not_allowed");
        assertThat(site.requests).isEmpty();
        assertThat(site.robotsRequests).isEmpty();

        assertThat(fixture.client
                        .patch(workspace, "networks", List.of("127.0.0.0/8"))
                        .status())
                .isEqualTo(200);
        Site theirs = fixture.site();
        client.create("/channels", "name", "ops", "type", "webhook", "url", theirs.url("hooks.site.test"));
        fixture.minutes(4);
        assertThat(theirs.events()).containsExactly("monitor.down");
        assertThat(ours.requests).isEmpty();

        fixture.client.patch(workspace, "networks", null);
        fixture.seconds(10);
        site.requests.clear();
        fixture.minutes(2);
        assertThat(site.requests).isEmpty();
    }

    @Test
    void aClientLearnsNothingOfAPrivateSiteByWatchingWhatTheOperatorWatchesAndCannotPostToOne() {
        Site site = fixture.start().secureSite();
        String ours = fixture.monitor(site.url());
        Client client = fixture.client.as(workspace(), "editor");
        Site inside = fixture.site();
        client.create("/channels", "name", "ops", "type", "webhook", "url", inside.url("hooks.site.test"));
        String theirs = "/monitors/" + client.create("/monitors", "name", "Shop", "url", site.url());
        fixture.minutes(3);

        assertThat(fixture.state(ours)).isEqualTo("up");
        assertThat(client.get(theirs + "/results").each("/reason")).containsOnly("address_not_allowed");
        assertThat(client.get(theirs + "/results").body()).doesNotContain("127.0.0.1", "issuer");
        assertThat(client.get(theirs + "/robots").json().path("read_at").isString())
                .isFalse();
        assertThat(client.get("/deliveries").each("/state")).containsOnly("failed");
        assertThat(inside.requests).isEmpty();
    }

    @Test
    void theQuotaHoldsForOneMonitorAndForAList() {
        fixture.start();
        Client client = fixture.client.as(workspace("quota", 2), "admin");

        assertThat(client.post("/monitors/batch", "urls", List.of("a.site.test", "b.site.test", "c.site.test"))
                        .text("/detail"))
                .contains("quota");
        assertThat(client.post("/monitors/batch", "urls", List.of("a.site.test", "b.site.test"))
                        .text("/changed"))
                .isEqualTo("2");
        assertThat(client.post("/monitors", "name", "C", "url", "c.site.test").text("/detail"))
                .contains("quota");
        assertThat(client.get("/monitors").text("/total")).isEqualTo("2");
    }

    @Test
    void onlyAnEmptyWorkspaceIsDeletedAndItsTokensAndSessionsEndWithIt() {
        Person.administrator(fixture.start());
        String workspace = workspace();
        Client client = fixture.client.as(workspace, "editor");
        Person member = Person.invited(fixture.client, workspace, "member@site.test", "editor");
        String monitor = client.create("/monitors", "name", "Shop", "url", "a.site.test");
        assertThat(fixture.client.api("DELETE", workspace, null).text("/detail"))
                .contains("no monitors");

        client.api("DELETE", "/monitors/" + monitor, null);
        assertThat(fixture.client.api("DELETE", workspace, null).status()).isEqualTo(204);
        assertThat(client.get("/monitors").status()).isEqualTo(401);
        assertThat(member.get("/").header("Location")).isEqualTo("/login");
    }

    @Test
    void aFormLeftOpenCannotActOnTheWorkspaceEnteredSince() {
        Person admin = Person.administrator(fixture.start());
        String stale = admin.csrf();
        admin.post(workspace() + "/enter", Map.of());

        assertThat(admin.post("/monitors", Map.of("url", "a.site.test", "csrf", stale))
                        .status())
                .isEqualTo(403);
        assertThat(admin.post("/monitors", Map.of("url", "a.site.test")).status())
                .isEqualTo(303);
        assertThat(fixture.client.get("/monitors").text("/total")).isEqualTo("0");
    }

    private String workspace(Object... further) {
        return "/workspaces/"
                + fixture.client.create(
                        "/workspaces", ObjectArrays.concat(new Object[] {"name", "Bakery"}, further, Object.class));
    }
}
