package com.vitrinaengine.web.monitors;

import static com.vitrinaengine.testing.Answers.flashes;
import static com.vitrinaengine.testing.Answers.page;
import static com.vitrinaengine.testing.Answers.send;
import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The buttons that follow a result's advice. */
class RemedyTest {
    private static final String FORM = "form[action$=/remedy]";

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Person admin;
    private Client api;
    private Site site;

    @BeforeEach
    void start() {
        api = fixture.start().client;
        admin = Person.administrator(fixture);
        site = fixture.site();
    }

    @Test
    void aLoginIsExpectedWithOneClick() {
        String monitor = behindLogin();

        assertThat(flashes(admin, send(admin, open(monitor), FORM)))
                .isEqualTo("Shop was saved. Changed: Expected status (200-299,401).");
        assertThat(open(monitor).select(FORM)).isEmpty();
        fixture.seconds(60);
        assertThat(fixture.state(monitor)).isEqualTo("up");
    }

    @Test
    void theButtonIsOnHomeTooButNotForAViewer() {
        String monitor = behindLogin();
        Person viewer = Person.invited(api, "", "viewer@site.test", "viewer");

        assertThat(open("/").select(FORM).text()).isEqualTo("Expect status 401");
        assertThat(page(viewer, viewer.get(monitor)).select(FORM)).isEmpty();
    }

    @Test
    void theClickDoesWhatItShowedAndUndoesNoLaterEdit() {
        String monitor = behindLogin();
        Document shown = open(monitor);
        site.reply = Site.status(403);
        api.patch(monitor, "expect_status", "204");
        fixture.seconds(60);

        send(admin, shown, FORM);

        assertThat(api.get(monitor).text("/expect_status")).isEqualTo("204,401");
    }

    @Test
    void adviceAboutAnEarlierUrlChangesNothing() {
        String monitor = behindLogin();
        Document shown = open(monitor);
        api.patch(monitor, "url", site.url() + "other");

        assertThat(flashes(admin, send(admin, shown, FORM))).startsWith("Nothing was changed: Shop");
        assertThat(api.get(monitor).text("/expect_status")).isEqualTo("200-299");
    }

    @Test
    void aTextInAnotherLetterCaseIsAcceptedFromTheIncident() {
        site.reply = Site.body(200, "WELCOME");
        String monitor = fixture.monitor(site.url(), "contains", "Welcome", "confirm_after", 1);
        fixture.seconds(2);

        send(admin, open("/incidents/" + api.get("/incidents").text("/items/0/id")), FORM);
        fixture.seconds(60);

        assertThat(fixture.state(monitor)).isEqualTo("up");
    }

    @Test
    void aWarningOffersTheRemedyThatItAdvises() {
        site.reply = Site.body(200, "WELCOME");
        String monitor =
                fixture.monitor(site.url(), "contains", "Welcome", "confirm_after", 1, "on_rule_failure", "warn");
        fixture.seconds(2);

        assertThat(open(monitor).select(FORM).eachText()).containsExactly("Accept any letter case");
    }

    @Test
    void aPortThatSpeaksPlainHttpGetsItsScheme() {
        site.onConnect = Site.status(400);
        String monitor = fixture.monitor(site.url().replace("http:", "https:"), "confirm_after", 1);
        fixture.seconds(2);

        assertThat(open(monitor).select(FORM).text()).isEqualTo("Change the URL to " + site.url());
        send(admin, open(monitor), FORM);

        assertThat(api.get(monitor).text("/url")).isEqualTo(site.url());
    }

    private String behindLogin() {
        site.reply = Site.status(401);
        String monitor = fixture.monitor(site.url(), "confirm_after", 1);
        fixture.seconds(2);
        return monitor;
    }

    private Document open(String path) {
        return page(admin, admin.get(path));
    }
}
