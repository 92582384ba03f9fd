package com.vitrinaengine.app.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import com.vitrinaengine.app.options.CommonOptions;
import com.vitrinaengine.app.options.ServeOptions;
import com.vitrinaengine.app.server.Server;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.runtime.Loop;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "serve", description = "Run the monitor, its pages and its API.")
final class ServeCommand extends Subcommand implements Callable<Integer> {
    /** Shorter than the systemd unit's time-out for stopping. */
    private static final Duration STOP_WITHIN = Duration.ofSeconds(50);

    @Mixin
    private final ServeOptions options = new ServeOptions();

    @Mixin
    private final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() throws InterruptedException {
        Server server = new Server(common, options, process());
        Loop clocks = Loop.every(Duration.ofSeconds(5), "comparing clocks", server.scheduler::compareClocks);
        clocks.runOnce();
        clocks.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server, clocks), "stopping"));
        server.loops().forEach(Loop::start);
        greet(server);
        Thread.currentThread().join();
        return ExitCode.FINE;
    }

    private void stop(Server server, Loop clocks) {
        print("Stopping: finishing the checks and alerts that are under way.");
        Runnable close = () -> {
            clocks.stop();
            server.close();
        };
        Thread closing = new Thread(close, "closing");
        closing.start();
        Uninterruptibles.joinUninterruptibly(closing, STOP_WITHIN);
        if (closing.isAlive()) {
            remark("vitrina: Some work did not end in time, and was cut off. What was stored is safe.");
        }
        // The JVM would exit with 128 plus the signal's number, but a requested stop is not a failure.
        Runtime.getRuntime().halt(ExitCode.FINE);
    }

    private void greet(Server server) {
        Identity identity = server.useCases.identity;
        print("Vitrina Engine is serving " + server.url() + " from "
                + (common.database == null ? common.data.toAbsolutePath().normalize() : "PostgreSQL"));
        if (!identity.chosen() || !identity.publicUrl().secure()) {
            print(
                    "Requests are signed, but sites cannot verify them until --public-url names an HTTPS address of this server.");
        }
        server.useCases
                .accounts
                .setupToken()
                .ifPresent(token -> print("\nCreate the administrator with this one-time link:\n\n    " + server.url()
                        + "/setup?token=" + token + "\n"));
    }
}
