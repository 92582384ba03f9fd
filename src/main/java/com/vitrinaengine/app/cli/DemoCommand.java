package com.vitrinaengine.app.cli;

import com.vitrinaengine.app.demo.Demo;
import com.vitrinaengine.app.options.CommonOptions;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Look around a throw-away instance that watches local examples of each kind of check.")
final class DemoCommand extends Subcommand implements Callable<Integer> {
    @Option(
            names = "--listen",
            paramLabel = "HOST:PORT",
            description = "Where to serve the pages (default: " + CommonOptions.DEFAULT_LISTEN + ").")
    private String listen = CommonOptions.DEFAULT_LISTEN;

    @Override
    public Integer call() throws GeneralSecurityException, IOException, InterruptedException {
        // The demo ignores the environment, so that it can never open a real instance's database.
        Demo demo = new Demo(listen, process().withoutEnvironment());
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> {
                            demo.close();
                            Runtime.getRuntime().halt(ExitCode.FINE);
                        },
                        "stopping"));
        demo.start();
        process()
                .out()
                .printf(
                        "The demo is at %s. Log in as %s with the password %s%nIts past is generated; checks from now on are real. All of it is erased when it stops.%n",
                        demo.server.url(), Demo.EMAIL, demo.password);
        Thread.currentThread().join();
        return ExitCode.FINE;
    }
}
