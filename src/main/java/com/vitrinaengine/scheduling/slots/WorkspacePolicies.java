package com.vitrinaengine.scheduling.slots;

import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.core.net.AddressPolicy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Each workspace's address policy, kept current so that a grant or its withdrawal needs no change to any monitor. */
public final class WorkspacePolicies {
    private final Map<Long, CurrentPolicy> byWorkspace = new HashMap<>();
    private Map<Long, AddressPolicy> granted = Map.of();

    static final class CurrentPolicy {
        volatile AddressPolicy policy;

        private CurrentPolicy(AddressPolicy policy) {
            this.policy = policy;
        }
    }

    CurrentPolicy of(long workspace) {
        return byWorkspace.computeIfAbsent(workspace, serial -> new CurrentPolicy(policy(serial)));
    }

    public void update(Map<Long, AddressPolicy> grants) {
        if (!grants.equals(granted)) {
            granted = grants;
            byWorkspace.forEach((workspace, reach) -> reach.policy = policy(workspace));
        }
    }

    private AddressPolicy policy(long workspace) {
        return granted.getOrDefault(workspace, Workspaces.policy(workspace, List.of(), false));
    }
}
