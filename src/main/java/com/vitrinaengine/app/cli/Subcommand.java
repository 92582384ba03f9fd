package com.vitrinaengine.app.cli;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.app.options.ProcessContext;
import com.vitrinaengine.core.Time;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The base of all commands. It gives them the process that {@link Cli} runs in. */
abstract class Subcommand {
    @Spec
    private @Nullable CommandSpec spec;

    final CommandSpec spec() {
        return requireNonNull(spec);
    }

    final ProcessContext process() {
        return ((Cli) spec().root().userObject()).process();
    }

    final Time time() {
        return process().time();
    }

    /** Prints a line of the command's result. */
    final void print(Object line) {
        process().out().println(line);
    }

    /** Prints a line that is not part of the result, on standard error. */
    final void remark(Object line) {
        process().err().println(line);
    }
}
