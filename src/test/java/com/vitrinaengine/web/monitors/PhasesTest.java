package com.vitrinaengine.web.monitors;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each kind of check shows only its own phases, and says what its "up" proves. */
class PhasesTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void aPortShowsTheLookupAndTheConnection() {
        Document page = page("tcp://" + greeter("hello\r\n"));
        assertThat(page.select(".chart-legend [data-phase]").eachText()).containsExactly("DNS", "Connect");
        assertThat(page.select("th").text() + page.select(".chart").html())
                .doesNotContain("TLS", "Transfer", "First byte");
    }

    @Test
    void aPortWhoseGreetingIsReadAlsoShowsItsFirstByte() {
        Document page = page("tcp://" + greeter("hello\r\n"), "contains", "hello");
        assertThat(page.select(".chart-legend [data-phase]").eachText())
                .containsExactly("DNS", "Connect", "First byte");
    }

    @Test
    void aDnsQuestionHasOnlyATotal() {
        Document page = page("dns:shop.site.test");
        assertThat(page.select("th").eachText())
                .contains("Total")
                .doesNotContain("DNS", "Connect", "TLS", "First byte");
        assertThat(page.select(".chart-legend [data-phase]")).isEmpty();
        assertThat(page.select(".chart [data-values]").eachAttr("data-values"))
                .isNotEmpty()
                .noneMatch(it -> it.contains("\n"));
    }

    @Test
    void aMailServerWithoutStartTlsShowsNoTls() {
        Document page = page("smtp://" + greeter("220 hello\r\n"), "starttls", false);
        assertThat(page.select(".chart-legend [data-phase]").eachText())
                .containsExactly("DNS", "Connect", "First byte");
    }

    @Test
    void theCommandLinePrintsOnlyTheKindsPhases() {
        assertThat(fixture.run("check", "dns://" + fixture.dns.hostAndPort() + "/shop.site.test")
                        .ok()
                        .out())
                .contains(" ms at 127.0.0.1\n");
    }

    @Test
    void aPostgresqlThatIsUpSaysWhatThatProves() {
        assertThat(page("postgres://" + greeter("N"), "starttls", false).text())
                .contains("a server that turns every client away is up too");
    }

    @Test
    void aWebPageHasNoSuchRemark() {
        assertThat(page(fixture.site().url()).text()).contains("Transfer").doesNotContain("Up means");
    }

    private String greeter(String greeting) {
        Site server = fixture.site();
        server.onConnect = Site.raw(greeting);
        return "127.0.0.1:" + server.port();
    }

    private Document page(String url, Object... settings) {
        String monitor = fixture.start().monitor(url, settings);
        fixture.minutes(1);
        assertThat(fixture.state(monitor)).isEqualTo("up");
        return Jsoup.parse(Person.administrator(fixture).get(monitor).body());
    }
}
