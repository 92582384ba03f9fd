package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One rendering of a form is sent several times, as a browser without scripts does after Back. */
@OnEachDatabase(always = true)
class SentAgainTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Person admin;
    private String shop;

    @BeforeEach
    void start() {
        admin = Person.administrator(fixture.start());
        shop = fixture.monitor("shop.site.test");
    }

    @Test
    void pauseResumeAndPauseFromOnePagePauses() {
        setPaused(true);
        setPaused(false);
        setPaused(true);

        assertThat(fixture.client.get(shop).text("/state")).isEqualTo("paused");
    }

    @Test
    void aFormActsAgainAfterSomeoneElseHasUndoneItsEffect() {
        setPaused(true);
        fixture.client.patch(shop, "paused", false);
        setPaused(true);

        assertThat(fixture.client.get(shop).text("/state")).isEqualTo("paused");
    }

    @Test
    void aWorkspaceIsEnteredAgainByTheSameButton() {
        String enter = "/workspaces/" + fixture.client.create("/workspaces", "name", "Bakery") + "/enter";

        admin.post(enter, Map.of("submission", "first"));
        admin.post("/workspaces/wsp_main/enter", Map.of("submission", "second"));
        admin.post(enter, Map.of("submission", "first"));

        assertThat(admin.get("/monitors").body()).doesNotContain("shop.site.test");
    }

    @Test
    void aDoubleClickAfterBackHasOneMoreEffect() {
        Map<String, String> token = Map.of("submission", "one", "name", "deploy", "role", "viewer");
        admin.post("/tokens", token);
        fixture.client.api("DELETE", "/tokens/" + fixture.client.get("/tokens").text("/items/0/id"), null);

        IntStream.range(0, 3).parallel().forEach(click -> admin.post("/tokens", token));

        assertThat(fixture.client.get("/tokens").each("/name")).containsExactly("deploy");
    }

    @Test
    void aRepeatSaysThatItDidNothingMore() {
        admin.get(setPaused(true).header("Location"));

        assertThat(admin.get(setPaused(true).header("Location")).body()).contains("had been sent already");
    }

    @Test
    void aSettingThatIsChangedBackAfterBackIsSaved() {
        Map<String, String> fields = new HashMap<>();
        Jsoup.parse(admin.get(shop + "/settings").body())
                .select("form[action$=/settings]")
                .forms()
                .get(0)
                .formData()
                .forEach(it -> fields.put(it.key(), it.value()));

        for (String minutes : new String[] {"5", "1", "5", "7"}) {
            fields.put("interval", minutes);
            admin.post(shop + "/settings", fields);

            assertThat(fixture.client.get(shop).text("/interval")).isEqualTo(minutes + "m");
        }
    }

    private Client.Answer setPaused(boolean paused) {
        return admin.post(shop + "/change", Map.of("submission", "one", "paused", String.valueOf(paused)));
    }
}
