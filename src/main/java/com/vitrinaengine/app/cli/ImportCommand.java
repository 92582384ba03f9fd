package com.vitrinaengine.app.cli;

import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.app.options.CommonOptions;
import com.vitrinaengine.app.server.Instance;
import com.vitrinaengine.app.server.UseCases;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.importer.Sources;
import com.vitrinaengine.importer.translation.ImportNote;
import com.vitrinaengine.importer.translation.ImportPlan;
import com.vitrinaengine.monitors.spec.MonitorDefaults;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = {
            "Print another monitor's set-up as Vitrina config, or add it to an instance.",
            "Reads Uptime Kuma's kuma.db or JSON backup, Gatus YAML, a Prometheus config with blackbox targets, Healthchecks' list of checks, CSV, a list of URLs, and Vitrina's own config. What was kept, changed or refused goes to standard error."
        })
final class ImportCommand extends Subcommand implements Callable<Integer> {
    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "One file; or Gatus's directory; or prometheus.yml and blackbox.yml.")
    private List<Path> files = List.of();

    @Option(
            names = "--apply",
            description = "Add it to the instance instead, but for what is there already. Works while the server runs.")
    private boolean apply;

    @Option(names = "--details", description = "Report on each thing, instead of on each cause.")
    private boolean details;

    @Mixin
    private final ConfigOutput output = new ConfigOutput();

    @Mixin
    private final WorkspaceOption workspace = new WorkspaceOption();

    @Mixin
    private final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() {
        List<Sources.InputFile> inputs = Sources.at(files);
        ImportPlan plan = apply ? add(inputs) : Sources.read(inputs, process().environment(), MonitorDefaults.NONE);
        if (!apply) {
            output.print(plan.config(), process());
        }
        ImportReport report = new ImportReport(plan, process().err());
        if (details) {
            report.printDetails();
        } else {
            report.printCauses();
        }
        if (!apply && !plan.history().isEmpty()) {
            remark(
                    "A config holds no history. Once this one is served or applied, import the file again with --apply to add that.");
        }
        report.printTotals();
        return plan.count("monitor", ImportNote.Disposition.REFUSED) > 0
                        && plan.config().monitors().isEmpty()
                ? ExitCode.NEGATIVE
                : ExitCode.FINE;
    }

    private ImportPlan add(List<Sources.InputFile> inputs) {
        try (Instance instance = Instance.openOrAnnounce(common, process())) {
            UseCases app = new UseCases(instance, instance.identity(common));
            Actor actor = workspace.actor(instance);
            MonitorDefaults defaults =
                    app.monitors.defaults().of(actor.workspace()).defaults();
            ImportPlan plan = Sources.read(inputs, process().environment(), defaults);
            requireVariables(plan);
            return app.transfer.add(actor, plan, Set.of()).plan();
        }
    }

    /** Monitors that were imported without their channels would not get them from a second import. */
    private static void requireVariables(ImportPlan plan) {
        List<String> unset = plan.config().unset().stream()
                .map(Node.Unset::variable)
                .distinct()
                .toList();
        if (!unset.isEmpty()) {
            throw InvalidInput.of(
                    "Nothing was imported, because these variables are not set: {0}.", String.join(", ", unset));
        }
    }
}
