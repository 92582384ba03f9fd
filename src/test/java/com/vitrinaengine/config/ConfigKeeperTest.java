package com.vitrinaengine.config;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.cli.Rig;
import com.vitrinaengine.testing.Site;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("store")
class ConfigKeeperTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private Site site;
    private String monitor;

    @BeforeEach
    void start() {
        site = rig.site();
        rig.start("--config", write("monitors: [{name: Shop, url: '%s'}]").toString());
        rig.seconds(2);
        monitor = "/monitors/" + rig.client.get("/monitors").text("/items/0/id");
    }

    @Test
    void historyFollowsARenameAndANewUrl() {
        edit("monitors: [{name: Store, url: '%s'}]");
        edit("monitors: [{name: Store, url: '%smoved'}, {name: New, url: '%1$s'}]");

        assertThat(rig.client.get(monitor).text("/name")).isEqualTo("Store");
        assertThat(rig.client.get(monitor + "/results").each("/url")).containsExactly(site.url() + "moved", site.url());
    }

    @Test
    void aRemovedMonitorIsArchivedAndComesBackWithItsHistory() {
        edit("monitors: []");
        rig.minutes(2);
        assertThat(site.requests).hasSize(1);
        assertThat(rig.client.get("/monitors").text("/total")).isEqualTo("0");
        assertThat(rig.client.get("/monitors?archived=true").each("/name")).containsExactly("Shop");

        edit("monitors: [{name: Shop, url: '%s'}]");
        rig.minutes(1);
        assertThat(rig.client.get(monitor + "/results").text("/total")).isEqualTo("2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "monitors: [",
                "channels: [{name: ops, url: '%s'}]\nmonitors: [{name: Other, url: '%1$s', channels: [opz]}]"
            })
    void aBadEditChangesNothingAtAll(String content) {
        edit(content);
        rig.minutes(1);

        assertThat(rig.client.get("/monitors").each("/name")).containsExactly("Shop");
        assertThat(rig.client.get("/channels").each("/name")).isEmpty();
        assertThat(site.requests).hasSize(2);
    }

    @Test
    void itsMonitorsAreReadOnlyElsewhereAndOthersAreLeftAlone() {
        String own = rig.monitor(site.url() + "own");
        assertThat(rig.client.patch(monitor, "name", "x").status()).isEqualTo(403);
        assertThat(rig.client.api("DELETE", monitor, null).status()).isEqualTo(403);

        edit("monitors: []");
        assertThat(rig.state(own)).isEqualTo("up");
    }

    @Test
    void aRenamedChannelKeepsItsPlaceAndItsMonitors() {
        edit("channels: [{name: ops, url: '%shook'}]\nmonitors: [{name: Shop, url: '%1$s', channels: [ops]}]");
        List<String> ids = rig.client.get("/channels").each("/id");
        edit("channels: [{name: on-call, url: '%shook'}]\nmonitors: [{name: Shop, url: '%1$s', channels: [on-call]}]");

        assertThat(rig.client.get("/channels").each("/id")).hasSize(1).isEqualTo(ids);
        assertThat(rig.client.get(monitor).text("/channels/0")).isEqualTo("on-call");
    }

    private Path write(String content) {
        return rig.file("vitrina.yaml", content.formatted(site.url()));
    }

    private void edit(String content) {
        write(content);
        rig.runLoops();
        rig.runLoops();
        rig.awaitGrants();
        rig.seconds(2);
    }
}
