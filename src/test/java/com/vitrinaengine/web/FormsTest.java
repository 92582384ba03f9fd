package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Person;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.FormElement;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Follows the app's links and sends the forms that it finds, so that a new one is tested without anyone remembering to. */
class FormsTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Person admin;
    private Client api;
    private String shop;

    @BeforeEach
    void fill() {
        api = fixture.start().client;
        admin = Person.administrator(fixture);
        shop = FormWalk.addOneOfEach(fixture);
    }

    @Test
    void aFormThatIsSentTwiceHasOneEffect() {
        List<FormElement> forms = FormWalk.forms(admin).stream()
                .filter(form ->
                        !form.attr("action").matches("/logout|/account/.*|.*/(delete|enter|test)|/import|.*/logo"))
                // Adding a workspace leads into it, which puts all other forms out of date.
                .sorted(Comparator.comparing(form -> form.attr("action").equals("/workspaces")))
                .toList();

        assertThat(forms).hasSizeGreaterThan(25);
        int effective = 0;
        for (FormElement form : forms) {
            Map<String, String> fields = filledIn(form);
            assertThat(fields).as(form.attr("action")).containsKey("submission");
            Client.Answer first = send(form, fields);
            String once = FormWalk.changesSoFar(api);
            Client.Answer second = send(form, fields);

            assertThat(first.status())
                    .as("%s is reloaded without being sent again", form.attr("action"))
                    .isIn(303, 422);
            assertThat(second.header("Location")).as(form.attr("action")).isEqualTo(first.header("Location"));
            assertThat(FormWalk.changesSoFar(api)).as(form.attr("action")).isEqualTo(once);
            effective += first.status() == 303 ? 1 : 0;
        }
        assertThat(effective).isGreaterThan(20);
    }

    @Test
    void everyFormSaysWhatItDid() {
        api.create("/tokens", "name", "deploy", "role", "viewer");
        api.create("/probes", "name", "paris");
        api.create("/opt-outs", "host", "gone.site.test");
        Person.invited(api, "", "viewer@site.test", "viewer");
        Person.invite(api, "", "invited@site.test", "viewer");
        List<FormElement> forms = FormWalk.forms(admin).stream()
                .filter(form -> !form.attr("action").matches("/logout|/import|.*/logo"))
                // What is removed has no more forms, and adding a workspace puts all other forms out of date.
                .sorted(Comparator.comparing(
                                (FormElement form) -> form.attr("action").equals("/workspaces"))
                        .thenComparing(form -> form.attr("action").matches(".*/(delete|remove|revoke)"))
                        .thenComparing(form -> -form.attr("action").length()))
                .toList();

        Map<String, String> answers = new LinkedHashMap<>();
        for (FormElement form : forms) {
            String next = send(form, filledIn(form)).header("Location");
            if (next != null) {
                Document page = Jsoup.parse(admin.get(next).body());
                answers.put(form.attr("action"), page.select("[data-flash]").text());
            }
        }

        assertThat(answers).hasSizeGreaterThan(35);
        assertThat(Maps.filterValues(answers, String::isEmpty).keySet())
                .as("silent forms")
                .isEmpty();
        assertThat(answers.values()).contains("The role of viewer@site.test is now: Viewer.");
    }

    @Test
    void aNewPasswordIsConfirmedOnceInTheSessionThatItBegins() {
        Person again = Person.from(
                api,
                admin.post("/account/password", Map.of("password", Person.PASSWORD, "new_password", "another horse")));

        assertThat(again.get("/account").body()).contains("Your password is changed");
        assertThat(again.get("/account").body()).doesNotContain("Your password is changed");
    }

    @Test
    void aFormThatIsRefusedComesBackWithAllThatWasTypedAndPointsAtTheFault() {
        List<FormElement> forms = FormWalk.forms(admin).stream()
                .filter(form ->
                        typeable(form).size() > 1 && !form.attr("action").startsWith("/account"))
                .toList();

        assertThat(forms).hasSizeGreaterThan(12);
        for (FormElement form : forms) {
            Map<String, String> fields = fields(form);
            typeable(form).forEach(it -> fields.put(it.attr("name"), it.attr("name") + " <\"" + "x".repeat(300)));
            Client.Answer answer = send(form, fields);
            Document page = Jsoup.parse(answer.body());

            assertThat(answer.status()).as(form.attr("action")).isEqualTo(422);
            assertThat(page.select("main [aria-invalid], main [role=alert]:not([hidden])"))
                    .as(form.attr("action"))
                    .isNotEmpty();
            assertThat(page.select("input, textarea").stream().map(Element::val))
                    .as(form.attr("action"))
                    .containsAll(typeable(form).stream()
                            .filter(it -> page.getElementsByAttributeValue("name", TypedSecrets.KEPT + it.attr("name"))
                                    .isEmpty())
                            .map(it -> fields.get(it.attr("name")))
                            .toList());
        }
    }

    @Test
    void aSettingsFormThatWasLeftOpenUndoesNothing() {
        List<FormElement> forms = FormWalk.forms(admin).stream()
                .filter(form -> !form.select("[name=shown]").isEmpty()
                        && !form.attr("action")
                                .matches("/(channels|maintenance|status-pages|monthly-reports)|.*/updates"))
                .toList();
        api.patch(shop, "interval", "5m", "tags", List.of("a, b", "c"), "verify_tls", false);
        api.patch("/defaults", "not_contains", "Fatal");
        api.patch("/workspaces/wsp_main", "name", "Renamed", "time_zone", "Europe/Paris");
        api.patch("/instance", "contact", "noc@site.test");
        api.get("/channels").each("/id").forEach(id -> api.patch("/channels/" + id, "events", List.of("monitor.up")));
        api.patch("/maintenance/" + api.get("/maintenance").text("/items/0/id"), "days", "sun");
        api.patch("/monthly-reports/" + api.get("/monthly-reports").text("/items/0/id"), "target", "99");
        api.patch(
                "/status-pages/" + api.get("/status-pages").text("/items/0/id"),
                "banner",
                "New",
                "services",
                List.of(Map.of("monitor", "Smith, Jones", "name", "Public")));
        String changed = fixture.run("export").out()
                + api.get("/instance").body()
                + api.get("/workspaces").each("/name");

        assertThat(forms)
                .hasSizeGreaterThan(8)
                .allSatisfy(form -> assertThat(send(form, fields(form)).status())
                        .as(form.attr("action"))
                        .isEqualTo(303));
        assertThat(fixture.run("export").out()
                        + api.get("/instance").body()
                        + api.get("/workspaces").each("/name"))
                .isEqualTo(changed);
    }

    @Test
    void aConflictIsToldOnceAndTheRestIsMerged() {
        FormElement form = formAt(admin.get(shop + "/settings"), shop + "/settings");
        api.patch(shop, "interval", "10m", "note", "Theirs");
        Map<String, String> fields = fields(form);
        fields.putAll(Map.of("interval", "2", "unit:interval", "h", "name", "Mine"));
        Client.Answer conflict = send(form, fields);

        assertThat(conflict.status()).isEqualTo(409);
        assertThat(Jsoup.parse(conflict.body()).text()).contains("Someone changed this to \"10m\"");
        FormElement again = formAt(conflict, shop + "/settings");
        send(again, fields(again));
        assertThat(Stream.of("/interval", "/name", "/note").map(api.get(shop)::text))
                .containsExactly("2h", "Mine", "Theirs");
    }

    @Test
    void aSecretCanBeReloadedByItsOwnSessionAloneAndNotForLong() throws IOException {
        FormElement form = formAt(admin.get("/tokens"), "/tokens");
        Map<String, String> fields = fields(form);
        fields.put("name", "deploy");
        List<String> places = Stream.of(1, 2, 3)
                .parallel()
                .map(click -> send(form, fields).header("Location"))
                .distinct()
                .toList();
        String token =
                Jsoup.parse(admin.get(places.get(0)).body()).selectFirst("pre").text();

        assertThat(places).hasSize(1);
        assertThat(api.get("/tokens").each("/name")).containsExactly("deploy");
        assertThat(admin.get(places.get(0)).body()).contains(token);

        assertThat(Person.invited(api, "", "other@site.test", "admin")
                        .get(places.get(0))
                        .header("Location"))
                .isEqualTo("/tokens");
        fixture.time.pass(Duration.ofMinutes(16));
        assertThat(admin.get(places.get(0)).header("Location")).isEqualTo("/tokens");
        assertThat(fixture.everythingStored()).doesNotContain(token);
    }

    @Test
    void nobodyIsOfferedWhatTheirRoleRefuses() {
        for (String role : List.of("viewer", "editor", "admin")) {
            Person person = Person.invited(api, "", role + "@site.test", role);
            for (FormElement form : FormWalk.forms(person)) {
                if (!form.attr("action").matches("/logout|/account/.*|.*/(delete|test|revoke)")
                        && !form.select("button").isEmpty()) {
                    assertThat(person.post(form.attr("action"), Map.of()).status())
                            .as("%s: %s", role, form.attr("action"))
                            .isNotEqualTo(403);
                }
            }
        }
    }

    private static FormElement formAt(Client.Answer page, String action) {
        return Jsoup.parse(page.body())
                .select("form[action=" + action + "]")
                .forms()
                .get(0);
    }

    private static List<Element> typeable(FormElement form) {
        return form.select("textarea, input:not([type]), input[type=text], input[type=email]");
    }

    private static Map<String, String> fields(FormElement form) {
        Map<String, String> fields = new LinkedHashMap<>();
        form.formData().forEach(it -> fields.put(it.key(), it.value()));
        return fields;
    }

    /** The form's fields, with something typed into each required field that is empty. */
    private static Map<String, String> filledIn(FormElement form) {
        Map<String, String> fields = fields(form);
        form.select("[required]")
                .forEach(it -> fields.compute(
                        it.attr("name"),
                        (name, value) -> value.isEmpty() ? FormWalk.TYPED.getOrDefault(name, "typed") : value));
        return fields;
    }

    private Client.Answer send(FormElement form, Map<String, String> fields) {
        return api.form(form.attr("action"), fields, "Cookie", admin.cookie());
    }
}
