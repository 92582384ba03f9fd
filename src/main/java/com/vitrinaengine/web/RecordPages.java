package com.vitrinaengine.web;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.engine.Parts;
import com.vitrinaengine.identity.KeyRing;
import com.vitrinaengine.monitors.Watched;
import com.vitrinaengine.store.Page;

/** The lists that have no form to speak of: certificates, keys, and the API's description. */
public record RecordPages(Parts parts) {
    public record Certificates(Visit visit, Page<Watched> monitors) {}

    public record Keys(Visit visit, KeyRing ring) {}

    void register(Gate gate) {
        gate.get(
                "/certificates",
                Role.VIEWER,
                visit -> visit.render(
                        "certificates",
                        new Certificates(
                                visit,
                                parts.catalogue().certificates(visit.workspace(), false, visit.query("cursor")))));

        gate.get(
                "/keys",
                Role.INSTANCE_ADMIN,
                visit -> visit.render("keys", new Keys(visit, parts.keys().ring())));
        gate.post("/keys", Role.INSTANCE_ADMIN, visit -> parts.keys().rotate(visit.actor()), "/keys");
        gate.post(
                "/keys/{id}/revoke",
                Role.INSTANCE_ADMIN,
                visit -> parts.keys().revoke(visit.actor(), visit.id()),
                "/keys");
        gate.get("/docs/api", Role.VIEWER, visit -> visit.render("api", visit));
    }
}
