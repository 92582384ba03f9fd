package com.vitrinaengine.web.incidents;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.alerting.Acknowledgements;
import com.vitrinaengine.alerting.message.Links;
import com.vitrinaengine.alerting.queue.Deliveries;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.definitions.Stored;
import com.vitrinaengine.history.Incidents;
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
        router.get("/incidents", Role.VIEWER, request -> {
            String id = request.query("monitor");
            Long monitor = id == null
                    ? null
                    : queries.get(request.workspace(), Text.clean(id, 100))
                            .monitor()
                            .serial();
            Page<Incidents.Incident> page = incidents.list(request.workspace(), monitor, request.query("cursor"));
            request.render(
                    "incidents/incidents",
                    new IncidentsView(request, IncidentList.of(queries, page.items()), page.next()));
        });
        router.get("/incidents/{id}", Role.VIEWER, request -> show(request, request.form()));
        router.post(
                "/incidents/{id}/acknowledge",
                Role.EDITOR,
                request -> request.goTo(path(incidents.acknowledge(request.actor(), request.id()))));
        router.submit(
                "/incidents/{id}/reclassify",
                Role.EDITOR,
                request -> path(incidents.reclassify(
                        request.actor(), request.id(), Node.of(request.form().pick("reason")))),
                this::show);
        router.submit(
                "/incidents/{id}/notes",
                Role.EDITOR,
                request -> {
                    incidents.addNote(
                            request.actor(),
                            request.id(),
                            Node.of(request.form().pick("note")));
                    return "/incidents/" + request.id();
                },
                this::show);
        router.post(
                "/incidents/{id}/reinstate",
                Role.EDITOR,
                request -> request.goTo(path(incidents.reinstate(request.actor(), request.id()))));

        // Opening the link only shows a button, because mail scanners open links.
        String link = "/" + Links.ACKNOWLEDGE + "/{id}/{signature}";
        router.routes()
                .get(
                        link,
                        context -> Pages.render(
                                context,
                                "incidents/acknowledge",
                                new AcknowledgeView(
                                        acknowledgements
                                                .open(context.pathParam("id"), context.pathParam("signature"))
                                                .incidents(),
                                        time.now())));
        router.routes().post(link, context -> {
            acknowledgements.use(context.pathParam("id"), context.pathParam("signature"));
            context.redirect(context.path(), HttpStatus.SEE_OTHER);
        });
    }

    private void show(PageRequest request, Form form) {
        Incidents.Incident incident = incidents.get(request.workspace(), request.id());
        request.render(
                "incidents/incident",
                new IncidentView(
                        request,
                        form,
                        IncidentList.of(queries, List.of(incident)),
                        IncidentTimeline.of(request, incident, incidents, queries, deliveries),
                        statusPages.showing(queries.get(request.workspace(), incident.monitorId())
                                .monitor())));
    }

    private static String path(Incidents.Incident incident) {
        return "/incidents/" + incident.id();
    }
}
