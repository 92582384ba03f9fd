package com.vitrinaengine.app;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import com.google.common.collect.ObjectArrays;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.vitrinaengine.accounts.CheapPasswords;
import com.vitrinaengine.app.cli.Cli;
import com.vitrinaengine.app.options.CommonOptions;
import com.vitrinaengine.app.options.Converters;
import com.vitrinaengine.app.options.ProcessContext;
import com.vitrinaengine.app.options.ServeOptions;
import com.vitrinaengine.app.server.Server;
import com.vitrinaengine.app.server.UseCases;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.identity.RequestSigner;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.optout.PublicRequests;
import com.vitrinaengine.probes.agent.ProbeAgent;
import com.vitrinaengine.probes.agent.ServerClient;
import com.vitrinaengine.runtime.Loop;
import com.vitrinaengine.scheduling.Scheduler;
import com.vitrinaengine.store.DataDirectory;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.store.Postgresql;
import com.vitrinaengine.store.Sqlite;
import com.vitrinaengine.supervisor.DiskSensor;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Cluster;
import com.vitrinaengine.testing.ManualTime;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Pki;
import com.vitrinaengine.testing.ProcessSandbox;
import com.vitrinaengine.testing.Site;
import com.vitrinaengine.testing.StubDns;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import tools.jackson.databind.JsonNode;

/**
 * The whole product on real sockets and a real database, with its clock and its loops in the test's hands. A test class
 * marked {@link OnEachDatabase} runs a second time, on PostgreSQL.
 */
public final class ServerFixture implements BeforeEachCallback, AfterEachCallback {
    public static final String PUBLIC_URL = "https://monitor.site.test";

    private static final Duration STEP = Duration.ofMillis(500);

    /** An empty database with the schema in it, since migrating takes longer than most tests. */
    private static final Supplier<byte[]> MIGRATED = Suppliers.memoize(() -> {
        try (ProcessSandbox sandbox = new ProcessSandbox()) {
            Sqlite.open(DataDirectory.open(sandbox.directory)).close();
            return Files.readAllBytes(sandbox.directory.resolve(Sqlite.FILE));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    });

    public final ManualTime time = new ManualTime();
    public final StubDns dns = new StubDns();
    public final Map<String, String> environment =
            new HashMap<>(Map.of("VITRINA_ADMIN_TOKEN", Client.TOKEN, "VITRINA_PUBLIC_URL", PUBLIC_URL));
    public Path directory;
    public Path data;

    /** Of the first server. */
    public Client client;

    /** What the server is told of its disk, so that no test depends on the real one. */
    public volatile DiskSensor.Space disk = new DiskSensor.Space(50_000_000_000L, 100_000_000_000L);

    /** The name of a loop that is not run, as if it were stuck. */
    public String stalledLoop = "";

    /** Set by tests of heartbeats, for which a rest of the loops is downtime. */
    public boolean watchesHeartbeats;

    private final List<Site> sites = new ArrayList<>();
    private final List<Server> servers = new ArrayList<>();
    private final List<FakeRemoteProbe> remotes = new ArrayList<>();
    private final int port = Site.closedPort();
    private String[] options = {};

    public record Output(int code, String out, String err) {
        public JsonNode json() {
            return Json.MAPPER.readTree(out);
        }
    }

    private final Map<Loop, Long> restingUntil = new ConcurrentHashMap<>();

    /** For the probes that are made after it is set. */
    public int maxSpooled = ProbeAgent.MAX_SPOOLED;

    /** A remote probe, with a view of DNS and a clock of its own. */
    public final class FakeRemoteProbe implements Time {
        public final StubDns dns = new StubDns();
        public final String token;
        public final ProbeAgent agent;
        public volatile Duration clockError = Duration.ZERO;
        public boolean pulls = true;
        public boolean uploads = true;

        private final Egress egress;

        private FakeRemoteProbe(String token) {
            this.token = token;
            egress = new Egress(
                    new Egress.Settings(List.of(Pki.ROOT.certificate()), dns.address(), true),
                    null,
                    url -> false,
                    this);
            agent = new ProbeAgent(
                    new ServerClient(List.of(WebUrl.parse(client.base())), token, List.of()), egress, this, maxSpooled);
        }

        @Override
        public Instant now() {
            return time.now().plus(clockError);
        }

        @Override
        public long steadyMillis() {
            return time.steadyMillis();
        }

        private void work(boolean mayPull) {
            if (pulls && mayPull) {
                agent.pull();
            }
            agent.start();
            until(() -> agent.underWay() == 0);
            upload();
        }

        private void begin() {
            if (pulls) {
                agent.pull();
            }
            agent.start();
        }

        private void upload() {
            if (uploads) {
                agent.upload();
            }
        }
    }

    @Override
    public void beforeEach(ExtensionContext context) throws Exception {
        CheapPasswords.use();
        directory = Files.createTempDirectory("vitrina-test");
        data = directory.resolve("data");
        environment.putAll(Map.of(
                "VITRINA_DATA",
                data.toString(),
                "VITRINA_CA_FILE",
                Pki.caFile(directory).toString(),
                "VITRINA_DNS_SERVER",
                dns.hostAndPort()));
        if (OnEachDatabase.Provider.isOnPostgresql(context)) {
            onPostgresql();
        }
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        sites.forEach(Site::close);
        stop();
        remotes.forEach(remote -> {
            remote.egress.close();
            remote.dns.close();
        });
        dns.close();
        MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    }

    public ServerFixture onPostgresql() {
        environment.put("VITRINA_DATABASE", Cluster.shared().newMigratedDatabase());
        return this;
    }

    public ServerFixture start(String... serveOptions) {
        options = serveOptions;
        if (!environment.containsKey("VITRINA_DATABASE") && !Files.exists(data)) {
            try {
                Files.write(DataDirectory.open(data).path().resolve(Sqlite.FILE), MIGRATED.get());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        client = serve(port);
        if (List.of(options).contains("--config")) {
            awaitGrants();
        }
        return this;
    }

    /** A further server on the same database. */
    public Client replica() {
        return serve(0);
    }

    public FakeRemoteProbe probe(String name, Object... further) {
        FakeRemoteProbe remote = new FakeRemoteProbe(client.api(
                        "POST",
                        "/probes",
                        Json.write(Json.object(ObjectArrays.concat(
                                new Object[] {"name", name, "networks", "127.0.0.0/8"}, further, Object.class))))
                .text("/token"));
        remotes.add(remote);
        remote.work(true);
        settle();
        return remote;
    }

    public void stop() {
        servers.forEach(Server::close);
        servers.clear();
    }

    public void restart(Duration downtime) {
        stop();
        time.pass(downtime);
        client = serve(port);
    }

    Server firstServer() {
        return servers.get(0);
    }

    public Scheduler scheduler() {
        return servers.get(0).scheduler;
    }

    public RequestSigner signer() {
        UseCases app = servers.get(0).useCases;
        return app.instance.signer(app.identity);
    }

    public PublicRequests publicRequests() {
        return servers.get(0).publicRequests;
    }

    public String setupToken() {
        return servers.get(0).useCases.accounts.setupToken().orElseThrow();
    }

    /** How many statements the first server has given its database. */
    public long statements() {
        return servers.get(0).useCases.database.statements();
    }

    /** Each as a method, a space and a path. */
    public List<String> routes() {
        return servers.get(0).routes();
    }

    /** A connection of the test's own. */
    public Database database() {
        String url = environment.get("VITRINA_DATABASE");
        return url == null ? Sqlite.open(DataDirectory.open(data)) : Postgresql.open(url);
    }

    /** Every byte in the data directory, and every row of PostgreSQL's. Stops the server. */
    public String everythingStored() throws IOException {
        stop();
        StringBuilder all = new StringBuilder();
        for (Path file : MoreFiles.listFiles(data)) {
            all.append(Files.readString(file, ISO_8859_1));
        }
        if (environment.containsKey("VITRINA_DATABASE")) {
            Jdbi.create(environment.get("VITRINA_DATABASE"))
                    .useHandle(handle -> handle.select("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
                            .mapTo(String.class)
                            .list()
                            .forEach(table -> handle.select("SELECT * FROM " + table)
                                    .mapToMap()
                                    .forEach(row -> row.values()
                                            .forEach(value -> all.append(
                                                    value instanceof byte[] bytes
                                                            ? new String(bytes, ISO_8859_1)
                                                            : value)))));
        }
        return all.toString();
    }

    public Output run(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        return new Output(Cli.run(process(out, err), arguments), out.toString(), err.toString());
    }

    public Site site() {
        return own(new Site(time));
    }

    public Site secureSite() {
        Site site = site();
        site.tls = Pki.good();
        return site;
    }

    public Site own(Site site) {
        sites.add(site);
        return site;
    }

    /** A receiver that is a channel of the first workspace. */
    public Site webhook() {
        Site receiver = site();
        client.create(
                "/channels",
                "name",
                "hook-" + receiver.port(),
                "type",
                "webhook",
                "url",
                receiver.url("hooks.site.test"));
        return receiver;
    }

    /** Adds a monitor and returns its path in the API. On a lone server its first check comes with the next tick. */
    public String monitor(String url, Object... further) {
        String id = client.create(
                "/monitors", ObjectArrays.concat(new Object[] {"name", "Shop", "url", url}, further, Object.class));
        awaitGrants();
        return "/monitors/" + id;
    }

    /** Where slots are granted ahead, a new URL's first one is that much later. */
    public void awaitGrants() {
        settle();
        if (environment.containsKey("VITRINA_DATABASE") || !remotes.isEmpty()) {
            pass(Duration.ofMillis(4500));
        }
    }

    public Path file(String name, String content) {
        try {
            return Files.writeString(directory.resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String state(String monitor) {
        return client.get(monitor).text("/state");
    }

    public void seconds(int count) {
        pass(Duration.ofSeconds(count));
    }

    public void minutes(int count) {
        pass(Duration.ofMinutes(count));
    }

    /** Lets time go by, with every request ending before the clock moves on. */
    public void pass(Duration duration) {
        // The loops run after each check, twice more at five seconds, and then seldom, since little else can be due.
        long sinceCheck = 0;
        for (long i = 1; i <= duration.dividedBy(STEP); i++) {
            long before = progress();
            tick();
            until(this::quiet);
            for (FakeRemoteProbe remote : remotes) {
                remote.work(i % 2 == 1);
            }
            sinceCheck = before == progress() ? sinceCheck + 1 : 0;
            if (sinceCheck == 0 || i % (sinceCheck <= 20 || duration.toMinutes() < 2 ? 10 : 30) == 0) {
                settle();
            }
        }
        settle();
    }

    /**
     * Lets time go by while requests wait for the clock, as one that is held back or looked up slowly does. At each
     * step they get a moment to end.
     */
    public void passDuringRequests(Duration duration) {
        for (long i = 1; i <= duration.dividedBy(STEP); i++) {
            tick();
            remotes.forEach(FakeRemoteProbe::begin);
            long patience = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(150);
            until(() -> System.nanoTime() - patience > 0
                    || (quiet() && remotes.stream().allMatch(it -> it.agent.underWay() == 0)));
            remotes.forEach(FakeRemoteProbe::upload);
            if (i % 4 == 0) {
                runLoops();
            }
        }
    }

    /** Moves the clock half a second and starts what is due, without waiting for it. */
    public void tick() {
        time.pass(STEP);
        // Now one server comes first, and now the other.
        (time.steadyMillis() / 7000 % 2 == 0 ? servers : Lists.reverse(servers)).forEach(server -> {
            loop(server, "starting checks").runOnce();
            loop(server, "claiming slots").runOnce();
            if (watchesHeartbeats) {
                loop(server, "watching heartbeats").runOnce();
            }
        });
    }

    /** Runs every loop but the tidying one, without waiting for the requests that they start. */
    public void runLoops() {
        servers.forEach(server -> server.loops().stream()
                .filter(loop -> !loop.equals(loop(server, "tidying history"))
                        && !loop.toString().equals(stalledLoop))
                .forEach(this::runUnlessResting));
    }

    /** Only the longest rests are kept, so that a test need not wait for the others. */
    private void runUnlessResting(Loop loop) {
        if (time.steadyMillis() >= restingUntil.getOrDefault(loop, Long.MIN_VALUE)) {
            long rest = loop.runOnce();
            if (rest > Duration.ofMinutes(1).toMillis()) {
                restingUntil.put(loop, time.steadyMillis() + rest);
            }
        }
    }

    /** Runs the loops until nothing more happens at this moment. */
    public void settle() {
        long seen = -1;
        while (servers.stream().anyMatch(server -> !server.deliveryWorker.idle() || !server.mailWorker.idle())
                || seen != progress()) {
            seen = progress();
            runLoops();
            until(this::quiet);
        }
    }

    /** Runs compaction and expiry to their end. */
    public void tidy() {
        until(() -> loop(servers.get(0), "tidying history").runOnce() > 1000);
    }

    public static void until(BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
        while (!condition.getAsBoolean()) {
            assertThat(System.nanoTime() - deadline)
                    .as("the condition never came true")
                    .isNegative();
            LockSupport.parkNanos(200_000);
        }
    }

    private Client serve(int onPort) {
        CommonOptions common = new CommonOptions();
        ServeOptions serve = new ServeOptions();
        ProcessContext process = process(new StringWriter(), new StringWriter());
        Converters.register(new CommandLine(CommandSpec.create())
                        .addMixin("common", common)
                        .addMixin("serve", serve))
                .setDefaultValueProvider(Cli.defaultsFrom(process))
                .parseArgs(
                        ObjectArrays.concat(new String[] {"--listen", "127.0.0.1:" + onPort}, options, String.class));
        serve.diskSpace = directory -> Optional.of(disk);
        Server server = new Server(common, serve, process);
        servers.add(server);
        settle();
        return new Client(server.url());
    }

    private static Loop loop(Server server, String name) {
        return server.loops().stream()
                .filter(loop -> loop.toString().equals(name))
                .findAny()
                .orElseThrow();
    }

    private boolean quiet() {
        return servers.stream()
                .allMatch(server -> server.scheduler.counters().underWay() == 0 && server.supervision.idle());
    }

    private long progress() {
        return servers.stream()
                .map(server -> server.scheduler.counters())
                .mapToLong(counters -> counters.checks() + counters.robotsReadings())
                .sum();
    }

    private ProcessContext process(StringWriter out, StringWriter err) {
        return new ProcessContext(environment, time, new PrintWriter(out, true), new PrintWriter(err, true));
    }
}
