package com.vitrinaengine.app.cli;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Print completion for bash and zsh. Load it with: source <(vitrina completion)")
final class CompletionCommand extends Subcommand implements Runnable {

    @Override
    public void run() {
        CommandLine root = spec().root().commandLine();
        root.getOut().println(AutoComplete.bash("vitrina", root));
    }
}
