package com.vitrinaengine.app.cli;

import com.vitrinaengine.app.options.CommonOptions;
import com.vitrinaengine.app.options.Converters;
import com.vitrinaengine.app.options.ProcessContext;
import com.vitrinaengine.app.server.Instance;
import com.vitrinaengine.app.server.UseCases;
import com.vitrinaengine.config.Config;
import com.vitrinaengine.config.ConfigApplier;
import com.vitrinaengine.config.ConfigFile;
import com.vitrinaengine.config.ConfigPlan;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.net.WebUrl;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "apply",
        description = {
            "Make a workspace match a config, and print what that changes.",
            "What the config has becomes read-only in the app. Works while the server runs, on its data or through its API."
        })
final class ApplyCommand extends Subcommand implements Callable<Integer> {
    @Parameters(paramLabel = "PATH", description = "A config file, or a directory of them.")
    private Path path = Path.of("");

    @Option(names = "--dry-run", description = "Only print the plan.")
    private boolean dryRun;

    @Option(names = "--prune", description = "Also remove what the config does not have. History is kept.")
    private boolean prune;

    @Option(
            names = "--server",
            paramLabel = "URL",
            description = "Go through this instance's API, instead of --data or --database.")
    private @Nullable String server;

    @Option(
            names = "--token",
            paramLabel = "TOKEN",
            description = "An editor's token for --server, best given as a variable.")
    private @Nullable String token;

    @Mixin
    private final WorkspaceOption workspace = new WorkspaceOption();

    @Mixin
    private final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() {
        ConfigApplier.Request request = new ConfigApplier.Request(
                ConfigFile.at(path), process().environment(), workspace.name(), dryRun, prune);
        // Errors in the files themselves are reported before any instance is created or called.
        Config.read(request.files(), request.variables(), Set.of(Config.Demand.VARIABLES_SET));
        process().print((server == null ? locally(request) : remotely(server, request)).text());
        return ExitCode.FINE;
    }

    private ConfigPlan locally(ConfigApplier.Request request) {
        try (Instance instance =
                dryRun ? Instance.openExisting(common, process()) : Instance.openOrAnnounce(common, process())) {
            return new UseCases(instance, instance.identity(common)).applier.apply(ProcessContext.actor(), request);
        }
    }

    private ConfigPlan remotely(String url, ConfigApplier.Request request) {
        String secret = token != null ? token : process().variable("VITRINA_ADMIN_TOKEN");
        if (secret == null) {
            throw new InvalidInput("--token", "With --server, give an editor's token in VITRINA_TOKEN.");
        }
        return new ApplyClient(
                        Converters.option("--server", url, WebUrl::parse),
                        secret.strip(),
                        common.egressSettings().extraRoots())
                .apply(request);
    }
}
