package com.vitrinaengine.web.monitors;

import com.vitrinaengine.accounts.Actor;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.monitors.Bulk;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.store.Page;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import java.util.function.Function;

/** The list of certificates and domains by expiry, and adding a monitor for each site's domain. */
public record ExpiryPages(MonitorQueries queries, Function<Actor, Bulk.Done> addDomains) {
    public record Certificates(PageRequest request, Page<MonitorWithStatus> monitors) {}

    public void register(PageRouter router) {
        router.get(
                "/certificates",
                Role.VIEWER,
                request -> request.render(
                        "monitors/certificates",
                        new Certificates(
                                request, queries.expiries(request.workspace(), true, false, request.query("cursor")))));

        router.post(
                "/monitors/domains",
                Role.EDITOR,
                request -> request.goTo("/certificates?added="
                        + addDomains.apply(request.actor()).changed()));
    }
}
