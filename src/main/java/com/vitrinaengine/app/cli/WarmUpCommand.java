package com.vitrinaengine.app.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import com.vitrinaengine.app.options.CommonOptions;
import com.vitrinaengine.app.options.Converters;
import com.vitrinaengine.app.options.ProcessContext;
import com.vitrinaengine.app.options.ServeOptions;
import com.vitrinaengine.app.server.Server;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.runtime.Loop;
import com.vitrinaengine.store.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Lets the launcher record which classes a start loads, so that later starts can map them instead. */
@Command(name = "warm-up", hidden = true, description = "Start a throw-away server that checks itself once.")
final class WarmUpCommand extends Subcommand implements Callable<Integer> {

    @Override
    public Integer call() throws IOException {
        try (Scratch scratch = Scratch.temporary()) {
            serveIn(scratch.path());
        }
        return ExitCode.FINE;
    }

    private void serveIn(Path scratch) throws IOException {
        Path config = Files.writeString(scratch.resolve("vitrina.yaml"), "monitors: []");
        CommonOptions common = CommandLine.populateCommand(new CommonOptions(), "--data", scratch.toString());
        ServeOptions options = new ServeOptions();
        Converters.register(new CommandLine(options))
                .parseArgs("--listen", "127.0.0.1:0", "--config", config.toString());
        try (Server server = new Server(common, options, process().withoutEnvironment())) {
            server.loops().forEach(Loop::start);
            server.useCases.monitors.create(
                    ProcessContext.actor(),
                    Node.of(Map.of("name", "self", "url", server.url() + "/bot", "contains", "Vitrina")));
            for (int i = 0; i < 100 && server.scheduler.counters().checks.sum() == 0; i++) {
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
            }
        }
    }
}
