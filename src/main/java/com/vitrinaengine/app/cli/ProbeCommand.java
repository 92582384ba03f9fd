package com.vitrinaengine.app.cli;

import com.vitrinaengine.app.options.CommonOptions;
import com.vitrinaengine.app.options.Converters;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.probes.agent.ProbeAgent;
import com.vitrinaengine.probes.agent.RelayedOptOuts;
import com.vitrinaengine.probes.agent.ServerClient;
import com.vitrinaengine.runtime.Loop;
import com.vitrinaengine.scheduling.Scheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "probe",
        description = "Make checks for a server, from this machine. Needs no open port, database or key.")
final class ProbeCommand extends Subcommand implements Callable<Integer> {
    private static final Duration POLL = Duration.ofMillis(400);

    @Option(
            names = "--server",
            paramLabel = "URL",
            required = true,
            split = ",",
            description = "The server, by HTTPS. Name several replicas to move between them.")
    private List<String> servers = new ArrayList<>();

    @Option(
            names = "--token",
            paramLabel = "TOKEN",
            required = true,
            description = "The probe's token. As VITRINA_TOKEN it stays out of the process list.")
    private String token = "";

    @Mixin
    private final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() {
        Egress.Settings settings = common.egressSettings();
        ServerClient serverClient = new ServerClient(
                servers.stream()
                        .map(server -> Converters.option("--server", server, Identity::parsePublicUrl))
                        .toList(),
                token.strip(),
                settings.extraRoots());
        RelayedOptOuts optOuts = new RelayedOptOuts();
        try (Egress egress = new Egress(settings, null, optOuts, time())) {
            egress.prepare();
            ProbeAgent agent = new ProbeAgent(serverClient, egress, optOuts, time(), ProbeAgent.MAX_SPOOLED);
            CompletableFuture<InvalidInput> refused = new CompletableFuture<>();
            Loop starting = new Loop("starting checks", agent::start);
            Loop pulling = untilRefused("fetching work", refused, () -> {
                boolean more = agent.pull();
                starting.wake();
                return more;
            });
            List<Loop> loops = List.of(pulling, starting, untilRefused("uploading results", refused, () -> {
                agent.upload();
                return false;
            }));
            Thread drain = new Thread(
                    () -> {
                        pulling.stop();
                        Loop.drain(Scheduler.DRAIN, agent::idle);
                        Runtime.getRuntime().halt(ExitCode.FINE);
                    },
                    "stopping");
            Runtime.getRuntime().addShutdownHook(drain);
            loops.forEach(Loop::start);
            InvalidInput refusal = refused.join();
            Runtime.getRuntime().removeShutdownHook(drain);
            loops.forEach(Loop::stop);
            throw refusal;
        }
    }

    /** @param step returns true if it should run again at once */
    private static Loop untilRefused(String name, CompletableFuture<InvalidInput> refused, BooleanSupplier step) {
        return new Loop(name, () -> {
            try {
                return step.getAsBoolean() ? 0 : POLL.toMillis();
            } catch (InvalidInput e) {
                refused.complete(e);
                return POLL.toMillis();
            }
        });
    }
}
