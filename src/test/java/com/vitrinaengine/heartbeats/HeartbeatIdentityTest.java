package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.OnEachDatabase;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** Which stored heartbeat a config or an import means: the one with its ping token, or else the one with its name. */
@OnEachDatabase
class HeartbeatIdentityTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    enum Way {
        FOLLOWING,
        APPLYING
    }

    @ParameterizedTest
    @EnumSource
    void aNewHeartbeatInheritsNothingFromOneThatIsRemovedInTheSameEdit(Way way) {
        JsonNode old = succeeded(way, job("Old"));
        use(way, job("New"));

        expectNothingInherited(old);
    }

    @ParameterizedTest
    @EnumSource
    void aNewHeartbeatInheritsNothingFromAnArchivedOne(Way way) {
        JsonNode old = succeeded(way, job("Old"));
        use(way);
        use(way, job("New"));

        expectNothingInherited(old);
    }

    @ParameterizedTest
    @EnumSource
    void aHeartbeatIsRenamedByGivingItsToken(Way way) {
        JsonNode old = succeeded(way, job("Old"));
        use(way, job("New", token(old)), job("Old"));

        assertThat(named("New").path("id")).isEqualTo(old.path("id"));
        assertThat(named("New").path("state").asString()).isEqualTo("up");
        assertThat(token(named("Old"))).isNotEqualTo(token(old));
    }

    @Test
    void aTokenBringsAnArchivedHeartbeatBackUnderAnotherName() {
        JsonNode old = succeeded(Way.APPLYING, job("Old"));
        use(Way.APPLYING, job("New"));
        use(Way.APPLYING, job("New", token(old)));

        assertThat(named("New").path("id")).isEqualTo(old.path("id"));
    }

    @Test
    void anArchivedHeartbeatComesBackUnderItsName() {
        JsonNode old = succeeded(Way.APPLYING, job("Old"));
        use(Way.APPLYING);
        use(Way.APPLYING, job("Old"));

        assertThat(token(named("Old"))).isEqualTo(token(old));
    }

    @Test
    void aRunWhoseEndWasRefusedWhileItsHeartbeatWasArchivedIsUnknown() {
        fixture.watchesHeartbeats = true;
        String job = "{name: Old, type: heartbeat, period: 1d, grace: 10s}";
        ping(succeeded(Way.APPLYING, job), "/start");
        use(Way.APPLYING);
        fixture.seconds(15);
        use(Way.APPLYING, job);
        fixture.seconds(11);

        assertThat(named("Old").path("state").asString()).isEqualTo("unknown");
    }

    @Test
    void aTokenOfAnotherWorkspaceIsRefused() {
        JsonNode old = succeeded(Way.APPLYING, job("Old"));
        fixture.client.create("/workspaces", "name", "Other");

        assertThat(fixture.run("apply", file(job("Old", token(old))), "--workspace", "Other")
                        .err())
                .contains("another heartbeat");
    }

    @Test
    void anImportSkipsAHeartbeatWhoseTokenIsThereUnderAnotherName() {
        JsonNode old = succeeded(Way.APPLYING, job("Old"));
        fixture.run("import", "--apply", file(job("New", token(old)))).ok();

        assertThat(fixture.client.get("/monitors").each("/name")).containsExactly("Old");
    }

    @Test
    void anImportedHeartbeatInheritsNothingFromADeletedOne() {
        fixture.start().client.create("/monitors", "name", "Old", "type", "heartbeat", "period", "1d");
        JsonNode old = named("Old");
        ping(old, "");
        fixture.client.api("DELETE", "/monitors/" + old.path("id").asString(), null);
        fixture.run("import", "--apply", file(job("New"))).ok();

        expectNothingInherited(old);
    }

    private void expectNothingInherited(JsonNode old) {
        assertThat(ping(old, "")).isEqualTo(404);
        assertThat(named("New").path("id")).isNotEqualTo(old.path("id"));
        assertThat(named("New").path("state").asString()).isEqualTo("pending");
    }

    private JsonNode succeeded(Way way, String job) {
        fixture.start(way == Way.FOLLOWING ? new String[] {"--config", file()} : new String[0]);
        use(way, job);
        assertThat(ping(named("Old"), "")).isEqualTo(200);
        return named("Old");
    }

    private void use(Way way, String... jobs) {
        String file = file(jobs);
        if (way == Way.FOLLOWING) {
            fixture.restart(Duration.ZERO);
        } else {
            fixture.run("apply", file, "--prune").ok();
        }
        fixture.settle();
    }

    private String file(String... jobs) {
        return fixture.file("vitrina.yaml", "monitors: [" + String.join(", ", jobs) + "]")
                .toString();
    }

    private JsonNode named(String name) {
        return fixture.client
                .get("/monitors")
                .json()
                .path("items")
                .valueStream()
                .filter(it -> it.path("name").asString().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private int ping(JsonNode monitor, String ending) {
        return fixture.client
                .send("GET", "/ping/" + token(monitor) + ending, null)
                .status();
    }

    private static String token(JsonNode monitor) {
        return monitor.path("ping_url").asString().replaceFirst(".*/ping/", "");
    }

    private static String job(String name) {
        return "{name: " + name + ", type: heartbeat, period: 1d}";
    }

    private static String job(String name, String token) {
        return "{name: " + name + ", type: heartbeat, period: 1d, ping_token: " + token + "}";
    }
}
