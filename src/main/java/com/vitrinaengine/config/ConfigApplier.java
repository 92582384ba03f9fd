package com.vitrinaengine.config;

import com.google.common.collect.Maps;
import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.alerting.ConfigStatus;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Reconciliation;
import com.vitrinaengine.store.Database;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Applies a config to a workspace once, for {@code vitrina apply} and its route in the API.
 *
 * @param changed called once the changes are committed
 */
public record ConfigApplier(Database database, Workspaces workspaces, Reconciler reconciler, Runnable changed) {
    private static final String DRY_RUN = "dry_run";

    /**
     * @param variables the only variables that the files can name
     * @param workspace a name or an id; null for the actor's own
     */
    public record Request(
            List<ConfigFile> files,
            Map<String, String> variables,
            @Nullable String workspace,
            boolean dryRun,
            boolean prune) {}

    /** A dry run makes the changes and rolls them back, so that its plan cannot differ from a real run's. */
    public ConfigPlan apply(Actor caller, Request request) {
        Actor actor = workspaces.enter(caller, request.workspace());
        Config config = Config.read(request.files(), request.variables(), Set.of(Config.Demand.VARIABLES_SET))
                .preparedFor(actor.workspace(), reconciler.statusPages());
        new InputBudget().requireRoomToReport(config.monitors().size());
        String source = request.files().size() == 1 ? request.files().get(0).name() : "The config";
        Applied applied = database.write(handle -> {
            if (actor.workspace() == Workspaces.FIRST && ConfigStatus.isFollowed(handle)) {
                throw new InvalidInput(
                        "This workspace follows the server's --config, which would undo the changes. Edit that, or start the server without it.");
            }
            handle.savepoint(DRY_RUN);
            WorkspaceState before = new WorkspaceState(handle, actor.workspace(), reconciler);
            reconciler.apply(handle, actor, source, config, new Reconciliation.Mode(true, request.prune()));
            WorkspaceState after = new WorkspaceState(handle, actor.workspace(), reconciler);
            if (request.dryRun()) {
                handle.rollbackToSavepoint(DRY_RUN);
            }
            return new Applied(Workspaces.bySerial(handle, actor.workspace()).name(), before, after);
        });
        changed.run();
        // Writing the differences out takes longer than making them, and needs no lock.
        List<ConfigPlan.Change> changes =
                applied.before().changesTo(applied.after(), request.prune() ? (kind, name) -> false : unlisted(config));
        return new ConfigPlan(applied.workspace(), !request.dryRun(), changes);
    }

    private record Applied(String workspace, WorkspaceState before, WorkspaceState after) {}

    /** Whether a thing of a kind and a name is missing from the config. */
    private static BiPredicate<String, String> unlisted(Config config) {
        Map<String, Set<String>> names = Map.copyOf(Maps.transformValues(config.names(), Set::copyOf));
        return (kind, name) -> !names.getOrDefault(kind, Set.of(name)).contains(name);
    }
}
