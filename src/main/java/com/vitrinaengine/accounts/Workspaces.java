package com.vitrinaengine.accounts;

import com.vitrinaengine.core.net.AddressPolicy;

/** What follows from belonging to a workspace. */
public final class Workspaces {
    /** The operator's own. Notices about the instance go to its channels. */
    public static final long FIRST = 1;

    private Workspaces() {}

    public static AddressPolicy policy(long workspace) {
        return workspace == FIRST ? AddressPolicy.OPERATOR : AddressPolicy.PUBLIC;
    }
}
