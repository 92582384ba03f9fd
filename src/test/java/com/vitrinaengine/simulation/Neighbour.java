package com.vitrinaengine.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.ObjectArrays;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Site;
import java.util.ArrayList;
import java.util.List;

/** Workspace B: another client of the same instance, with an editor's token and a webhook. It is set up at its first use. */
final class Neighbour {
    final SilentMailServer silentMailServer;

    private final Run run;
    private final List<EndlessNameServer> nameServers = new ArrayList<>();
    private Client editor;
    private int monitors;

    Neighbour(Run run) {
        this.run = run;
        silentMailServer = new SilentMailServer(run.fixture.site());
    }

    Client client() {
        if (editor == null) {
            Client operator = run.fixture.client;
            String workspace = operator.create("/workspaces", "name", "B", "networks", List.of("127.0.0.0/8"));
            editor = operator.as("/workspaces/" + workspace, "editor");
            addWebhook("b-hook");
        }
        return editor;
    }

    /** Returns its id. */
    @CanIgnoreReturnValue
    String addMonitor(Object... settings) {
        return client().create(
                        "/monitors",
                        ObjectArrays.concat(new Object[] {"name", "b" + monitors++}, settings, Object.class));
    }

    /** Returns its id. */
    @CanIgnoreReturnValue
    String addWebhook(String name) {
        return client().create(
                        "/channels", "name", name, "url", run.fixture.site().url());
    }

    /** So that B's channels have something to be told. */
    void addBrokenMonitor() {
        Site site = run.fixture.site();
        site.reply = Site.status(500);
        addMonitor("url", site.url("b.site.test"), "confirm_after", 1);
    }

    /** Returns its port. */
    int startEndlessNameServer() {
        nameServers.add(new EndlessNameServer());
        return Iterables.getLast(nameServers).port();
    }

    /** Changes one row behind Vitrina's back, once Vitrina has taken it in. */
    void damage(String sql, Object... arguments) {
        run.machine.settle();
        int rows = run.machine.database().write(handle -> handle.execute(sql, arguments));
        assertThat(rows).as(sql).isEqualTo(1);
    }

    void close() {
        silentMailServer.hangUp();
        nameServers.forEach(EndlessNameServer::close);
    }
}
