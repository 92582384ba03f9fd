package com.vitrinaengine.monitors;

import com.vitrinaengine.core.InvalidInput;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The secret URLs at which monitors without a URL of their own are sent signals. */
public interface PingUrls {
    /** One word, or Healthchecks' ping key and a slug with a slash between them. */
    Pattern TOKEN = Pattern.compile("[\\w-]{10,100}(?:/[\\w-]{1,100})?");

    /** @param runningSince when a run began that has not ended */
    record PingUrl(
            String url,
            @Nullable Instant lastSignal,
            @Nullable Instant runningSince) {}

    /** The ping URLs of those of the monitors that have one, by monitor serial. */
    Map<Long, PingUrl> of(List<Monitor> monitors);

    /** The tokens of a workspace's monitors, by the monitor's id. */
    Map<String, String> tokens(Handle handle, long workspace);

    /** For each of these tokens that a monitor has, that monitor's serial, under the token's key. The monitor may be removed, or in any workspace. */
    Map<String, Long> holders(Handle handle, Map<String, String> tokens);

    /** As {@link #holders}, for the tokens that active monitors of the workspace are remembered by and no longer have. */
    Map<String, Long> formerHolders(Handle handle, long workspace, Map<String, String> tokens);

    /** Lets {@link #formerHolders} find the monitor by this token. No signal is taken for it. */
    void remember(Handle handle, String monitorId, String token);

    /** Returns false, and leaves the monitor its token, if another monitor has that token. The old token is remembered. */
    boolean setToken(Handle handle, String monitorId, String token);

    static String parseToken(String typed) {
        if (!TOKEN.matcher(typed.strip()).matches()) {
            throw new InvalidInput(
                    "A token has 10 to 100 letters, digits, hyphens and underscores. A slash and a slug may follow, as in KEY/nightly-backup.");
        }
        return typed.strip();
    }
}
