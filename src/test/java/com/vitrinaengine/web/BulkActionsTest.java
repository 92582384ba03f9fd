package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The lists of active and of deleted monitors, as a browser without scripts sends them. */
@OnEachDatabase(always = true)
class BulkActionsTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Person admin;
    private Client api;

    @BeforeEach
    void start() {
        admin = Person.administrator(fixture.start());
        api = fixture.client;
    }

    @Test
    void aGroupsBoxMeansTheWholeGroupAndTheAnswerNamesTheFirstFew() {
        addMany(25, "shop");
        add("Blog", "blog");

        Client.Answer answer = send(page("/monitors?group=tag"), "tag:shop", "paused");

        assertThat(names("?state=paused")).hasSize(25).doesNotContain("Blog");
        assertThat(told(answer))
                .singleElement()
                .asString()
                .startsWith("25 monitors were paused: s0.site.test, s1.site.test, s2.site.test")
                .endsWith("s19.site.test and 5 more");
    }

    @Test
    void allThatMatchAsksAgainWhenAsManyOthersMatchNow() {
        String one = add("One", "shop");
        String other = add("Other", "blog");
        Document shown = page("/monitors?tag=shop");
        api.patch("/monitors/" + one, "tags", "blog");
        api.patch("/monitors/" + other, "tags", "shop");

        Client.Answer answer = send(shown, "all", "paused");

        assertThat(names("?state=paused")).isEmpty();
        Document question = Jsoup.parse(answer.body());
        assertThat(question.select("main").text()).contains("Change 1 monitor Other", "other monitors match now");
        assertThat(question.selectFirst("[name=ids]").val()).isEqualTo(other);
    }

    @Test
    void aChangeOutsideTheTickedGroupDoesNotAskAgain() {
        add("One", "shop");
        Document shown = page("/monitors?group=tag");
        add("Other", "blog");

        assertThat(told(send(shown, "tag:shop", "paused"))).containsExactly("1 monitor was paused: One");
    }

    @Test
    void theAnswerSaysWhichMonitorsWereLeftAloneAndWhy() {
        api.post(
                "/apply",
                "files",
                List.of(Map.of("name", "a.yaml", "content", "monitors: [{name: Filed, url: filed.site.test}]")));
        String filed = api.get("/monitors").text("/items/0/id");
        String running = add("Running", "shop");
        String paused = add("Paused", "shop");
        String gone = add("Gone", "shop");
        Document shown = page("/monitors");
        api.patch("/monitors/" + paused, "paused", true);
        api.api("DELETE", "/monitors/" + gone, null);

        assertThat(told(send(shown, "pick:" + filed, "pick:" + running, "pick:" + paused, "pick:" + gone, "paused")))
                .containsExactly(
                        "1 monitor was paused: Running",
                        "1 monitor was paused already: Paused",
                        "1 monitor was left alone, because it comes from the config file: Filed",
                        "1 ticked monitor was left alone, because it had been taken off this list meanwhile.");
    }

    @Test
    void aButtonWithNothingTickedSaysSo() {
        add("One", "shop");

        assertThat(told(send(page("/monitors"), "paused")))
                .containsExactly("Nothing was changed, because no monitor was ticked.");
    }

    @Test
    void allDeletedMonitorsThatMatchAreRestoredBeyondTheFirstPage() {
        addMany(105, "shop");
        add("Blog", "blog");
        api.post("/monitors/bulk", "delete", true);

        assertThat(told(send(page("/monitors/deleted?tag=shop"), "all")).get(0))
                .startsWith("105 monitors were restored:");
        assertThat(api.get("/monitors/deleted").each("/name")).containsExactly("Blog");
    }

    @Test
    void aMonitorWhoseUrlIsMonitoredAgainIsRestoredOnlyOnPurpose() {
        String old = add("Shop", "shop");
        api.api("DELETE", "/monitors/" + old, null);
        api.create("/monitors", "name", "New", "url", "shop.site.test");

        assertThat(told(send(page("/monitors/deleted"), "all")).get(0))
                .contains("another monitor has its URL", ": Shop");
        assertThat(names("")).containsExactly("New");
        assertThat(page("/monitors/" + old).text())
                .contains("Another monitor has its URL: New", "Restore as a second monitor");

        send(page("/monitors/deleted"), "all", "again");
        assertThat(names("")).containsExactly("Shop", "New");
    }

    @Test
    void aDeletedMonitorsAddressSaysSoOnlyToItsOwnWorkspace() {
        String shop = "/monitors/" + add("Shop", "shop");
        api.api("DELETE", shop, null);
        Person viewer = Person.invited(api, "", "viewer@site.test", "viewer");
        Person stranger = Person.invited(
                api, "/workspaces/" + api.create("/workspaces", "name", "Other"), "other@site.test", "admin");

        assertThat(List.of(
                        admin.get(shop),
                        admin.get(shop + "/settings"),
                        admin.post(shop + "/change", Map.of("paused", "true"))))
                .allSatisfy(
                        answer -> assertThat(answer.body()).contains("This monitor was deleted", "/monitors/restore"));
        assertThat(viewer.get(shop).body()).contains("This monitor was deleted").doesNotContain("/monitors/restore");
        Client.Answer unknown = stranger.get("/monitors/mon_unknown");
        assertThat(stranger.get(shop).status()).isEqualTo(unknown.status());
        assertThat(stranger.get(shop).body()).isEqualTo(unknown.body());
    }

    @Test
    void anErasedMonitorsAddressOffersNothing() {
        String id = add("Shop", "shop");
        api.api("DELETE", "/monitors/" + id, null);

        assertThat(told(admin.post("/monitors/" + id + "/erase", Map.of())))
                .containsExactly("“Shop” was erased, with its history.");
        assertThat(admin.get("/monitors/" + id).body()).contains("There is nothing at this address.");
    }

    /** Sends a list's form with these boxes ticked, or this button pressed. */
    private Client.Answer send(Document list, String... ticked) {
        Map<String, String> fields = new HashMap<>();
        list.select("[type=hidden][form=selection], #selection [type=hidden]")
                .forEach(it -> fields.put(it.attr("name"), it.val()));
        for (String name : ticked) {
            fields.put(name, list.selectFirst("[name=\"" + name + "\"]").val());
        }
        return admin.post(list.selectFirst("#selection").attr("action"), fields);
    }

    private List<String> told(Client.Answer answer) {
        return page(answer.header("Location")).select("[data-flash]").eachText();
    }

    private Document page(String path) {
        return Jsoup.parse(admin.get(path).body());
    }

    private List<String> names(String query) {
        return api.get("/monitors" + query).each("/name");
    }

    private String add(String name, String tag) {
        return api.create("/monitors", "name", name, "url", name + ".site.test", "tags", tag);
    }

    private void addMany(int count, String tag) {
        api.post(
                "/monitors/batch",
                "tags",
                tag,
                "urls",
                IntStream.range(0, count).mapToObj(i -> "s" + i + ".site.test").toList());
    }
}
