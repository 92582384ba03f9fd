package com.vitrinaengine.app.demo;

import com.google.common.collect.Lists;
import com.vitrinaengine.accounts.Accounts;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Sessions;
import com.vitrinaengine.app.options.CommonOptions;
import com.vitrinaengine.app.options.Converters;
import com.vitrinaengine.app.options.ProcessContext;
import com.vitrinaengine.app.options.ServeOptions;
import com.vitrinaengine.app.server.Server;
import com.vitrinaengine.app.server.UseCases;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.history.Compactor;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.results.ResultRecorder;
import com.vitrinaengine.results.UnstoredResult;
import com.vitrinaengine.runtime.Loop;
import com.vitrinaengine.store.JsonObject;
import com.vitrinaengine.store.Randoms;
import com.vitrinaengine.store.Scratch;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;

/** A throw-away instance that watches local examples of each kind of check. Closing it erases all of it. */
public final class Demo implements AutoCloseable {
    public static final String EMAIL = "demo@example.com";

    public final String password = Randoms.token().substring(0, 12);
    public final Server server;

    private final Scratch scratch = Scratch.temporary();
    private final ExampleSites sites;
    private final ExampleServices services;

    /** The instance has no account or monitor until {@link #start}. */
    public Demo(String listen, ProcessContext process) throws GeneralSecurityException, IOException {
        sites = new ExampleSites(process.time().now());
        services = new ExampleServices(sites, process.time().now());
        CommonOptions common = CommandLine.populateCommand(
                new CommonOptions(),
                "--data",
                scratch.path().toString(),
                "--rdap-bootstrap",
                services.bootstrap(),
                "--ca-file",
                Files.write(scratch.path().resolve("ca.der"), sites.root().getEncoded())
                        .toString());
        ServeOptions options = new ServeOptions();
        Converters.register(new CommandLine(options)).parseArgs("--listen", listen);
        options.demo = true;
        server = new Server(common, options, process);
    }

    /** Adds the account, the monitors and their generated past, and starts the checks. */
    public void start() {
        fill(server.useCases);
        List<Monitor> others = services.monitors().stream()
                .map(keys -> server.useCases
                        .monitors
                        .create(Actor.operator("demo"), Node.of(keys))
                        .monitor())
                .toList();
        server.loops().forEach(Loop::start);
        server.useCases.pingUrls.of(others).values().forEach(it -> services.runJob(it.url()));
    }

    @Override
    public void close() {
        server.close();
        sites.close();
        services.close();
        scratch.close();
    }

    private void fill(UseCases app) {
        Accounts accounts = app.accounts;
        accounts.setUp(
                accounts.setupToken().orElseThrow(),
                EMAIL,
                password,
                new Sessions.Browser(InetAddress.getLoopbackAddress(), "demo"));

        List<UnstoredResult> past = new ArrayList<>();
        for (ExampleSites.Example example : ExampleSites.ALL) {
            Monitor monitor = app.monitors
                    .create(
                            Actor.operator("demo"),
                            Node.of(new JsonObject()
                                    .with("name", example.name())
                                    .with("url", sites.url(example))
                                    .with("tags", example.tag())
                                    .with("expect_redirect", sites.redirect(example))))
                    .monitor();
            past.addAll(GeneratedHistory.of(monitor, example, app.time.nowAsStored()));
        }
        app.statusPages.create(
                Actor.operator("demo"),
                Node.of(Map.of(
                        "slug",
                        "demo",
                        "title",
                        "Demo status",
                        "published",
                        true,
                        "banner",
                        "This is a demo. The sites are local examples, and their history is generated.",
                        "services",
                        Lists.transform(
                                ExampleSites.ALL,
                                example -> Map.of("monitor", example.name(), "group", example.tag())))));
        past.sort(Comparator.comparing(entry -> entry.result().at()));
        Lists.partition(past, 200)
                .forEach(batch -> app.database.write(handle -> ResultRecorder.record(handle, batch, app.time.now())));
        Compactor compactor = new Compactor(app.database, app.time);
        boolean more = true;
        while (more) {
            more = compactor.step();
        }
    }
}
