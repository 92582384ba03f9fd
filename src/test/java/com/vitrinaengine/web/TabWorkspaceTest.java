package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.ShownForm;
import java.util.Map;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A tab shows the first workspace, while another tab of the same session has entered Acme. */
@OnEachDatabase
class TabWorkspaceTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Client api;
    private Person admin;
    private String acme;

    @BeforeEach
    void start() {
        api = fixture.start().client;
        admin = Person.administrator(fixture);
        acme = api.create("/workspaces", "name", "Acme");
        api.create("/monitors", "name", "Shop", "url", "shop.site.test", "paused", true);
    }

    @Test
    void refreshesAndPickersStayInTheWorkspaceThatTheyName() {
        enter(admin, acme);

        assertThat(get(admin, "/monitors", "Vitrina-Workspace", "wsp_main").body())
                .contains("Shop");
        assertThat(get(admin, "/choices/monitors?q=", "Vitrina-Workspace", "wsp_main")
                        .body())
                .contains("Shop");
        assertThat(admin.get("/monitors").ok().body()).doesNotContain("Shop");
    }

    @Test
    void aLinkStaysInTheWorkspaceOfItsPage() {
        enter(admin, acme);

        assertThat(get(admin, "/monitors", "Referer", api.base() + "/?workspace=wsp_main")
                        .body())
                .contains("Shop");
    }

    @Test
    void aFormActsOnItsOwnWorkspaceAndLeadsThere() {
        ShownForm form = ShownForm.at(admin, "/maintenance/new");
        enter(admin, acme);
        ShownForm next = form.send("name", "Backup", "covers", "all");

        assertThat(next.answer()).contains("“Backup” was saved");
        assertThat(next.page().select(".menu-switcher summary").text()).isEqualTo("Main");
        assertThat(api.get("/maintenance").each("/name")).containsExactly("Backup");
    }

    @Test
    void enteringAWorkspaceOverrulesThePageThatIsLeft() {
        Client.Answer answer = api.form(
                "/workspaces/" + acme + "/enter",
                Map.of("csrf", admin.csrf()),
                "Cookie",
                admin.cookie(),
                "Referer",
                api.base() + "/?workspace=wsp_main");

        assertThat(answer.header("Location")).isEqualTo("/?workspace=" + acme);
    }

    @Test
    void aFormNeedsTheRoleInItsOwnWorkspaceAlone() {
        Person person = memberOfBoth("editor", "viewer");
        ShownForm form = ShownForm.at(person, "/maintenance/new?workspace=wsp_main");

        assertThat(form.send("covers", "all").answer()).contains("was saved");
    }

    @Test
    void aRoleInTheSessionsWorkspaceGrantsNothingInTheTabs() {
        Person person = memberOfBoth("viewer", "editor");
        String csrf = Jsoup.parse(person.get("/account?workspace=wsp_main").body())
                .select("[name=csrf]")
                .val();

        assertThat(person.post("/monitors", Map.of("url", "a.site.test", "workspace", "wsp_main", "csrf", csrf))
                        .status())
                .isEqualTo(403);
        assertThat(person.get("/maintenance/new?workspace=wsp_main").status()).isEqualTo(403);
        assertThat(person.get("/maintenance/new").status()).isEqualTo(200);
    }

    @Test
    void namingAWorkspaceWithoutMembershipIsRefused() {
        Person outsider = Person.invited(api, "/workspaces/" + acme, "outsider@site.test", "admin");

        assertThat(get(outsider, "/monitors", "Vitrina-Workspace", "wsp_main").status())
                .isEqualTo(403);
        assertThat(outsider.get("/monitors?workspace=wsp_main").status()).isEqualTo(403);
        assertThat(outsider.post("/monitors", Map.of("url", "a.site.test", "workspace", "wsp_main"))
                        .status())
                .isEqualTo(403);
        assertThat(get(outsider, "/monitors", "Referer", api.base() + "/?workspace=wsp_main")
                        .status())
                .isEqualTo(403);
    }

    @Test
    void aRemovedMembersLinkIsRefusedAndOffersTheirOwnWorkspace() {
        Person person = memberOfBoth("editor", "editor");
        removeFromMain();

        Client.Answer refusal = get(person, "/monitors/new", "Referer", api.base() + "/monitors?workspace=wsp_main");

        assertThat(refusal.body()).contains("you are not a member", "Go to the workspace “Acme”");
        String onward = Jsoup.parse(refusal.body()).select("main a").attr("href");
        assertThat(get(person, onward, "Referer", api.base() + "/?workspace=wsp_main")
                        .status())
                .isEqualTo(200);
    }

    @Test
    void aRemovedMembersFormSaysSoWhateverTheirRoleElsewhere() {
        Person person = memberOfBoth("editor", "viewer");
        removeFromMain();

        assertThat(person.post("/monitors?workspace=wsp_main", Map.of("workspace", "wsp_main"))
                        .body())
                .contains("you are not a member");
    }

    @Test
    void deletingTheTabsWorkspaceLeadsIntoAnother() {
        enter(admin, acme);
        String page = api.base() + "/workspaces/" + acme + "?workspace=" + acme;

        Client.Answer answer = api.form(
                "/workspaces/" + acme + "/delete",
                Map.of("csrf", admin.csrf()),
                "Cookie",
                admin.cookie(),
                "Referer",
                page);

        assertThat(get(admin, answer.header("Location"), "Referer", page).ok().body())
                .contains("“Acme” was deleted");
    }

    private void removeFromMain() {
        api.api("DELETE", "/members/" + api.get("/accounts?q=both@site.test").text("/items/0/id"), null);
    }

    /** The session is left in Acme. */
    private Person memberOfBoth(String roleInMain, String roleInAcme) {
        Person person = Person.invited(api, "", "both@site.test", roleInMain);
        person.post("/join", Map.of("token", Person.invite(api, "/workspaces/" + acme, "both@site.test", roleInAcme)));
        enter(person, acme);
        return person;
    }

    private static void enter(Person person, String workspace) {
        assertThat(person.post("/workspaces/" + workspace + "/enter", Map.of()).status())
                .isEqualTo(303);
    }

    private Client.Answer get(Person person, String path, String header, String value) {
        return api.send("GET", path, null, "Cookie", person.cookie(), header, value);
    }
}
