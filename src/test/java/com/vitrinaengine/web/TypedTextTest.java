package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.ShownForm;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a form does with, and says about, the text that was typed into it. */
class TypedTextTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Client api;
    private Person admin;
    private String shop;

    @BeforeEach
    void start() {
        api = fixture.start().client;
        admin = Person.administrator(fixture);
        shop = fixture.monitor("shop.site.test");
    }

    @Test
    void pausingFromTheChangePageAlsoSavesItsFields() {
        String answer = ShownForm.at(admin, "/monitors/bulk")
                .send("add_tags", "acme", "paused", "true")
                .answer();

        assertThat(answer).contains("Add tags: acme", "1 monitor was paused");
        assertThat(api.get(shop).text("/tags/0")).isEqualTo("acme");
    }

    @Test
    void anErrorInAFieldOfTheChangePagePausesNothing() {
        ShownForm refused = ShownForm.at(admin, "/monitors/bulk").send("expect_status", "many", "paused", "true");

        assertThat(refused.errorAt("expect_status")).isNotEmpty();
        assertThat(api.get(shop).text("/state")).isNotEqualTo("paused");
    }

    @Test
    void theDaysOfTheMonthAskForNumbersOnly() {
        ShownForm refused = ShownForm.at(admin, "/maintenance/new")
                .send("covers", "all", "field-when", "recurring", "days", "vendredi");

        assertThat(refused.errorAt("days"))
                .contains("vendredi", "numbers from 1 to 31")
                .doesNotContain("daily");
    }

    @Test
    void aServerWithAnotherSchemeIsRefusedInAWholeSentence() {
        ShownForm refused =
                ShownForm.at(admin, "/channels/new?type=ntfy").send("url", "ftp://127.0.0.1", "topic", "alerts");

        assertThat(refused.errorAt("url")).isEqualTo("Only http and https URLs are supported.");
    }
}
