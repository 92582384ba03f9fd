package com.vitrinaengine.app.cli;

import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.app.options.CommonOptions;
import com.vitrinaengine.app.server.Instance;
import com.vitrinaengine.app.server.UseCases;
import com.vitrinaengine.importer.WorkspaceTransfer;
import com.vitrinaengine.importer.translation.ImportPlan;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "export",
        description = "Print a workspace's set-up as config, with secrets as variables. Works while the server runs.")
final class ExportCommand extends Subcommand implements Callable<Integer> {
    @Mixin
    private final ConfigOutput output = new ConfigOutput();

    @Mixin
    private final WorkspaceOption workspace = new WorkspaceOption();

    @Mixin
    private final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() {
        try (Instance instance = Instance.openExisting(common, process())) {
            Actor actor = workspace.actor(instance);
            WorkspaceTransfer transfer = new UseCases(instance, instance.identity(common)).transfer;
            ImportPlan plan = transfer.export(actor.workspace(), output.writesSecrets());
            output.print(plan.config(), process());
            plan.notes().forEach(this::remark);
            if (transfer.workspaces().of(actor).size() > 1) {
                remark("This is one of several workspaces. Choose another with --workspace.");
            }
        }
        return ExitCode.FINE;
    }
}
