package com.vitrinaengine.app.cli;

import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.app.options.ProcessContext;
import com.vitrinaengine.app.server.Instance;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** For the commands that work within one workspace. */
final class WorkspaceOption {
    @Option(names = "--workspace", paramLabel = "NAME", description = "By name or id (default: the first).")
    private @Nullable String name;

    Actor actor(Instance instance) {
        return new Workspaces(instance.database(), instance.audit()).enter(ProcessContext.actor(), name);
    }

    @Nullable
    String name() {
        return name;
    }
}
