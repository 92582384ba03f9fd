package com.vitrinaengine.web;

import com.vitrinaengine.core.net.NoTarget;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.history.Incidents;
import com.vitrinaengine.monitors.DeletedMonitors;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.MonitorRef;
import io.javalin.http.HandlerType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for every page and form of a monitor that was deleted and can still be restored, and of its incidents. Only its own workspace sees it.
 *
 * @param twin an active monitor with the same URL
 */
public record DeletedMonitorPage(
        PageRequest request,
        DeletedMonitors.Deleted deleted,
        @Nullable MonitorRef twin) {
    private static final String INCIDENTS = "/incidents/";

    public boolean standsForIncident() {
        return request.context().path().startsWith(INCIDENTS);
    }

    /** Whether a form was sent, as from a page that was open when the monitor was deleted. */
    public boolean refusesForm() {
        return request.context().method().equals(HandlerType.POST);
    }

    /** Returns false, and answers nothing, unless the request is about such a monitor. */
    static boolean show(PageRequest request, MonitorQueries queries) {
        Optional<DeletedMonitors.Deleted> deleted =
                monitorId(request, queries).flatMap(id -> queries.deleted(request.workspace(), id));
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

    private static Optional<String> monitorId(PageRequest request, MonitorQueries queries) {
        Optional<String> id =
                Optional.ofNullable(request.context().pathParamMap().get("id"));
        String path = request.context().path();
        return path.startsWith(INCIDENTS)
                ? id.flatMap(it -> Incidents.monitorIdOf(queries.database(), request.workspace(), it))
                : id.filter(any -> path.startsWith("/monitors/"));
    }
}
