package com.vitrinaengine.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.testing.Site;
import java.util.List;
import java.util.stream.IntStream;

/** What workspace B does, none of which may change what workspace A hears. To add a way, add a constant. */
enum Misbehaviour {
    WATCHES_THE_SAME_URL_BY_OTHER_RULES {
        @Override
        void apply(Neighbour b, Run run) {
            b.addMonitor("url", run.world.url(run.sharedMonitor()), "contains", "not on that page");
        }
    },

    /** By design, B then has every other minute of that URL. */
    ADDS_MANY_VARIANTS_OF_THE_SAME_URL {
        @Override
        void apply(Neighbour b, Run run) {
            Watched shared = run.sharedMonitor();
            for (int i = 0; i < 12; i++) {
                b.addMonitor("url", run.world.url(shared), "accept_language", "en-x" + i);
            }
            shared.turns = 2;
            run.model.changed(shared);
        }
    },

    /** By design, B then has every other question to that registry. */
    ADDS_MANY_DOMAINS {
        @Override
        void apply(Neighbour b, Run run) {
            List<String> urls = IntStream.range(0, 40)
                    .mapToObj(i -> "domain:b" + i + ".com")
                    .toList();
            assertThat(b.client().post("/monitors/batch", "urls", urls).text("/changed"))
                    .isEqualTo("40");
            run.model.registryIsShared = true;
        }
    },

    SERVES_A_ROBOTS_TXT_UNDER_THE_SAME_HOST_NAMES {
        @Override
        void apply(Neighbour b, Run run) {
            Site own = run.fixture.own(new Site(run.fixture.time, "127.0.0.2", 0));
            own.robots = Site.body(200, "User-agent: VitrinaEngine\nDisallow: /\n");
            run.model.monitors.stream()
                    .filter(it -> it.kind.isScheduled())
                    .limit(4)
                    .forEach(it -> b.addMonitor("url", own.url(World.host(it)), "address", "127.0.0.2"));
        }
    },

    SAVES_A_VIETNAMESE_PATTERN {
        @Override
        void apply(Neighbour b, Run run) {
            String id = b.addMonitor("url", run.world.url(run.sharedMonitor()));
            assertThat(b.client()
                            .patch("/monitors/" + id, "matches", "(?i)Xin chào [a-zÀ-ỹ]+")
                            .status())
                    .isEqualTo(200);
        }
    },

    WATCHES_AN_ENDLESS_NAME_SERVER {
        @Override
        void apply(Neighbour b, Run run) {
            int port = b.startEndlessNameServer();
            for (int i = 0; i < 2; i++) {
                b.addMonitor("url", "dns://127.0.0.1:" + port + "/b" + i + ".test");
            }
        }
    },

    SENDS_MAIL_THROUGH_A_SILENT_SERVER {
        @Override
        void apply(Neighbour b, Run run) {
            Subscriptions.addPage(b.client(), "b", b.silentMailServer.port());
            run.subscriptions.subscribeTo("b");
        }
    },

    HAS_A_MONITOR_WITH_DAMAGED_SETTINGS {
        @Override
        void apply(Neighbour b, Run run) {
            String id = b.addMonitor("url", run.world.url(run.sharedMonitor()));
            b.damage("UPDATE monitors SET check_settings = '{\"timeout\":' WHERE id = ?", id);
        }
    },

    HAS_A_HEARTBEAT_WITH_A_DAMAGED_STATE {
        @Override
        void apply(Neighbour b, Run run) {
            String id = b.addMonitor("type", "heartbeat", "period", "1m");
            b.damage(
                    "UPDATE heartbeats SET state = '{\"since\":' WHERE monitor = (SELECT serial FROM monitors WHERE id = ?)",
                    id);
        }
    },

    HAS_A_CHANNEL_WITH_DAMAGED_ROUTING {
        @Override
        void apply(Neighbour b, Run run) {
            b.damage("UPDATE channels SET routing = '{\"tags\":' WHERE id = ?", b.addWebhook("b-routing"));
            b.addBrokenMonitor();
        }
    },

    HAS_A_CHANNEL_WITH_DAMAGED_SECRETS {
        @Override
        void apply(Neighbour b, Run run) {
            b.damage("UPDATE channels SET sealed_settings = ? WHERE id = ?", new byte[40], b.addWebhook("b-secrets"));
            b.addBrokenMonitor();
        }
    },

    HAS_A_DAMAGED_STATUS_PAGE {
        @Override
        void apply(Neighbour b, Run run) {
            String id = b.client().create("/status-pages", "slug", "damaged", "published", true);
            b.damage("UPDATE status_pages SET document = '{\"title\":' WHERE id = ?", id);
        }
    };

    abstract void apply(Neighbour b, Run run);

    /** Whether the design then gives B turns at something that A uses. */
    boolean earnsTurns() {
        return this == ADDS_MANY_VARIANTS_OF_THE_SAME_URL || this == ADDS_MANY_DOMAINS;
    }
}
