package com.vitrinaengine.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Receivers;
import com.vitrinaengine.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RestoredAlertsTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void afterARestoreAnOpenPageIsResolvedAndANewFailureIsAnnounced() {
        Site pager = new Receivers(fixture.start()).pager();
        Site site = fixture.site();
        fixture.monitor(site.url(), "confirm_after", 1);
        String job = fixture.client.create("/monitors", "name", "Job", "type", "heartbeat", "period", "1d");
        String url = fixture.client.get("/monitors/" + job).text("/ping_url").replace(ServerFixture.PUBLIC_URL, "");
        fixture.client.send("GET", url + "/fail", null);
        fixture.seconds(10);
        String backup = fixture.directory.resolve("backup.zip").toString();
        assertThat(fixture.run("backup", backup).code()).isZero();
        fixture.client.send("GET", url, null);
        site.reply = Site.status(500);
        fixture.seconds(65);
        assertThat(Receivers.openPages(pager)).singleElement().asString().doesNotContain(job);

        fixture.stop();
        assertThat(fixture.run("restore", "--force", backup).code()).isZero();
        site.reply = Site.status(200);
        fixture.start().seconds(70);
        assertThat(Receivers.openPages(pager)).isEmpty();
        fixture.client.send("GET", url + "/fail", null);
        fixture.seconds(10);
        assertThat(Receivers.openPages(pager)).singleElement().asString().contains(job);
    }
}
