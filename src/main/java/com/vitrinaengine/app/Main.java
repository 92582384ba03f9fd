package com.vitrinaengine.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.vitrinaengine.app.cli.Cli;
import com.vitrinaengine.app.options.ProcessContext;
import java.io.PrintWriter;

/** The entry point. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(Cli.run(
                new ProcessContext(
                        System.getenv(),
                        new SystemTime(),
                        new PrintWriter(System.out, true, UTF_8),
                        new PrintWriter(System.err, true, UTF_8)),
                arguments));
    }
}
