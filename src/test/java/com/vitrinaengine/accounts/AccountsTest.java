package com.vitrinaengine.accounts;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@OnEachDatabase
class AccountsTest {
    private static final String EMAIL = "editor@site.test";

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Person admin;

    @BeforeEach
    void setUp() {
        admin = Person.administrator(fixture.start());
    }

    @Test
    void anInvitationWorksOnceAndForAWeek() {
        String token = Person.invite(fixture.client, "", EMAIL, "editor");
        String late = Person.invite(fixture.client, "", "late@site.test", "editor");

        assertThat(join(token, "short").body()).contains("A password needs");
        assertThat(join(token, Person.PASSWORD).status()).isEqualTo(303);
        assertThat(join(token, Person.PASSWORD).status()).isEqualTo(403);
        fixture.time.pass(Duration.ofDays(8));
        assertThat(join(late, Person.PASSWORD).status()).isEqualTo(403);
    }

    @Test
    void whoeverHoldsAnInvitationCannotTakeOverAnAccountWithIt() {
        String workspace = "/workspaces/" + fixture.client.create("/workspaces", "name", "Bakery");
        String token = Person.invite(fixture.client.as(workspace, "admin"), "", Person.ADMINISTRATOR, "viewer");

        assertThat(join(token, "a new password").status()).isEqualTo(422);
        assertThat(logIn(Person.ADMINISTRATOR, "a new password").status()).isEqualTo(422);
    }

    @Test
    void aChangeOfRoleOrARemovalHoldsFromTheNextRequest() {
        Person editor = Person.invited(fixture.client, "", EMAIL, "editor");
        String member = "/members/" + fixture.client.get("/members").text("/items/1/id");
        assertThat(editor.post("/monitors", Map.of("url", "a.site.test")).status())
                .isEqualTo(303);
        assertThat(fixture.client
                        .as("", "admin")
                        .patch(member, "role", "instance_admin")
                        .status())
                .isEqualTo(403);

        fixture.client.patch(member, "role", "viewer");
        assertThat(editor.post("/monitors", Map.of("url", "b.site.test")).status())
                .isEqualTo(403);
        fixture.client.api("DELETE", member, null);
        assertThat(editor.get("/").header("Location")).isEqualTo("/login");
    }

    @Test
    void aTokenIsShownOnceStoredAsADigestAndRevocable() throws IOException {
        Client.Answer made = fixture.client.post("/tokens", "name", "deploy");
        Client viewer = new Client(fixture.client.base(), made.text("/token"));
        Client kept = fixture.client.as("", "editor");
        assertThat(viewer.get("/monitors").status()).isEqualTo(200);
        assertThat(fixture.client.get("/tokens").ok().body()
                        + fixture.client.get("/audit").ok().body()
                        + admin.get("/tokens").ok().body())
                .doesNotContain(viewer.token());
        assertThat(fixture.client
                        .post("/tokens", "name", "root", "role", "instance_admin")
                        .text("/detail"))
                .contains("viewer, editor or admin");

        fixture.client.api("DELETE", "/tokens/" + made.text("/id"), null);
        assertThat(viewer.get("/monitors").status()).isEqualTo(401);
        assertThat(fixture.everythingStored())
                .contains("$argon2id$")
                .doesNotContain(kept.token(), Person.PASSWORD, admin.cookie().replaceAll(".*=", ""));
    }

    @Test
    void theCommandResetsAPasswordAndEndsItsSessions() {
        String password = fixture.run("reset-password", "Admin@site.test").out().strip();

        assertThat(admin.get("/").header("Location")).isEqualTo("/login");
        assertThat(logIn(Person.ADMINISTRATOR, Person.PASSWORD).status()).isEqualTo(422);
        assertThat(logIn(Person.ADMINISTRATOR, password).status()).isEqualTo(303);
        assertThat(fixture.run("reset-password", "nobody@site.test").code()).isNotZero();
    }

    @Test
    void aSessionIsRevokedFromAnother() {
        Person elsewhere = Person.from(fixture.client, logIn(Person.ADMINISTRATOR, Person.PASSWORD));

        admin.post(
                admin.get("/account").body().replaceAll("(?s).*action=\"(/account/sessions/[^\"]+)\".*", "$1"),
                Map.of());

        assertThat(elsewhere.get("/").status()).isEqualTo(303);
        assertThat(admin.get("/").status()).isEqualTo(200);
    }

    @Test
    void theAuditLogSaysWhoChangedWhat() {
        String monitor = fixture.monitor("a.site.test");
        admin.post(monitor + "/change", Map.of("paused", "true"));

        Client.Answer log = fixture.client.get("/audit");
        assertThat(log.each("/action")).containsExactly("monitor.changed", "monitor.created", "member.joined");
        assertThat(log.json().at("/items/0").toString()).contains(Person.ADMINISTRATOR, "Shop", "paused");
    }

    private Client.Answer join(String token, String password) {
        return fixture.client.form("/join", Map.of("token", token, "password", password));
    }

    private Client.Answer logIn(String email, String password) {
        return fixture.client.form("/login", Map.of("email", email, "password", password));
    }
}
