package com.vitrinaengine.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import com.vitrinaengine.accounts.CheapPasswords;
import com.vitrinaengine.app.cli.Cli;
import com.vitrinaengine.app.options.CommonOptions;
import com.vitrinaengine.app.options.Converters;
import com.vitrinaengine.app.options.ProcessContext;
import com.vitrinaengine.app.options.ServeOptions;
import com.vitrinaengine.app.server.Server;
import com.vitrinaengine.app.server.UseCases;
import com.vitrinaengine.identity.RequestSigner;
import com.vitrinaengine.optout.PublicRequests;
import com.vitrinaengine.probes.agent.ProbeAgent;
import com.vitrinaengine.scheduling.Scheduler;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.supervisor.DiskSensor;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Cluster;
import com.vitrinaengine.testing.ManualTime;
import com.vitrinaengine.testing.OnEachDatabase;
import com.vitrinaengine.testing.Pki;
import com.vitrinaengine.testing.Site;
import com.vitrinaengine.testing.StubDns;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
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
    private final LoopDriver driver = new LoopDriver(this, servers, remotes);
    private final int port = Site.closedPort();
    private String[] options = {};
    private FixtureStorage storage;

    public record Output(int code, String out, String err) {
        /** Fails unless the command succeeded. */
        public Output ok() {
            assertThat(code).as(err).isZero();
            return this;
        }

        public JsonNode json() {
            return Json.MAPPER.readTree(out);
        }
    }

    /** For the probes that are made after it is set. */
    public int maxSpooled = ProbeAgent.MAX_SPOOLED;

    @Override
    public void beforeEach(ExtensionContext context) throws Exception {
        CheapPasswords.use();
        storage = new FixtureStorage(environment);
        directory = storage.directory;
        data = storage.data;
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
        remotes.forEach(FakeRemoteProbe::close);
        dns.close();
        storage.delete();
    }

    public ServerFixture onPostgresql() {
        environment.put("VITRINA_DATABASE", Cluster.shared().newMigratedDatabase());
        return this;
    }

    public ServerFixture start(String... serveOptions) {
        options = serveOptions;
        storage.prepare();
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
        FakeRemoteProbe remote = new FakeRemoteProbe(
                client.api(
                                "POST",
                                "/probes",
                                Json.write(Json.object(ObjectArrays.concat(
                                        new Object[] {"name", name, "networks", "127.0.0.0/8"},
                                        further,
                                        Object.class))))
                        .text("/token"),
                client,
                time,
                maxSpooled);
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
        return storage.open();
    }

    /** Every byte in the data directory, and every row of PostgreSQL's. Stops the server. */
    public String everythingStored() throws IOException {
        stop();
        return storage.dump();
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
        driver.pass(duration);
    }

    /**
     * Lets time go by while requests wait for the clock, as one that is held back or looked up slowly does. At each
     * step they get a moment to end.
     */
    public void passDuringRequests(Duration duration) {
        driver.passDuringRequests(duration);
    }

    /** Moves the clock half a second and starts what is due, without waiting for it. */
    public void tick() {
        driver.tick();
    }

    /** Runs every loop but the tidying one, without waiting for the requests that they start. */
    public void runLoops() {
        driver.runLoops();
    }

    /** Runs the loops until nothing more happens at this moment. */
    public void settle() {
        driver.settle();
    }

    /** Runs compaction and expiry to their end. */
    public void tidy() {
        driver.tidy();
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

    private ProcessContext process(StringWriter out, StringWriter err) {
        return new ProcessContext(environment, time, new PrintWriter(out, true), new PrintWriter(err, true));
    }
}
