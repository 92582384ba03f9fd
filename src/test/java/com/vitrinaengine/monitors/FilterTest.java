package com.vitrinaengine.monitors;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Site;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@OnEachDatabase
class FilterTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @BeforeEach
    void start() {
        fixture.start();
    }

    @Test
    void reasonListsTheMonitorsThatAreDownForThatReason() {
        checkOneUpAndTwoDown();
        assertThat(names("reason=unexpected_status")).containsExactly("Erring");
        assertThat(names("reason=text_missing")).containsExactly("Defaced");
        assertThat(fixture.client.get("/monitors?reason=sideways").status()).isEqualTo(422);
    }

    @Test
    void addressListsOnlyTheMonitorsThatFailThere() {
        checkOneUpAndTwoDown();
        assertThat(names("address=127.0.0.1")).containsExactly("Erring", "Defaced");
        assertThat(names("address=127.0.0.2")).isEmpty();
    }

    @Test
    void channelListsOnlyTheMonitorsThatNameIt() {
        for (String channel : List.of("day", "night")) {
            fixture.client.create(
                    "/channels", "name", channel, "url", fixture.site().url());
        }
        String url = fixture.site().url();
        fixture.client.create("/monitors", "name", "By day", "url", url, "channels", "day");
        fixture.client.create("/monitors", "name", "Always", "url", url, "channels", List.of("day", "night"));
        fixture.client.create("/monitors", "name", "By tags", "url", url);
        assertThat(names("channel=day")).containsExactly("By day", "Always");
        assertThat(names("channel=night")).containsExactly("Always");
        assertThat(names("channel=weekend")).isEmpty();
    }

    private void checkOneUpAndTwoDown() {
        Site erring = fixture.site();
        erring.reply = Site.status(500);
        add("Sound", fixture.site(), List.of());
        add("Erring", erring, List.of());
        add("Defaced", fixture.site(), List.of("Words that the page lacks"));
        fixture.awaitGrants();
        fixture.seconds(65);
    }

    private void add(String name, Site site, List<String> contains) {
        fixture.client.create("/monitors", "name", name, "url", site.url(), "contains", contains, "confirm_after", 1);
    }

    private List<String> names(String query) {
        return fixture.client.get("/monitors?" + query).each("/name");
    }
}
