package com.vitrinaengine.core.net;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a monitor checks. Its {@code toString} is the URL in normal form, and two spellings of one URL are equal. */
public sealed interface Target permits HostTarget, NoTarget {
    /** The URL's scheme, in lower case. It determines the kind of check. */
    String scheme();

    /** The URL as the API and the pages give it. */
    default @Nullable String url() {
        return toString();
    }

    /** Every host whose owner can stop the checks: the target's own, then any that a DNS check asks about. */
    List<HostTarget> hosts();

    /** Whether its check is a question to the resolver of the machine that makes it. */
    default boolean asksResolver() {
        return false;
    }

    /** The default name of a monitor of this target. */
    String label();
}
