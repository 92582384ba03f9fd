package com.vitrinaengine.monitors;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@OnEachDatabase(always = true)
class BulkTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void aPastedListIsAddedWholeOrNotAtAllAndTwiceAddsNothing() {
        Person admin = Person.administrator(fixture.start());

        assertThat(admin.post("/monitors/batch", Map.of("urls", "a.site.test\r\n\r\nftp://b.site.test"))
                        .body())
                .contains("line 3", "ftp://b.site.test");
        assertThat(total("")).isZero();
        admin.post(
                "/monitors/batch",
                Map.of("urls", "\uFEFF a.site.test \r\n\r\nHTTPS://B.site.test\nhttps://a.site.test/\n"));
        assertThat(fixture.client.get("/monitors").each("/url"))
                .containsExactly("https://a.site.test/", "https://b.site.test/");
        assertThat(fixture.client
                        .post("/monitors/batch", "urls", List.of("b.site.test"))
                        .text("/skipped"))
                .isEqualTo("1");
    }

    @Test
    void aChangeReachesEverythingThatMatchesOnEveryPageAndNothingElse() {
        fixture.start();
        add("shop", 120);
        add("blog", 3);

        assertThat(fixture.client
                        .post("/monitors/bulk?q=SHOP", "add_tags", "client", "interval", "5m")
                        .text("/changed"))
                .isEqualTo("120");
        assertThat(total("?tag=client")).isEqualTo(120);
        assertThat(fixture.client.get("/monitors?q=blog").each("/interval")).containsOnly("1m");
        assertThat(total("?q=%25")).isZero();
        assertThat(fixture.client
                        .post("/monitors/bulk?tag=client", "delete", true, "expect_count", 100)
                        .text("/detail"))
                .contains("now 120");
        fixture.client.post("/monitors/bulk?tag=client", "delete", true, "expect_count", 120);
        assertThat(total("")).isEqualTo(3);
    }

    @Test
    void aMisspeltFilterDoesNotMeanEverything() {
        fixture.start();
        add("shop", 2);

        assertThat(fixture.client
                        .post("/monitors/bulk?tags=old", "delete", true)
                        .text("/detail"))
                .contains("tags");
        assertThat(total("")).isEqualTo(2);
    }

    @Test
    void aMonitorIsUnstableForADayAfterItsThirdIncident() {
        Site site = fixture.start().site();
        fixture.monitor(site.url(), "confirm_after", 1);
        site.reply = (socket, request) ->
                Site.status(site.requests.size() % 2 == 1 ? 500 : 200).to(socket, request);
        fixture.minutes(3);
        assertThat(total("?unstable=true")).isZero();
        fixture.minutes(4);
        assertThat(total("?unstable=true")).isOne();
        fixture.time.pass(Duration.ofHours(25));
        assertThat(total("?unstable=true")).isZero();
    }

    @Test
    void noPageAsksTheDatabaseMoreOftenForMoreMonitors() {
        Person admin = Person.administrator(fixture.start());
        Site site = fixture.secureSite();
        site.reply = Site.status(500);
        String monitor = fixture.monitor(site.url(), "confirm_after", 1);
        fixture.seconds(10);
        List<String> pages = List.of("/", "/monitors", "/certificates", "/incidents", "/workspaces", "/audit", monitor);
        List<Long> few = pages.stream().map(page -> statements(admin, page)).toList();

        fixture.client.post(
                "/monitors/batch",
                "urls",
                IntStream.range(0, 30).mapToObj(i -> site.url() + i).toList(),
                "confirm_after",
                1);
        fixture.minutes(2);

        assertThat(total("?state=down")).isEqualTo(31);
        assertThat(pages)
                .allSatisfy(page -> assertThat(statements(admin, page))
                        .isBetween(1L, few.get(pages.indexOf(page)))
                        .isLessThan(40));
    }

    private long statements(Person person, String page) {
        long before = fixture.statements();
        assertThat(person.get(page).status()).isEqualTo(200);
        return fixture.statements() - before;
    }

    private void add(String name, int count) {
        fixture.client.post(
                "/monitors/batch",
                "urls",
                IntStream.range(0, count).mapToObj(i -> name + i + ".site.test").toList());
    }

    private int total(String query) {
        return fixture.client.get("/monitors" + query).json().path("total").asInt();
    }
}
