package com.vitrinaengine.accounts;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.input.Choices;
import java.util.List;

/** A member's rights. Each role includes the rights of the roles before it. */
public enum Role {
    VIEWER,
    /** Changes monitors and channels. */
    EDITOR,
    /** Manages a workspace's members and tokens, and reads its audit log. */
    ADMIN,
    /** Manages workspaces, opt-outs, probes and keys, and is an admin of every workspace. */
    INSTANCE_ADMIN;

    public static final List<Role> IN_WORKSPACE = List.of(VIEWER, EDITOR, ADMIN);

    boolean includes(Role other) {
        return compareTo(other) >= 0;
    }

    static Role parseInWorkspace(String word) {
        Role role = Choices.oneOf(Role.class, word);
        if (role == INSTANCE_ADMIN) {
            throw new InvalidInput("The role must be viewer, editor or admin.");
        }
        return role;
    }
}
