package com.vitrinaengine.alerting;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Receivers;
import com.vitrinaengine.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An alert's link opens the alert's workspace, whichever one the reader was in last. */
class AlertLinksTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void aDigestsLinkNamesItsWorkspace() {
        Site people = new Receivers(fixture.start()).people("people");
        Site site = fixture.site();
        site.reply = Site.status(500);
        fixture.monitor(site.url(), "confirm_after", 1);
        fixture.monitor(site.url() + "blog", "name", "Blog", "confirm_after", 1);

        fixture.seconds(30);

        assertThat(people.requests.get(0).body())
                .contains("2 monitors are down", ServerFixture.PUBLIC_URL + "/?workspace=wsp_main");
    }
}
