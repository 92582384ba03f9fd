package com.vitrinaengine.app.cli;

import com.vitrinaengine.config.Config;
import com.vitrinaengine.config.ConfigFile;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "validate", description = "Check configs, without an instance or a request. Secrets need not be set.")
final class ValidateCommand extends Subcommand implements Callable<Integer> {
    @Parameters(arity = "1..*", paramLabel = "PATH", description = "A config file, or a directory of them.")
    private List<Path> paths = List.of();

    @Option(
            names = "--allow-outside-names",
            description = "Let it name monitors, tags and channels that are defined in the app.")
    private boolean outsideNames;

    @Override
    public Integer call() {
        List<Phrase> faults = new ArrayList<>();
        for (Path path : paths) {
            try {
                validate(path);
            } catch (InvalidInput e) {
                faults.add(e.phrase());
            }
        }
        if (!faults.isEmpty()) {
            throw new InvalidInput(Phrase.join("\n", faults));
        }
        return ExitCode.FINE;
    }

    private void validate(Path path) {
        Config config = Config.read(
                ConfigFile.at(path),
                process().environment(),
                outsideNames ? Set.of() : Set.of(Config.Demand.SELF_CONTAINED));
        config.unset()
                .forEach(value -> remark(path + ": line " + value.line() + ": " + value.variable()
                        + " is not set here, so its value was not checked. The server needs it."));
        print(path + " is valid: " + Phrase.count(config.monitors().size(), "monitor") + " and "
                + Phrase.count(config.channels().size(), "channel") + ".");
    }
}
