package com.vitrinaengine.api;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.alerting.message.Links;
import com.vitrinaengine.definitions.Stored;
import com.vitrinaengine.statuspage.Badge;
import com.vitrinaengine.statuspage.Logo;
import com.vitrinaengine.statuspage.PublicIncidents;
import com.vitrinaengine.statuspage.Publisher;
import com.vitrinaengine.statuspage.StatusPage;
import com.vitrinaengine.statuspage.StatusPages;
import com.vitrinaengine.statuspage.Subscribers;
import com.vitrinaengine.statuspage.WrittenIncident;
import com.vitrinaengine.store.Page;
import java.util.List;

/** /status-pages, with their logos, incidents and subscribers. */
public record StatusPageRoutes(
        StatusPages statusPages, PublicIncidents publicIncidents, Subscribers subscribers, Links links) {
    private static final String PAGE = "/status-pages/{id}";
    private static final String INCIDENT = PAGE + "/incidents/{incident}";
    private static final String UPDATE = INCIDENT + "/updates/{update}";

    public void register(ApiRouter router) {
        StatusPages pages = statusPages;
        PublicIncidents incidents = publicIncidents;
        new DefinitionRoutes<>("/status-pages", pages, this::document).register(router);
        router.post(PAGE + "/logo", Role.EDITOR, call -> {
            pages.setLogo(call.actor(), page(call).id(), Logo.of(Bodies.read(call.context(), Logo.MAX_KIB)));
            call.context().status(204);
        });
        router.delete(PAGE + "/logo", Role.EDITOR, call -> pages.setLogo(call.actor(), call.id(), null));
        router.get(PAGE + "/incidents", Role.VIEWER, call -> {
            List<WrittenIncident> all = incidents.of(page(call));
            List<Stored<StatusPage>> own = pages.all(call.workspace());
            call.page(new Page<>(all, all.size(), null), incident -> document(own, incident));
        });
        router.post(
                PAGE + "/incidents",
                Role.EDITOR,
                call -> call.created(document(call, incidents.open(call.actor(), call.id(), call.body()))));
        router.get(INCIDENT, Role.VIEWER, call -> call.ok(document(call, incidents.get(page(call), incident(call)))));
        router.patch(
                INCIDENT,
                Role.EDITOR,
                call -> call.ok(
                        document(call, incidents.correct(call.actor(), call.id(), incident(call), call.body()))));
        router.delete(INCIDENT, Role.EDITOR, call -> incidents.delete(call.actor(), call.id(), incident(call)));
        router.post(
                INCIDENT + "/updates",
                Role.EDITOR,
                call -> call.ok(
                        document(call, incidents.update(call.actor(), call.id(), incident(call), call.body()))));
        router.patch(
                UPDATE,
                Role.EDITOR,
                call -> call.ok(document(
                        call,
                        incidents.correctUpdate(
                                call.actor(),
                                call.id(),
                                incident(call),
                                call.context().pathParam("update"),
                                call.body()))));
        router.delete(
                UPDATE,
                Role.EDITOR,
                call -> incidents.deleteUpdate(
                        call.actor(), call.id(), incident(call), call.context().pathParam("update")));
        router.get(
                PAGE + "/subscribers",
                Role.EDITOR,
                call -> call.page(subscribers.list(page(call), call.query("cursor")), subscriber -> subscriber));
        router.delete(
                PAGE + "/subscribers/{subscriber}",
                Role.EDITOR,
                call -> subscribers.remove(
                        call.actor(), call.id(), call.context().pathParam("subscriber")));
    }

    private Stored<StatusPage> page(ApiCall call) {
        return statusPages.get(call.workspace(), call.id());
    }

    private Documents.StatusPage document(Stored<StatusPage> page) {
        String address = page.spec().address(links.origin());
        return new Documents.StatusPage(
                page.id(),
                page.spec().document(),
                page.spec().monitorIds(),
                address,
                page.spec().passwordHash() != null,
                Maps.toMap(
                        page.spec().tags().isEmpty()
                                ? page.spec().monitorIds()
                                : Lists.transform(statusPages.services(page), StatusPage.Service::monitor),
                        id -> Maps.toMap(
                                Badge.KINDS,
                                kind -> address + "/badge/" + Publisher.key(page, id) + "/" + kind + ".svg")),
                page.damaged(),
                Documents.Source.of(page.fromConfig()));
    }

    private static String incident(ApiCall call) {
        return call.context().pathParam("incident");
    }

    private Documents.PageIncident document(ApiCall call, WrittenIncident incident) {
        return document(statusPages.all(call.workspace()), incident);
    }

    private static Documents.PageIncident document(List<Stored<StatusPage>> pages, WrittenIncident incident) {
        return new Documents.PageIncident(
                incident.id(),
                incident.title(),
                incident.impact(),
                incident.latest().stage(),
                incident.startedAt(),
                incident.resolvedAt(),
                incident.editedAt(),
                pages.stream()
                        .filter(page -> incident.pages().containsKey(page.serial()))
                        .map(Stored::id)
                        .toList(),
                Lists.transform(
                        Lists.reverse(incident.updates()),
                        it -> new Documents.PageUpdate(
                                it.id(),
                                it.at(),
                                it.stage(),
                                it.message(),
                                it.services().entrySet().stream()
                                        .map(service ->
                                                new Documents.AffectedService(service.getKey(), service.getValue()))
                                        .toList(),
                                it.editedAt())));
    }
}
