package com.vitrinaengine.web.instance;

import com.vitrinaengine.accounts.KeyAdmin;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.identity.KeyRing;
import com.vitrinaengine.web.PageRequest;
import com.vitrinaengine.web.PageRouter;

/** The signing keys: listing, rotating and revoking them. */
public record KeyPages(KeyAdmin keyAdmin) {
    public record KeysView(PageRequest request, KeyRing ring) {}

    public void register(PageRouter router) {
        router.page("/keys", Role.INSTANCE_ADMIN, "instance/keys", request -> new KeysView(request, keyAdmin.ring()));
        router.post("/keys", Role.INSTANCE_ADMIN, request -> keyAdmin.rotate(request.actor()), "/keys");
        router.post(
                "/keys/{id}/revoke",
                Role.INSTANCE_ADMIN,
                request -> keyAdmin.revoke(request.actor(), request.id()),
                "/keys");
    }
}
