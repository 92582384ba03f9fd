package com.vitrinaengine.web.accounts;

import com.vitrinaengine.accounts.Audit;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.alerting.Channels;
import com.vitrinaengine.monitors.MonitorQueries;
import com.vitrinaengine.store.Page;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;
import java.util.HashMap;
import java.util.Map;

/** A workspace's audit log. */
public record AuditPage(Audit audit, MonitorQueries queries, Channels channels) {
    public record AuditView(PageRequest request, Page<Audit.AuditEntry> entries, AuditText text) {}

    public void register(PageRouter router) {
        router.forRole(Role.ADMIN).page("/audit", "accounts/audit", this::view);
    }

    private AuditView view(PageRequest request) {
        Page<Audit.AuditEntry> entries = audit.list(request.workspace(), request.query("cursor"));
        Map<String, String> names =
                new HashMap<>(queries.namesById(request.workspace(), AuditText.monitorIdsIn(entries.items())));
        channels.all(request.workspace())
                .forEach(it -> names.put(it.id(), it.spec().name()));
        return new AuditView(
                request, entries, new AuditText(request.preferences().zone(), names));
    }
}
