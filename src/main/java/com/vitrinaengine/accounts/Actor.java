package com.vitrinaengine.accounts;

import com.vitrinaengine.core.Forbidden;
import com.vitrinaengine.core.Phrase;
import org.jspecify.annotations.Nullable;

/**
 * The person, token or command that is making a request, within one workspace.
 *
 * @param name how the audit log and other records name the actor
 * @param account the serial of the person, or of a token's owner; null for the admin token or a command
 */
public record Actor(
        String name, long workspace, Role role, @Nullable Long account) {
    /** An instance administrator without an account: the admin token, a command, or Vitrina itself. */
    public static Actor operator(String name) {
        return new Actor(name, Workspaces.FIRST, Role.INSTANCE_ADMIN, null);
    }

    public boolean may(Role needed) {
        return role.includes(needed);
    }

    public boolean administrator() {
        return may(Role.INSTANCE_ADMIN);
    }

    public void require(Role needed) {
        if (!may(needed)) {
            throw new Forbidden(
                    needed == Role.INSTANCE_ADMIN
                            ? Phrase.of("Only an instance administrator may do this.")
                            : Phrase.of("Your role in this workspace does not allow this."));
        }
    }

    public void requireAdministrator() {
        require(Role.INSTANCE_ADMIN);
    }

    /** An instance administrator, acting in another workspace. */
    public Actor in(long other) {
        requireAdministrator();
        return new Actor(name, other, role, account);
    }
}
