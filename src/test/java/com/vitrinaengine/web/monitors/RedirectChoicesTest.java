package com.vitrinaengine.web.monitors;

import static com.vitrinaengine.testing.Answers.flashes;
import static com.vitrinaengine.testing.Answers.page;
import static com.vitrinaengine.testing.Answers.send;
import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the choices about a redirect do to a monitor's rules, and what they say. */
class RedirectChoicesTest {
    private static final String RULE = "X-Shop: open";

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Person admin;
    private Client api;
    private Site target;

    @BeforeEach
    void start() {
        api = fixture.start().client;
        admin = Person.administrator(fixture);
        target = fixture.site();
        target.reply = Site.status(200, RULE);
    }

    @Test
    void watchingBothLeavesTheRulesOfThePageWithThePage() {
        String monitor = fixture.monitor(
                redirecting(), "expect_headers", RULE, "not_matches", "x{9}", "public_name", "Shop", "timeout", "20s");
        fixture.seconds(2);

        assertThat(choose(monitor, "both"))
                .contains("Shop now watches " + target.url(), "redirecting: Shop (redirect)");
        fixture.seconds(120);

        Client.Answer both = api.get("/monitors");
        assertThat(both.each("/state")).containsExactly("up", "up");
        assertThat(both.each("/timeout")).containsOnly("20s");
        assertThat(both.text("/items/0/expect_headers/X-Shop")).isEqualTo("open");
        assertThat(Stream.of("expect_headers", "not_matches", "public_name"))
                .allMatch(key -> both.json().at("/items/1/" + key).isNull());
    }

    @Test
    void headerRulesThatWereWrittenForARedirectStayWithIt() {
        fixture.monitor(redirecting(), "expect_redirect", "/old", "expect_headers", "Location", "confirm_after", 1);
        fixture.seconds(2);

        api.post("/monitors/bulk", "redirect", "both");

        assertThat(api.get("/monitors").json().at("/items/1/expect_headers").has("Location"))
                .isTrue();
    }

    @Test
    void expectingTheRedirectRemovesThePagesHeaderRulesAndSaysSo() {
        String monitor = fixture.monitor(redirecting(), "expect_headers", RULE);
        fixture.seconds(2);

        assertThat(choose(monitor, "expect")).endsWith("were removed from: Shop");
        fixture.seconds(120);

        assertThat(fixture.state(monitor)).isEqualTo("up");
    }

    @Test
    void aTargetThatIsMonitoredAlreadyIsLinkedBeforeTheChoice() {
        String existing = fixture.monitor(target.url(), "name", "Existing");
        String monitor = fixture.monitor(redirecting());
        fixture.seconds(2);

        assertThat(Stream.of(monitor, "/redirects"))
                .allSatisfy(path ->
                        assertThat(open(path).select("form a").eachAttr("href")).contains(existing));
    }

    @Test
    void monitorsThatMoveToOneTargetAreNamedAsDuplicates() {
        fixture.monitor(redirecting(), "name", "A");
        fixture.monitor(redirecting(), "name", "B");
        fixture.seconds(2);

        assertThat(choose("/redirects", "move"))
                .isEqualTo("2 monitors now watch the targets of their redirects: A, B " + target.url()
                        + " is now monitored more than once, by: A, B");
    }

    private String redirecting() {
        Site site = fixture.site();
        site.reply = Site.status(301, "Location: " + target.url());
        return site.url();
    }

    private Document open(String path) {
        return page(admin, admin.get(path));
    }

    private String choose(String path, String choice) {
        return flashes(admin, send(admin, open(path), "form[action*=/redirect]", "redirect", choice));
    }
}
