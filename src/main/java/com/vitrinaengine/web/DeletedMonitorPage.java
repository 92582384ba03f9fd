package com.vitrinaengine.web;

import com.vitrinaengine.core.net.NoTarget;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.monitors.DeletedMonitors;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.MonitorRef;
import io.javalin.http.HandlerType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for every page and form of a monitor that was deleted and can still be restored. Only its own workspace sees it.
 *
 * @param twin an active monitor with the same URL
 */
public record DeletedMonitorPage(
        PageRequest request,
        DeletedMonitors.Deleted deleted,
        @Nullable MonitorRef twin) {
    /** Whether a form was sent, as from a page that was open when the monitor was deleted. */
    public boolean refusesForm() {
        return request.context().method().equals(HandlerType.POST);
    }

    /** Returns false, and answers nothing, unless the request is about such a monitor. */
    static boolean show(PageRequest request, MonitorQueries queries) {
        String id = request.context().pathParamMap().get("id");
        Optional<DeletedMonitors.Deleted> deleted =
                id != null && request.context().path().startsWith("/monitors/")
                        ? queries.deleted(request.workspace(), id)
                        : Optional.empty();
        deleted.ifPresent(it -> {
            Target url = it.monitor().spec().url();
            MonitorRef twin = url instanceof NoTarget
                    ? null
                    : queries.oldestWithUrl(request.workspace(), url).orElse(null);
            // A page that is open in another tab loads itself again, instead of refreshing a part.
            request.context().header("HX-Refresh", "true");
            DeletedMonitorPage page = new DeletedMonitorPage(request, it, twin);
            request.context().status(page.refusesForm() ? 409 : 200);
            request.render("monitors/deletedMonitor", page);
        });
        return deleted.isPresent();
    }
}
