package com.vitrinaengine.web.monitors;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.monitors.MonitorWithStatus;
import com.vitrinaengine.store.Page;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;

/** The list of certificates and domains by expiry. */
public record ExpiryPages(MonitorQueries queries) {
    public record ExpiryView(PageRequest request, Page<MonitorWithStatus> monitors) {}

    public void register(PageRouter router) {
        router.page(
                "/certificates",
                Role.VIEWER,
                "monitors/certificates",
                request -> new ExpiryView(
                        request, queries.expiries(request.workspace(), true, false, request.query("cursor"))));
    }
}
