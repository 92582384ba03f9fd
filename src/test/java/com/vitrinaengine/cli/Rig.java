package com.vitrinaengine.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.vitrinaengine.engine.Counters;
import com.vitrinaengine.engine.Engine;
import com.vitrinaengine.engine.Loop;
import com.vitrinaengine.engine.Parts;
import com.vitrinaengine.store.Json;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.ManualTime;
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
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import tools.jackson.databind.JsonNode;

/** The whole product on real sockets and a real database, with its clock and its loops in the test's hands. */
public final class Rig implements BeforeEachCallback, AfterEachCallback {
    public static final String PUBLIC_URL = "https://monitor.site.test";

    private static final Duration STEP = Duration.ofMillis(500);

    public final ManualTime time = new ManualTime();
    public final StubDns dns = new StubDns();
    public final Map<String, String> environment =
            new HashMap<>(Map.of("VITRINA_ADMIN_TOKEN", Client.TOKEN, "VITRINA_PUBLIC_URL", PUBLIC_URL));
    public Path directory;
    public Path data;
    public Client client;

    private final List<Site> sites = new ArrayList<>();
    private Server server;
    private String[] options = {};

    public record Output(int code, String out, String err) {
        public JsonNode json() {
            return Json.MAPPER.readTree(out);
        }
    }

    @Override
    public void beforeEach(ExtensionContext context) throws Exception {
        directory = Files.createTempDirectory("vitrina-test");
        data = directory.resolve("data");
        environment.putAll(Map.of(
                "VITRINA_DATA",
                data.toString(),
                "VITRINA_CA_FILE",
                Pki.caFile(directory).toString(),
                "VITRINA_DNS_SERVER",
                dns.hostAndPort()));
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        sites.forEach(Site::close);
        stop();
        dns.close();
        MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    }

    public Rig start(String... serveOptions) {
        options = serveOptions;
        CommonOptions common = new CommonOptions();
        ServeOptions serve = new ServeOptions();
        CommandLine line = Converters.register(
                new CommandLine(CommandSpec.create()).addMixin("common", common).addMixin("serve", serve));
        line.setDefaultValueProvider(Main.defaultsFrom(world(new StringWriter(), new StringWriter())))
                .parseArgs(ObjectArrays.concat(new String[] {"--listen", "127.0.0.1:0"}, options, String.class));
        server = new Server(common, serve, world(new StringWriter(), new StringWriter()));
        client = new Client(server.url());
        settle();
        return this;
    }

    public void stop() {
        if (server != null) {
            server.close();
            server = null;
        }
    }

    public void restart(Duration downtime) {
        stop();
        time.pass(downtime);
        start(options);
    }

    public Parts parts() {
        return server.parts();
    }

    public Output run(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        return new Output(Main.run(world(out, err), arguments), out.toString(), err.toString());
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

    /** Adds a monitor and returns its path in the API. */
    public String monitor(String url, Object... further) {
        String id = client.create(
                "/monitors", ObjectArrays.concat(new Object[] {"name", "Shop", "url", url}, further, Object.class));
        settle();
        return "/monitors/" + id;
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
        Counters counters = parts().engine().counters();
        for (long i = 1; i <= duration.dividedBy(STEP); i++) {
            long before = counters.checks() + counters.robotsReadings();
            tick();
            until(() -> counters.underWay() == 0);
            if (i % 20 == 0 || before != counters.checks() + counters.robotsReadings()) {
                settle();
            }
        }
        settle();
    }

    /** Moves the clock half a second and starts what is due, without waiting for it. */
    public void tick() {
        time.pass(STEP);
        server.loops().get(1).runOnce();
    }

    /** Runs every loop once, without waiting for the requests that they start. */
    public void runLoops() {
        server.loops().forEach(Loop::runOnce);
    }

    /** Runs the loops until nothing more happens at this moment. */
    public void settle() {
        Engine engine = parts().engine();
        long progress = -1;
        while (engine.delivering()
                || progress != engine.counters().checks() + engine.counters().robotsReadings()) {
            progress = engine.counters().checks() + engine.counters().robotsReadings();
            runLoops();
            until(() -> engine.counters().underWay() == 0);
        }
    }

    /** Runs compaction and expiry to their end. */
    public void tidy() {
        until(() -> server.loops().get(4).runOnce() > 1000);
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

    private World world(StringWriter out, StringWriter err) {
        return new World(environment, time, new PrintWriter(out, true), new PrintWriter(err, true));
    }
}
