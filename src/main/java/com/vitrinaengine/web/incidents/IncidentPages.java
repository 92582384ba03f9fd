package com.vitrinaengine.web.incidents;

import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.alerting.Acknowledgements;
import com.vitrinaengine.alerting.message.Links;
import com.vitrinaengine.alerting.queue.Deliveries;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.definitions.Stored;
import com.vitrinaengine.history.Incidents;
import com.vitrinaengine.monitors.Monitor;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.statuspage.StatusPage;
import com.vitrinaengine.statuspage.StatusPages;
import com.vitrinaengine.web.Flash;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import com.vitrinaengine.web.Pages;
import io.javalin.http.HttpStatus;
import java.time.Instant;
import java.util.List;

/** One incident: its page, acknowledging it from the app or from a message's link, and reclassifying it. */
public record IncidentPages(
        MonitorQueries queries,
        Incidents incidents,
        Deliveries deliveries,
        Acknowledgements acknowledgements,
        StatusPages statusPages,
        Time time) {
    private static final String INCIDENT = "/incidents/{id}";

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

        viewer.get(INCIDENT, request -> show(request, request.form()));
        editor.post(INCIDENT + "/acknowledge", this::acknowledge);
        editor.submit(INCIDENT + "/reclassify", this::reclassify, INCIDENT, this::show);
        editor.submit(INCIDENT + "/notes", this::addNote, INCIDENT, this::show);
        editor.post(INCIDENT + "/reinstate", this::reinstate, INCIDENT);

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

    private void show(PageRequest request, Form form) {
        Incidents.Incident incident = incidents.get(request.workspace(), request.id());
        Monitor monitor = queries.get(request.workspace(), incident.monitorId()).monitor();
        IncidentList list = IncidentList.of(queries, List.of(incident));
        List<IncidentTimeline.TimelineItem> timeline =
                IncidentTimeline.of(request, incident, monitor, incidents, queries, deliveries);
        request.render(
                "incidents/incident", new IncidentView(request, form, list, timeline, statusPages.showing(monitor)));
    }

    private void acknowledge(PageRequest request) {
        Incidents.Incident incident = incidents.acknowledge(request.actor(), request.id());
        String by = incident.acknowledgedBy();
        request.flash(
                by == null
                        ? Flash.warning(
                                t("The outage of “{0}” had ended, so it was not acknowledged.", incident.monitorName()))
                        : Flash.done(t(
                                "The outage of “{0}” is acknowledged by {1}. Its reminders and escalation stop.",
                                incident.monitorName(), by)));
        String next = request.form().value("next");
        request.goTo(next.isEmpty() ? "/incidents/" + incident.id() : Pages.ownPath(next));
    }

    private void reclassify(PageRequest request) {
        Incidents.Incident incident = incidents.reclassify(request.actor(), request.id(), request.input("reason"));
        request.flash(Flash.done(t("This outage of “{0}” now counts as maintenance.", incident.monitorName())));
    }

    private void reinstate(PageRequest request) {
        Incidents.Incident incident = incidents.reinstate(request.actor(), request.id());
        request.flash(Flash.done(t("This outage of “{0}” counts as downtime again.", incident.monitorName())));
    }

    private void addNote(PageRequest request) {
        incidents.addNote(request.actor(), request.id(), request.input("note"));
        String monitor = incidents.get(request.workspace(), request.id()).monitorName();
        request.flash(Flash.done(t("Your note was added to this outage of “{0}”.", monitor)));
    }
}
