package com.vitrinaengine.check.dns;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import com.vitrinaengine.testing.StubDns;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The machine's resolver may know internal zones, so a workspace needs a grant to ask it. */
class ResolverGrantTest {
    private static final String NAME = "secret.corp.test";
    private static final String QUESTION = "dns:" + NAME + "?type=CNAME";
    private static final String ASKED = NAME + " 5";

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private String workspace;
    private Client other;

    @BeforeEach
    void start() {
        fixture.dns.set(NAME, "CNAME vault.corp.test");
        workspace = "/workspaces/"
                + fixture.start().client.create("/workspaces", "name", "B", "networks", List.of("127.0.0.0/8"));
        other = fixture.client.as(workspace, "admin");
    }

    @Test
    void theApiAsksForAPublicServer() {
        String monitor =
                "/monitors/" + other.create("/monitors", "name", "x", "paused", true, "url", "tcp://db.site.test:1");

        assertThat(List.of(
                        other.post("/monitors", "name", "x", "url", QUESTION),
                        other.post("/monitors/batch", "urls", List.of(QUESTION)),
                        other.patch(monitor, "url", QUESTION)))
                .allSatisfy(answer ->
                        assertThat(answer.text("/detail")).contains("public name server", "dns://9.9.9.9/" + NAME));
    }

    @Test
    void theFormAsksForAPublicServer() {
        Person editor = Person.invited(fixture.client, workspace, "b@site.test", "editor");

        assertThat(editor.get("/monitors/new?type=dns").body()).contains("Public name server");
        assertThat(editor.post("/monitors/new", Map.of("type", "dns", "url", NAME, "record_type", "TXT", "server", ""))
                        .body())
                .contains("Name a public name server");
    }

    @Test
    void anImportRefusesOnlyTheMonitorsThatNeedIt() {
        Path file = fixture.file(
                "b.yaml",
                "monitors: [{name: Zone, url: '" + QUESTION
                        + "'}, {name: Port, url: 'tcp://db.site.test:1', paused: true, depends_on: [Zone]}]");

        assertThat(fixture.run("import", "--apply", "--workspace", "B", file.toString())
                        .err())
                .contains("public name server");
        assertThat(other.get("/monitors").each("/name")).containsExactly("Port");
    }

    @Test
    void aConfigAsksForAPublicServer() {
        Path file = fixture.file("b.yaml", "monitors: [{name: Zone, url: '" + QUESTION + "'}]");

        assertThat(fixture.run("apply", "--workspace", "B", file.toString()).err())
                .contains("public name server");
        assertThat(other.get("/monitors").each("/name")).isEmpty();
    }

    @Test
    void onlyAnInstanceAdministratorGrantsIt() {
        assertThat(other.patch(workspace, "resolver", true).status()).isEqualTo(403);
        assertThat(fixture.client.get("/workspaces").each("/resolver")).containsExactly("true", "false");
    }

    @Test
    void itIsGrantedByACheckBoxAndShownInTheListOfWorkspaces() {
        Person admin = Person.administrator(fixture);
        admin.post(workspace, Map.of("name", "B", "resolver", "true"));

        assertThat(fixture.client.get("/workspaces").each("/resolver")).containsOnly("true");
        assertThat(admin.get("/workspaces").body()).containsSubsequence("may ask the resolver", "may ask the resolver");
    }

    @Test
    void takingItAwayBlocksMonitorsAndTellsTheirWorkspace() {
        Site hook = fixture.site();
        other.create("/channels", "name", "hook", "type", "webhook", "url", hook.url());
        fixture.client.patch(workspace, "resolver", true);
        String monitor = monitor(QUESTION);
        assertThat(other.get(monitor).text("/message")).contains("vault.corp.test");

        fixture.client.patch(workspace, "resolver", false);
        fixture.seconds(130);

        assertThat(hook.events()).containsExactly("monitor.blocked");
        assertThat(hook.requests.get(0).json().toString()).contains("may not ask the resolver");
        assertThat(fixture.dns.asked.count(ASKED)).isEqualTo(1);
        assertThat(other.patch(monitor, "paused", true).status()).isEqualTo(200);
    }

    @Test
    void namingTheResolverByItsAddressNeedsItToo() {
        assertBlocked(monitor("dns://" + fixture.dns.hostAndPort() + "/" + NAME + "?type=CNAME"));
        assertBlocked(monitor("dns://ns.site.test:" + fixture.dns.address().getPort() + "/" + NAME + "?type=CNAME"));
        assertThat(fixture.dns.asked.count(ASKED)).isZero();
    }

    @Test
    void aTwinIsNotShownWhatAGrantedWorkspaceAsked() {
        String url = "dns://" + fixture.dns.hostAndPort() + "/" + NAME + "?type=CNAME";
        String ours = fixture.monitor(url);
        String theirs = monitor(url);
        fixture.minutes(1);

        assertThat(fixture.state(ours)).isEqualTo("up");
        assertBlocked(theirs);
    }

    @Test
    void aRemoteProbeGuardsItsOwnResolver() {
        StubDns remote = fixture.probe("paris").dns;
        remote.set(NAME, "CNAME vault.corp.test");
        String url = "dns://" + remote.hostAndPort() + "/" + NAME + "?type=CNAME";
        String theirs = monitor(url, "locations", "paris");
        assertBlocked(theirs);
        assertThat(remote.asked.count(ASKED)).isZero();

        String ours = fixture.monitor(url, "locations", "paris");
        fixture.minutes(1);
        assertThat(fixture.state(ours)).isEqualTo("up");
        assertBlocked(theirs);
    }

    @Test
    void anotherServerNeedsNoGrant() {
        try (StubDns server = new StubDns()) {
            assertThat(other.get(monitor("dns://" + server.hostAndPort() + "/" + NAME))
                            .text("/state"))
                    .isEqualTo("up");
        }
    }

    private void assertBlocked(String monitor) {
        assertThat(other.get(monitor).text("/state")).isEqualTo("blocked");
        assertThat(other.get(monitor + "/results").body())
                .contains("may not ask the resolver")
                .doesNotContain("vault");
    }

    private String monitor(String url, Object... further) {
        String id = other.create(
                "/monitors", ObjectArrays.concat(new Object[] {"name", "Zone", "url", url}, further, Object.class));
        fixture.awaitGrants();
        fixture.seconds(10);
        return "/monitors/" + id;
    }
}
