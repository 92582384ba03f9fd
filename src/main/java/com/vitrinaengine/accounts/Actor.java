package com.vitrinaengine.accounts;

import com.vitrinaengine.core.Forbidden;

/**
 * Whoever is making a request.
 *
 * @param name what records of their decisions call them
 */
public record Actor(String name, long workspace, boolean administrator) {

    public void requireAdministrator() {
        if (!administrator) {
            throw new Forbidden("Only an instance administrator may do this.");
        }
    }
}
