package com.vitrinaengine.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.store.DataDirectory;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Sqlite;
import com.vitrinaengine.testing.Site;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void checkAnswersInTheOrderGivenWithOneRequestPerUrl() {
        Site site = fixture.secureSite();
        site.robots = Site.body(200, "User-agent: VitrinaEngine\nDisallow: /private\n");
        ServerFixture.Output output =
                fixture.run("check", "--json", site.url() + "private", site.url(), site.url() + "#again");

        assertThat(output.out()
                        .lines()
                        .map(line -> Json.MAPPER.readTree(line).path("outcome").asString()))
                .containsExactly("blocked", "up", "up");
        assertThat(output.code()).isEqualTo(1);
        assertThat(List.of(site.requests, site.robotsRequests)).allMatch(requests -> requests.size() == 1);
    }

    @Test
    void checkPrintsASummaryAndTakesOptionsFromVariables() {
        Site site = fixture.secureSite();
        site.reply = Site.body(401, "cost: ${price}");
        fixture.environment.putAll(Map.of("VITRINA_EXPECT_STATUS", "401", "VITRINA_CONTAINS", "${price}"));
        ServerFixture.Output output = fixture.run("check", site.url());

        assertThat(output.out())
                .startsWith("UP")
                .contains("answered 401", "at 127.0.0.1", "from Test Issuer, 80 days left");
        assertThat(output.code()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            check a.test ftp://b.test                  | URL 2: \"ftp:\" is not a scheme
            check a.test --timeout 2m                  | --timeout: A timeout must be
            check a.test --expect-status ok            | is not a status
            check a.test --public-url https://a.test/x | no path
            check a.test --ca-file pom.xml             | certificates in PEM
            check a.test --data pom.xml                | it is a file
            serve --listen nowhere                     | HOST:PORT
            serve --keep-results 7m                    | from 1h
            serve --listen 127.0.0.1:0 --config absent | no such file
            opt-out add                                | one URL or one host
            verify address 1.2.3 --suffix a.test       | not an IPv4 or IPv6 address
            """)
    void badInputIsOneClearLine(String command, String cause) {
        ServerFixture.Output output = fixture.run(command.split(" ", -1));

        assertThat(output.code()).isEqualTo(2);
        assertThat(output.err()).startsWith("vitrina: ").contains(cause).hasLineCount(1);
    }

    @Test
    void aProbeThatLandsInANewInstanceSaysSo() {
        assertThat(fixture.run("probes", "add", "paris").err()).contains("no instance in " + fixture.data);
        assertThat(fixture.run("probes", "add", "tokyo").err()).isEmpty();
    }

    @Test
    void aBusyPortIsOneClearLine() {
        assertThat(fixture.run(
                                "serve",
                                "--listen",
                                "127.0.0.1:" + fixture.site().port())
                        .err())
                .contains("Cannot listen", "--listen")
                .hasLineCount(1);
    }

    @Test
    void aDatabaseFromANewerReleaseIsRefused() {
        try (Database database = Sqlite.open(DataDirectory.open(fixture.data))) {
            database.update(handle -> handle.execute("PRAGMA user_version = 9999"));
        }

        assertThat(fixture.run("keys", "list").err()).contains("newer Vitrina");
    }
}
