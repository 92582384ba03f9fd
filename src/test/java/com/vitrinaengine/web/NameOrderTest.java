package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import java.util.List;
import java.util.stream.IntStream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The order and the search of named things, in lists and in pickers. */
@OnEachDatabase(always = true)
class NameOrderTest {
    private static final List<String> SORTED = List.of("a z", "ab", "École", "Eden", "s2", "s11", "Zoo");
    private static final List<String> ADDED = List.of("s11", "Zoo", "ab", "Eden", "École", "s2", "a z");

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Person admin;

    @BeforeEach
    void start() {
        admin = Person.administrator(fixture.start());
    }

    @Test
    void everyListOfNamedThingsIsInNaturalOrder() {
        for (String name : ADDED) {
            String slug = "n" + ADDED.indexOf(name);
            fixture.client.create("/monitors", "name", name, "url", slug + ".site.test", "tags", List.of(name));
            fixture.client.create(
                    "/channels", "name", name, "type", "webhook", "url", "https://hook.site.test/" + slug);
            fixture.client.create("/status-pages", "title", name, "slug", slug);
            fixture.client.create("/workspaces", "name", name);
            fixture.client.create("/tokens", "name", name, "role", "viewer");
        }

        assertThat(List.of(
                        "/monitors?sort=name",
                        "/monitors?group=tag",
                        "/channels",
                        "/status-pages",
                        "/workspaces",
                        "/tokens"))
                .allSatisfy(path -> assertThat(Jsoup.parse(admin.get(path).body())
                                .select("main")
                                .text())
                        .as(path)
                        .containsSubsequence(SORTED));
        assertThat(List.of("monitors", "tags", "channels"))
                .allSatisfy(kind -> assertThat(choices(kind)).isEqualTo(SORTED));
    }

    @Test
    void aSearchIgnoresAccentsOnBothSides() {
        fixture.client.create("/monitors", "name", "École", "url", "a.site.test", "tags", "Crèche");
        fixture.client.create("/monitors", "name", "Ecole 2", "url", "b.site.test");

        assertThat(fixture.client.get("/monitors?q=ecole").each("/name")).containsExactly("École", "Ecole 2");
        assertThat(fixture.client.get("/monitors?q=%C3%89COLE").each("/name")).containsExactly("École", "Ecole 2");
        assertThat(choices("tags?q=creche")).containsExactly("Crèche");
    }

    @Test
    void aPickerOffersFirstTheChoiceThatWasTyped() {
        fixture.client.create(
                "/monitors", "name", "Shop", "url", "a.site.test", "tags", List.of("Africa", "Friday", "fri"));

        assertThat(choices("tags?q=Fri")).containsExactly("fri", "Friday", "Africa");
    }

    @Test
    void aPickerOffersFirstTheMonitorThatWasTypedHoweverManyOthersMatch() {
        fixture.client.post(
                "/monitors/batch",
                "urls",
                IntStream.range(0, 120)
                        .mapToObj(i -> "a-shop" + i + ".site.test")
                        .toList());
        fixture.client.create("/monitors", "name", "Shop 2", "url", "b.site.test");
        fixture.client.create("/monitors", "name", "Shop", "url", "c.site.test");

        assertThat(choices("monitors?q=shop")).startsWith("Shop", "Shop 2", "a-shop0.site.test");
    }

    private List<String> choices(String path) {
        return admin.get("/choices/" + path).json().findValuesAsString("label");
    }
}
