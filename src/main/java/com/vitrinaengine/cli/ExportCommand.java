package com.vitrinaengine.cli;

import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.importer.Plan;
import com.vitrinaengine.importer.Setups;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "export",
        description = "Print a workspace's set-up as config, with secrets as variables. Works while the server runs.")
final class ExportCommand implements Callable<Integer> {
    @Mixin
    private final ConfigOutput output = new ConfigOutput();

    @Mixin
    private final WorkspaceOption workspace = new WorkspaceOption();

    @Mixin
    private final CommonOptions common = new CommonOptions();

    private final World world;

    ExportCommand(World world) {
        this.world = world;
    }

    @Override
    public Integer call() {
        try (Instance instance = Instance.openExisting(common, world)) {
            Actor actor = workspace.actor(instance);
            Setups setups = instance.setups(instance.identity(common), () -> {});
            Plan plan = setups.export(actor.workspace());
            output.print(plan.config(), world);
            plan.notes().forEach(world.err()::println);
            if (setups.workspaces().of(actor).size() > 1) {
                world.err().println("This is one of several workspaces. Choose another with --workspace.");
            }
        }
        return Main.FINE;
    }
}
