package com.vitrinaengine.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Site;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Visitors who subscribe to status pages, and the mail server through which workspace A's page writes to them. */
final class Subscriptions {
    private final Run run;
    private final AtomicInteger mailsTaken = new AtomicInteger();
    private int visitors;
    private int visitorsOfA;

    Subscriptions(Run run) {
        this.run = run;
    }

    /** With a mail channel of its own, whose tag keeps alerts from it. */
    static void addPage(Client client, String slug, int mailPort) {
        String channel = client.create(
                "/channels",
                "name",
                "mail",
                "type",
                "email",
                "to",
                "ops@site.test",
                "from",
                "vitrina@site.test",
                "host",
                "127.0.0.1",
                "port",
                mailPort,
                "security",
                "none",
                "tags",
                "no-monitor");
        client.create("/status-pages", "slug", slug, "published", true, "mail_channel", channel);
    }

    /** The mail that asks for confirmation must leave at once. */
    void subscribeToA() {
        if (visitorsOfA++ == 0) {
            Site server = run.fixture.site();
            server.onConnect = (socket, request) -> takeMail(socket);
            addPage(run.fixture.client, "a", server.port());
        }
        subscribeTo("a");
        run.machine.runUntil("sending mail", () -> mailsTaken.get() >= visitorsOfA);
    }

    void subscribeTo(String slug) {
        run.timeline.note("a visitor subscribes to the status page %s", slug);
        Map<String, String> form = Map.of("email", "visitor" + visitors++ + "@site.test");
        assertThat(run.fixture
                        .client
                        .form("/status/" + slug + "/subscribe", form)
                        .status())
                .isEqualTo(200);
    }

    private void takeMail(Socket socket) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
        Site.raw("220 hello\r\n").to(socket, null);
        boolean inBody = false;
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            if (inBody && line.equals(".")) {
                mailsTaken.incrementAndGet();
            } else if (inBody) {
                continue;
            }
            inBody = line.equals("DATA");
            Site.raw(inBody ? "354 go on\r\n" : "250 ok\r\n").to(socket, null);
        }
    }
}
