package com.vitrinaengine.web.incidents;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.alerting.Acknowledgements;
import com.vitrinaengine.alerting.message.Links;
import com.vitrinaengine.alerting.queue.Deliveries;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.definitions.Stored;
import com.vitrinaengine.history.Incidents;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.statuspage.StatusPage;
import com.vitrinaengine.statuspage.StatusPages;
import com.vitrinaengine.store.Page;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import com.vitrinaengine.web.Pages;
import io.javalin.http.HttpStatus;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Incidents: their list, acknowledging them from the app or from a message's link, and reclassifying them. */
public record IncidentPages(
        MonitorQueries queries,
        Incidents incidents,
        Deliveries deliveries,
        Acknowledgements acknowledgements,
        StatusPages statusPages,
        Time time) {
    private static final String INCIDENT = "/incidents/{id}";

    public record IncidentsView(
            PageRequest request,
            IncidentList list,
            @Nullable String next) {}

    /** @param pages the status pages that show the incident's monitor */
    public record IncidentView(
            PageRequest request,
            Form form,
            IncidentList list,
            List<IncidentTimeline.TimelineItem> timeline,
            List<Stored<StatusPage>> pages) {}

    public record AcknowledgeView(List<Incidents.Incident> incidents, Instant now) {}

    public void register(PageRouter router) {
        PageRouter.ForRole viewer = router.forRole(Role.VIEWER);
        PageRouter.ForRole editor = router.forRole(Role.EDITOR);
        viewer.page("/incidents", "incidents/incidents", this::list);
        viewer.get(INCIDENT, request -> show(request, request.form()));
        editor.post(
                INCIDENT + "/acknowledge", request -> incidents.acknowledge(request.actor(), request.id()), INCIDENT);
        editor.submit(
                INCIDENT + "/reclassify",
                request -> incidents.reclassify(request.actor(), request.id(), request.input("reason")),
                INCIDENT,
                this::show);
        editor.submit(
                INCIDENT + "/notes",
                request -> incidents.addNote(request.actor(), request.id(), request.input("note")),
                INCIDENT,
                this::show);
        editor.post(INCIDENT + "/reinstate", request -> incidents.reinstate(request.actor(), request.id()), INCIDENT);

        // Opening the link only shows a button, because mail scanners open links.
        String link = "/" + Links.ACKNOWLEDGE + "/{id}/{signature}";
        router.routes().get(link, context -> {
            List<Incidents.Incident> linked = acknowledgements
                    .open(context.pathParam("id"), context.pathParam("signature"))
                    .incidents();
            Pages.render(context, "incidents/acknowledge", new AcknowledgeView(linked, time.now()));
        });
        router.routes().post(link, context -> {
            acknowledgements.use(context.pathParam("id"), context.pathParam("signature"));
            context.redirect(context.path(), HttpStatus.SEE_OTHER);
        });
    }

    private IncidentsView list(PageRequest request) {
        String id = request.query("monitor");
        Long monitor = id == null
                ? null
                : queries.get(request.workspace(), Text.clean(id, 100))
                        .monitor()
                        .serial();
        Page<Incidents.Incident> page = incidents.list(request.workspace(), monitor, request.query("cursor"));
        return new IncidentsView(request, IncidentList.of(queries, page.items()), page.next());
    }

    private void show(PageRequest request, Form form) {
        Incidents.Incident incident = incidents.get(request.workspace(), request.id());
        Monitor monitor = queries.get(request.workspace(), incident.monitorId()).monitor();
        IncidentList list = IncidentList.of(queries, List.of(incident));
        List<IncidentTimeline.TimelineItem> timeline =
                IncidentTimeline.of(request, incident, monitor, incidents, queries, deliveries);
        request.render(
                "incidents/incident", new IncidentView(request, form, list, timeline, statusPages.showing(monitor)));
    }
}
