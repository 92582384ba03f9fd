package com.vitrinaengine.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Lists;
import com.google.common.collect.ObjectArrays;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Randoms;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;
import tools.jackson.databind.JsonNode;

/** Two replicas, two probes and PostgreSQL as real processes, the things that can befall them, and what must hold anyway. */
public final class ChaosCluster implements AutoCloseable {
    public static final List<String> PROBES = List.of("paris", "tokyo");

    public static final Time REAL = new Time() {
        @Override
        public Instant now() {
            return Instant.now();
        }

        @Override
        public long steadyMillis() {
            return System.nanoTime() / 1_000_000;
        }
    };

    public final Site healthy = new Site(REAL);
    public final Site troubled = new Site(REAL);
    public final Site receiver = new Site(REAL);

    private final ProcessSandbox sandbox = new ProcessSandbox();
    private final Cluster cluster = new Cluster("");
    private final String database = cluster.newDatabase();
    private final Map<String, String> environment = Map.of(
            "VITRINA_ADMIN_TOKEN",
            Client.TOKEN,
            "VITRINA_DATABASE",
            database,
            "JAVA_HOME",
            System.getProperty("java.home"),
            "VITRINA_MASTER_KEY",
            Base64.getEncoder().encodeToString(Randoms.bytes(32)),
            "VITRINA_JAVA_OPTS",
            "-XX:TieredStopAtLevel=1");
    private final List<Client> replicas = Stream.generate(() -> new Client("http://127.0.0.1:" + Site.closedPort()))
            .limit(2)
            .toList();
    private final Map<String, Process> processes = new HashMap<>();
    private final Map<String, String> tokens = new HashMap<>();
    private final List<Site> relays = new ArrayList<>();
    private volatile boolean cutOff;
    private int replicaKills;
    private int monitors;

    public ChaosCluster() throws IOException {
        startReplica(0);
        startReplica(1);
        replicas.forEach(ProcessSandbox::awaitHealthy);
        api().create("/channels", "name", "ops", "url", receiver.url("127.0.0.1"));
        replicas.forEach(replica -> relays.add(relay(URI.create(replica.base()).getPort())));
        for (String probe : PROBES) {
            tokens.put(
                    probe,
                    api().api("POST", "/probes", Json.write(Map.of("name", probe, "networks", "127.0.0.0/8")))
                            .text("/token"));
            startProbe(probe);
        }
        await().atMost(Duration.ofSeconds(60))
                .until(() -> api().get("/probes").each("/state").equals(List.of("working", "working")));
    }

    public Client api() {
        return replicas.get(0);
    }

    /** Adds a monitor of a new page of the site. */
    public void monitor(Site site, Object... further) {
        api().create(
                        "/monitors",
                        ObjectArrays.concat(
                                new Object[] {
                                    "name",
                                    site.equals(healthy) ? "healthy" : "troubled",
                                    "url",
                                    site.url("127.0.0.1") + monitors++
                                },
                                further,
                                Object.class));
    }

    public void killReplica(int index) {
        replicaKills++;
        processes.get("replica" + index).destroyForcibly().onExit().join();
    }

    public void reviveReplica(int index) throws IOException {
        startReplica(index);
        ProcessSandbox.awaitHealthy(replicas.get(index));
    }

    public void killProbe(String name) {
        processes.get(name).destroyForcibly().onExit().join();
    }

    /** Tokyo calls through relays, so that it can be cut off. */
    public void startProbe(String name) throws IOException {
        Stream<String> servers = name.equals("tokyo")
                ? Lists.reverse(relays).stream().map(relay -> relay.url("127.0.0.1"))
                : replicas.stream().map(Client::base);
        processes.put(
                name,
                sandbox.start(
                        name,
                        Map.of("VITRINA_TOKEN", tokens.get(name), "JAVA_HOME", environment.get("JAVA_HOME")),
                        "./vitrina",
                        "probe",
                        "--server",
                        servers.collect(Collectors.joining(","))));
    }

    /** While it lasts, the requests of Tokyo still arrive but no answer does, which is the worse way round. */
    public void cutOffTokyo(boolean cut) {
        cutOff = cut;
    }

    public Cluster cluster() {
        return cluster;
    }

    /** Returns what was counted. */
    public String assertPromisesKept() {
        await().atMost(Duration.ofSeconds(90))
                .ignoreExceptions()
                .until(() -> ProcessSandbox.metric(api(), "vitrina_deliveries_pending") == 0);
        List<String> stored = Jdbi.create(database)
                .withHandle(handle -> handle.select("SELECT id FROM events")
                        .mapTo(String.class)
                        .list());
        assertThat(stored).isNotEmpty();
        await().untilAsserted(() -> assertThat(
                        receiver.requests.stream().map(post -> post.headers().get("webhook-id")))
                .as("no event is lost")
                .containsAll(stored));
        List<JsonNode> posts = receiver.requests.stream().map(Site.Seen::json).toList();
        List<JsonNode> events = posts.stream().distinct().toList();
        assertThat(posts.size() - events.size())
                .as("events sent twice, which only a killed replica may cause")
                .isLessThanOrEqualTo(replicaKills);
        assertThat(events)
                .as("no healthy site is reported down")
                .noneMatch(event -> event.at("/monitor/name").asString("").equals("healthy"));
        events.stream()
                // A partial outage and its end may come between them.
                .filter(event -> event.path("type").asString().matches(".*\\.(down|up)"))
                .collect(Collectors.groupingBy(
                        event -> event.at("/monitor/id")
                                .asString(event.at("/probe/name").asString("")),
                        Collectors.mapping(
                                event -> event.path("type").asString().endsWith("down") ? "d" : "u",
                                Collectors.joining())))
                .forEach((subject, incident) -> assertThat(incident)
                        .as("down and up take turns for %s", subject)
                        .matches("(du)*d?"));
        LongSummaryStatistics gaps = Stream.concat(healthy.requests.stream(), troubled.requests.stream())
                .collect(Collectors.groupingBy(Site.Seen::target))
                .values()
                .stream()
                .flatMapToLong(seen -> IntStream.range(1, seen.size())
                        .mapToLong(i -> Duration.between(
                                        seen.get(i - 1).at(), seen.get(i).at())
                                .toMillis()))
                .summaryStatistics();
        assertThat(gaps.getMin())
                .as("the shortest gap between two requests to one URL")
                .isGreaterThan(58_000);
        assertThat(List.of(healthy, troubled))
                .as("one reading of robots.txt for the whole fleet")
                .allMatch(site -> site.robotsRequests.size() == 1);
        return "%d requests to %d URLs, at least %d ms apart; %d events, %d sent twice"
                .formatted(
                        healthy.requests.size() + troubled.requests.size(),
                        monitors,
                        gaps.getMin(),
                        events.size(),
                        posts.size() - events.size());
    }

    @Override
    public void close() throws IOException {
        sandbox.close();
        Stream.concat(relays.stream(), Stream.of(healthy, troubled, receiver)).forEach(Site::close);
    }

    private void startReplica(int index) throws IOException {
        String name = "replica" + index;
        processes.put(
                name,
                sandbox.start(
                        name,
                        environment,
                        "./vitrina",
                        "serve",
                        "--no-local-probe",
                        "--listen",
                        URI.create(replicas.get(index).base()).getAuthority(),
                        "--data",
                        sandbox.directory.resolve(name).toString()));
    }

    private Site relay(int port) {
        Site relay = new Site(REAL);
        relay.onConnect = (probe, request) -> {
            try (Socket replica = new Socket(InetAddress.getLoopbackAddress(), port)) {
                replica.setTcpNoDelay(true);
                Thread forward = new Thread(() -> pump(probe, replica, () -> true));
                forward.setDaemon(true);
                forward.start();
                pump(replica, probe, () -> !cutOff);
            }
        };
        return relay;
    }

    private static void pump(Socket from, Socket to, BooleanSupplier open) {
        byte[] buffer = new byte[8192];
        try (to) {
            for (int count = from.getInputStream().read(buffer);
                    count > 0;
                    count = from.getInputStream().read(buffer)) {
                to.getOutputStream().write(buffer, 0, open.getAsBoolean() ? count : 0);
            }
        } catch (IOException closed) {
            // One end has gone, and so the other goes too.
        }
    }
}
