package com.vitrinaengine.monitors.spec;

import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.check.RedirectTarget;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.store.Json;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a person decides about a monitor whose URL redirects. */
public enum RedirectChoice {
    /** Monitor the target instead, and keep the history. */
    MOVE,
    /** Move, and add a monitor on the old URL that expects the redirect. */
    BOTH,
    /** Keep the URL, and count the monitor as up while it redirects to the target. */
    EXPECT;

    /** A URL that redirects to itself, to set a cookie, has nowhere to move. */
    public boolean suits(MonitorSpec spec, WebUrl target) {
        return this == EXPECT || !target.equals(spec.url());
    }

    /** The keys to change on the monitor itself. */
    public Map<String, @Nullable Object> changes(MonitorSpec spec, WebUrl target) {
        if (this == EXPECT) {
            return Json.object(
                    "expect_redirect", RedirectTarget.withoutQuery(target).toString());
        }

        Map<String, @Nullable Object> changes = Json.object("url", target.toString());
        if (spec.check().given().containsKey("expect_redirect")) {
            changes.put("expect_redirect", null);
        }
        if (spec.check().address() != null
                && spec.url() instanceof WebUrl page
                && !target.host().equals(page.host())) {
            changes.put("address", null);
        }
        return changes;
    }

    /** The monitor that {@link #BOTH} leaves on the old URL. */
    public static MonitorSpec leftBehind(MonitorSpec spec, WebUrl target) {
        Map<String, @Nullable Object> changes = EXPECT.changes(spec, target);
        changes.putAll(Json.object(
                "name", Text.clean(spec.name(), 90) + " (redirect)", "contains", null, "not_contains", null));
        return spec.edit(changes);
    }
}
