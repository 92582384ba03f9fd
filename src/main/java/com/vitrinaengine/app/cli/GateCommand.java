package com.vitrinaengine.app.cli;

import com.vitrinaengine.app.options.CommonOptions;
import com.vitrinaengine.app.options.Converters;
import com.vitrinaengine.app.server.Server;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.verify.Gate;
import com.vitrinaengine.verify.TrustedKeys;
import com.vitrinaengine.web.bot.GateServer;
import java.nio.channels.ServerSocketChannel;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "gate",
        description =
                "Admit one instance's signed checks to a protected site, by answering its proxy's sub-requests. Needs no database.")
final class GateCommand extends Subcommand implements Callable<Integer> {
    @Option(
            names = "--trust",
            paramLabel = "URL",
            required = true,
            description = "The instance whose checks to admit, by HTTPS.")
    private String trust = "";

    @Option(
            names = {"--host", "--guard"},
            paramLabel = "NAME",
            split = ",",
            description = "A host to guard. Without any, only private and reserved names are guarded.")
    private List<String> hosts = new ArrayList<>();

    @Option(
            names = "--listen",
            paramLabel = "HOST:PORT",
            description = "Where the proxy reaches it (default: 127.0.0.1:8081).")
    private String listen = "127.0.0.1:8081";

    @Mixin
    private final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() throws Exception {
        List<X509Certificate> roots = common.egressSettings().extraRoots();
        Gate gate = new Gate(
                Converters.option(
                        "--trust", trust, url -> new TrustedKeys(Identity.parsePublicUrl(url), roots, time())),
                hosts.stream()
                        .map(host ->
                                Converters.option("--host", host, WebUrl::parse).bareHost())
                        .collect(Collectors.toSet()),
                time());
        try (ServerSocketChannel socket =
                        Server.bind(Converters.option("--listen", listen, text -> Converters.socketAddress(text, -1)));
                GateServer server = new GateServer(socket, gate)) {
            process()
                    .out()
                    .printf(
                            "The gate is on port %d. It admits %s to %s.%n",
                            socket.socket().getLocalPort(),
                            trust,
                            hosts.isEmpty()
                                    ? "private hosts only; name a public one with --host"
                                    : String.join(", ", hosts));
            server.join();
        }
        return ExitCode.FINE;
    }
}
