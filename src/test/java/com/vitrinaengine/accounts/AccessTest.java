package com.vitrinaengine.accounts;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Access ends when it should. */
@OnEachDatabase
class AccessTest {
    private static final String LEAVER = "leaver@site.test";

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Person admin;

    @BeforeEach
    void setUp() {
        admin = Person.administrator(fixture.start());
    }

    @Test
    void whatAPersonMadeEndsWithTheirMembershipAndDoesNotComeBack() {
        Person leaver = Person.invited(fixture.client, "", LEAVER, "admin");
        Client script = token(leaver, "script", "admin");
        Client child = script.as("", "editor");
        Client deploy = token(leaver, "deploy", "editor");
        List<String> invitations = List.of(
                Person.invite(script, "", "private@site.test", "admin"),
                Person.invite(fixture.client, "", LEAVER, "admin"));
        String removal = member(LEAVER) + "/remove";
        assertThat(admin.get(removal).body()).contains("script", "deploy", "private@site.test, " + LEAVER);

        admin.post(removal, Map.of("take:" + fixture.client.get("/tokens").text("/items/2/id"), "true"));
        assertThat(invitations)
                .allSatisfy(link ->
                        assertThat(join(link, "another password").status()).isEqualTo(403));
        Person.invited(fixture.client, "", LEAVER, "admin");
        assertThat(leaver.get("/").status()).isEqualTo(303);
        assertThat(List.of(script, child))
                .allSatisfy(it -> assertThat(it.get("/monitors").status()).isEqualTo(401));
        deploy.create("/monitors", "name", "Shop", "url", "a.site.test");
        assertThat(fixture.client.get("/audit").text("/items/0/actor"))
                .isEqualTo("deploy (token of " + Person.ADMINISTRATOR + ")");

        assertThat(admin.get("/").body()).contains("because their owners left: script, editor.");
        admin.post("/tokens/" + fixture.client.get("/tokens").text("/items/0/id") + "/take-over", Map.of());
        assertThat(script.get("/members").status()).isEqualTo(200);
    }

    @Test
    void aTokenHasAtMostItsOwnersPresentRole() {
        Person editor = Person.invited(fixture.client, "", LEAVER, "editor");
        token(admin, "hidden", "viewer");
        assertThat(editor.post("/tokens", Map.of("name", "root", "role", "admin"))
                        .status())
                .isEqualTo(403);
        assertThat(editor.get("/tokens").ok().body()).doesNotContain("hidden<");
        Client token = token(editor, "mine", "editor");

        fixture.client.patch(member(LEAVER), "role", "viewer");
        assertThat(token.post("/monitors", "name", "Shop", "url", "a.site.test").status())
                .isEqualTo(403);
        assertThat(token.get("/monitors").status()).isEqualTo(200);
        assertThat(editor.post("/tokens/" + fixture.client.get("/tokens").text("/items/0/id") + "/revoke", Map.of())
                        .status())
                .isEqualTo(404);
    }

    @Test
    void anAdministratorOfADeletedWorkspaceIsListedLoggedAndCanBeDemotedOrDisabled() {
        String workspace = "/workspaces/" + fixture.client.create("/workspaces", "name", "Bakery");
        Person promoted = Person.invited(fixture.client, workspace, LEAVER, "admin");
        String id = fixture.client.get("/accounts?q=LEAVER").text("/items/0/id");
        fixture.client.patch(workspace + "/members/" + id, "role", "instance_admin");
        fixture.client.api("DELETE", workspace, null);
        Client token = token(promoted, "back door", "admin");
        String reset = promoted.post(
                        "/accounts/" + fixture.client.get("/accounts").text("/items/0/id") + "/reset-link", Map.of())
                .body()
                .replaceAll("(?s).*(/reset\\?token=\\w+).*", "$1");
        assertThat(admin.get("/instance").body()).containsSubsequence(LEAVER, "Instance administrator", "No workspace");

        admin.post("/accounts/" + id + "/demote", Map.of());
        assertThat(promoted.get("/").status()).isEqualTo(303);
        assertThat(token.get("/monitors").status()).isEqualTo(401);
        assertThat(fixture.client.send("GET", reset, null).status()).isEqualTo(403);
        assertThat(fixture.client.get("/audit").each("/action")).contains("account.promoted", "account.demoted");
        assertThat(fixture.client
                        .patch("/accounts/" + fixture.client.get("/accounts").text("/items/0/id"), "disabled", true)
                        .text("/detail"))
                .contains("at least one administrator");

        Person viewer = Person.invited(fixture.client, "", "viewer@site.test", "viewer");
        fixture.client.patch(member("viewer@site.test").replace("members", "accounts"), "disabled", true);
        assertThat(viewer.get("/").status()).isEqualTo(303);
        assertThat(logIn("viewer@site.test", Person.PASSWORD).body()).contains("has been disabled");
    }

    @Test
    void aResetLinkWorksOnceAndForADay() {
        Person person = Person.invited(fixture.client, "", LEAVER, "viewer");
        Supplier<Map<String, String>> link = () -> Map.of(
                "password",
                "a fresh password",
                "token",
                fixture.client
                        .post(member(LEAVER).replace("members", "accounts") + "/reset-link")
                        .text("/link")
                        .replaceAll(".*=", ""));
        Map<String, String> old = link.get();
        fixture.time.pass(Duration.ofHours(25));
        assertThat(fixture.client.form("/reset", old).status()).isEqualTo(403);

        Map<String, String> fresh = link.get();
        assertThat(Person.from(fixture.client, fixture.client.form("/reset", fresh))
                        .get("/account")
                        .body())
                .contains(LEAVER);
        assertThat(fixture.client.form("/reset", fresh).status()).isEqualTo(403);
        assertThat(person.get("/").status()).isEqualTo(303);
    }

    @Test
    void anAccountWithAnUnprovedAddressNeitherBlocksItsOwnerNorGainsTheirInvitation() {
        Client tenant =
                fixture.client.as("/workspaces/" + fixture.client.create("/workspaces", "name", "Squatter"), "admin");
        Person squatter = Person.invited(tenant, "", "owner@site.test", "admin");
        String bakery = "/workspaces/" + fixture.client.create("/workspaces", "name", "Bakery");
        String link = Person.invite(fixture.client, bakery, "owner@site.test", "admin");
        assertThat(fixture.client
                        .form("/join", Map.of("token", link, "password", "a slip of the hand", "existing", "true"))
                        .status())
                .isEqualTo(422);

        Person owner = Person.from(fixture.client, join(link, "the owner's own"));
        assertThat(owner.get("/workspaces").body()).contains("Bakery").doesNotContain("Squatter");
        assertThat(squatter.get("/workspaces").ok().body()).doesNotContain("Bakery");
        join(Person.invite(fixture.client, "", "owner@site.test", "viewer"), "the owner's own");
        assertThat(Person.from(fixture.client, logIn("owner@site.test", "the owner's own"))
                        .get("/workspaces")
                        .body())
                .contains("Bakery", "Main");
        assertThat(fixture.run("reset-password", "owner@site.test").err()).contains("Several accounts", "[Squatter]");
    }

    @Test
    void loggingInLeadsBackToThePageAndLoggingOutAlwaysWorks() {
        assertThat(fixture.client.send("GET", "/monitors?state=down", null).header("Location"))
                .isEqualTo("/login?next=%2Fmonitors%3Fstate%3Ddown");
        Map.of("/monitors?state=down", "/monitors?state=down", "//elsewhere.test", "/")
                .forEach((next, expected) -> assertThat(fixture.client
                                .form(
                                        "/login",
                                        Map.of(
                                                "email",
                                                Person.ADMINISTRATOR,
                                                "password",
                                                Person.PASSWORD,
                                                "next",
                                                next))
                                .header("Location"))
                        .isEqualTo(expected));

        admin.post("/logout", Map.of("csrf", "of another workspace"));
        assertThat(admin.get("/").header("Location")).isEqualTo("/login");
    }

    private Client token(Person maker, String name, String role) {
        return new Client(
                fixture.client.base(),
                maker.post("/tokens", Map.of("name", name, "role", role))
                        .body()
                        .replaceAll("(?s).*(vit_\\w+).*", "$1"));
    }

    private String member(String email) {
        return "/members/" + fixture.client.get("/accounts?q=" + email).text("/items/0/id");
    }

    private Client.Answer join(String token, String password) {
        return fixture.client.form("/join", Map.of("token", token, "password", password));
    }

    private Client.Answer logIn(String email, String password) {
        return fixture.client.form("/login", Map.of("email", email, "password", password));
    }
}
