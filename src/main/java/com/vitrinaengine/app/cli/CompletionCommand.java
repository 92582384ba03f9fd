package com.vitrinaengine.app.cli;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Print completion for bash and zsh. Load it with: source <(vitrina completion)")
final class CompletionCommand implements Runnable {
    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec spec;

    @Override
    public void run() {
        CommandLine root = requireNonNull(spec).root().commandLine();
        root.getOut().println(AutoComplete.bash("vitrina", root));
    }
}
