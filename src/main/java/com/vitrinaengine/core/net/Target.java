package com.vitrinaengine.core.net;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a monitor checks. Its {@code toString} is the URL in normal form, and two spellings of one URL are equal. */
public interface Target {
    /** As the API and the pages give it. */
    default @Nullable String url() {
        return toString();
    }

    /** The host and port to look up and dial, and for which opt-outs are asked. A web page is its own. */
    WebUrl site();

    /** Every host whose owner can stop its checks. */
    default List<WebUrl> concerned() {
        return List.of(site());
    }

    /** Whether its check is a question to the resolver of the machine that makes it. */
    default boolean asksResolver() {
        return false;
    }

    /** What its checks are spread over the minute with, and share the knowledge of the host's address with. */
    String origin();

    /** What a monitor of it is called unless it is given a name. */
    String label();
}
